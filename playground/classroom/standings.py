"""A table of results, as the wall, the results page and the export all show it."""

import bisect
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from playground.classroom.models import Entrant
from playground.classroom.names import alphabetical
from playground.classroom.state import ActivityState

Scores = Mapping[str | None, Sequence[int]]
"""Of the games that are still being played, by their ids."""

Merit = tuple[float, ...]
"""What an entrant is ranked by. More is better, and equals share a place."""


@dataclass(frozen=True)
class Column:
    label: str
    digits: int = 0
    minor: bool = False  # The wall leaves it out where space is short.


@dataclass
class Row:
    """The first cell is what counts most. Our agents, and whoever is not ranked, have no place."""

    entrant: int
    name: str
    cells: Sequence[float | None]
    note: str = ""
    place: int | None = None
    students: list[int] = field(default_factory=list)
    is_agent: bool = False
    is_team: bool = False


@dataclass(frozen=True)
class Standings:
    columns: Sequence[Column]
    rows: list[Row]
    rule: str = ""

    def without_leavers(self, activity: ActivityState) -> "Standings":
        """Whoever was removed stays off every screen: the name may have been the reason."""
        rows = [row for row in self.rows if row.entrant not in activity.leavers]
        return Standings(self.columns, rows, self.rule)


@dataclass(frozen=True)
class MarkColumn:
    """A column of the gradebook. `marks` are points by student; whoever has handed nothing in has
    no entry, which is not the same as 0."""

    title: str
    possible: float
    marks: dict[int, float]
    rule: str = ""
    """How a mark comes about, in a sentence for the host."""
    notes: dict[int, str] = field(default_factory=dict)
    """A word or two by student, such as "late"."""


class Answer(NamedTuple):
    label: str
    votes: int
    good: bool


class Votes(NamedTuple):
    """How a class has answered the question of this number, counted from 1."""

    number: int
    text: str
    answers: list[Answer]


class Placing(NamedTuple):
    """What a format says of one entrant. Without a merit, there is nothing to rank yet."""

    entrant: Entrant
    merit: Merit | None
    cells: Sequence[float | None]
    note: str = ""


def rank(
    activity: ActivityState, placings: Iterable[Placing], columns: list[Column], rule: str = ""
) -> Standings:
    merits, rows = {}, []
    for entrant, merit, cells, note in placings:
        if not activity.competes(entrant):
            note = _why_out(entrant)
        elif merit is not None:
            merits[entrant.id] = merit
        students = [entrant.student_id] if entrant.student_id else []
        name = activity.name_of(entrant)
        rows.append(Row(entrant.id, name, cells, note, students=students, is_agent=not students))
    places = places_of(merits, marks=[row.entrant for row in rows if row.is_agent])
    for row in rows:
        row.place = None if row.is_agent else places.get(row.entrant)
    rows.sort(key=lambda row: (row.is_agent, alphabetical(row.name)))
    rows.sort(key=lambda row: merits.get(row.entrant, ()), reverse=True)
    return Standings(columns, rows, rule)


def mark_rows(
    activity: ActivityState, standings: Standings, mark_of: Callable[[Row], float | None]
) -> tuple[dict[int, float], dict[int, str]]:
    """Marks and notes by student. A row that was struck out gives no mark, and says why."""
    marks, notes = dict[int, float](), dict[int, str]()
    for row in standings.rows:
        if not activity.competes(activity.entrants[row.entrant]):
            notes |= dict.fromkeys(row.students, row.note)
        elif (mark := mark_of(row)) is not None:
            marks |= dict.fromkeys(row.students, mark)
    return marks, {student: note for student, note in notes.items() if student not in marks}


def _why_out(entrant: Entrant) -> str:
    if entrant.is_second:
        return _("second attempt")
    return _("voided") if entrant.voided else _("removed")


def places_of(merits: Mapping[int, Merit], marks: Collection[int] = ()) -> dict[int, int]:
    """Equals share a place, as in 1, 2, 2, 4. `marks` are our agents, who take nobody's place."""
    rivals = sorted(merit for key, merit in merits.items() if key not in marks)
    return {key: 1 + len(rivals) - bisect.bisect(rivals, merit) for key, merit in merits.items()}
