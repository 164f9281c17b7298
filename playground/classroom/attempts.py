"""Which attempt counts, where two seats of one student took part in the same activity."""

import math

from playground.classroom import results
from playground.classroom.formats import format_of
from playground.classroom.models import Entrant
from playground.classroom.state import ActivityState
from playground.live.models import LogChunk


def first_move(entrant: Entrant) -> int | None:
    """In a game against an agent or alone, a number that is higher the later they began."""
    games = entrant.activity.matches.filter(first=entrant).values("game_id")
    chunks = LogChunk.objects.filter(game__in=games).order_by("id").values_list("id", "entries")
    own = (key for key, entries in chunks.iterator(20) if any(each[0] == 0 for each in entries))
    return next(own, None)


def set_one_aside(activity: ActivityState, both: tuple[Entrant, Entrant]) -> None:
    """One with a place counts: the first that was played on the same luck, or else the better."""
    rows = results.standings_of(activity).rows

    def precedence(entrant: Entrant) -> tuple[bool, float, int]:
        place = next((row.place for row in rows if entrant.student_id in row.students), None)
        order = first_move(entrant) if format_of(activity).is_same_for_all else place
        return (place is None, order or math.inf, entrant.id)

    second = max(both, key=precedence)
    Entrant.objects.filter(id=second.id).update(is_second=True, voided=True)


def count_again(entrant: Entrant) -> None:
    """Whether it was voided or its seat removed. The student's other attempt then gives way."""
    entrants = entrant.activity.entrants
    if entrant.is_second:
        entrants.filter(student_id=entrant.student_id or 0).update(is_second=True, voided=True)
    entrants.filter(id=entrant.id).update(is_second=False, voided=False, left=False)
