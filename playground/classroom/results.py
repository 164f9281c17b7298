"""A room's results, for its page, its export and its gradebook.

A closed activity's table is stored, so that neither today's seats nor a later release's rules
change it. Only the names follow the seats, since renaming is the host's correction.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import msgspec
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from playground.classroom.formats import format_of, stored_format
from playground.classroom.models import Activity, Phase, Result, Student
from playground.classroom.names import alphabetical
from playground.classroom.standings import MarkColumn, Row, Standings, Votes
from playground.classroom.state import ActivityState
from playground.live.models import Game, game_url

Students = Mapping[int, Student]


class Replay(NamedTuple):
    """A link to one game. It has no `game` while that is sealed."""

    label: str
    game: str | None
    match: int
    voided: bool

    @property
    def url(self) -> str | None:
        return self.game and game_url(self.game)


class ResultRow(NamedTuple):
    row: Row
    voided: bool
    replays: list[Replay]


class _Table(msgspec.Struct):
    """What a Result holds. The host may count again whoever is in `voided`."""

    standings: Standings
    voided: set[int]
    replays: dict[int, list[Replay]]
    votes: list[Votes] = []
    marks: list[MarkColumn] | None = None
    """None in a table that was stored without them."""


@dataclass(frozen=True)
class Report:
    number: int
    activity: Activity
    standings: Standings
    rows: list[ResultRow]
    absent: list[Student]
    voids_matches: bool
    page: str | None
    votes: list[Votes]

    @property
    def absence(self) -> str:
        """The note for those without a row. With bots or in the lab, they may have been there."""
        activity = self.activity
        if activity.phase != Phase.CLOSED:
            return _("not entered yet")
        is_for_all = (
            stored_format(activity.format).becomes_current
            and activity.options.get("players") != "bots"
        )
        return _("absent") if is_for_all else _("did not take part")


def store(activity: Activity, students: dict[int, Student]) -> None:
    """When it closes, and after each correction. One that is still running has nothing to store."""
    if activity.phase == Phase.CLOSED:
        discard([activity])
        state = ActivityState(activity, students)
        for language, _name in settings.LANGUAGES:
            with translation.override(language):
                _compute_and_store(state)


def discard(activities: Iterable[Activity]) -> None:
    """After a correction to many, it is enough to store each again when it is next read."""
    Result.objects.filter(activity__in=list(activities)).delete()


def reports_of(
    numbered: Sequence[tuple[int, Activity]], students: dict[int, Student]
) -> list[Report]:
    """In the active language."""
    ids = [activity.id for _number, activity in numbered]
    tables, absent = _stored_tables(ids), defaultdict(list)
    absences = Activity.absent.through.objects.filter(activity__in=ids)
    for activity_id, student in absences.values_list("activity_id", "student_id"):
        absent[activity_id].append(student)
    reports = []
    for number, activity in numbered:
        table = tables.get(activity.id) or _compute_and_store(ActivityState(activity, students))
        if activity.phase != Phase.CLOSED:
            absent[activity.id] = [each.id for each in students.values() if each.is_enrolled]
        reports.append(_report(number, activity, table, absent[activity.id], students))
    return reports


def mark_columns_of(
    activities: Sequence[Activity], students: dict[int, Student]
) -> Iterator[tuple[Activity, MarkColumn]]:
    """In the active language."""
    tables = _stored_tables([each.id for each in activities])
    for activity in activities:
        table = tables.get(activity.id)
        if table is None and activity.phase == Phase.CLOSED:
            table = _compute_and_store(ActivityState(activity, students))
        if table is None or (columns := table.marks) is None:
            state = ActivityState(activity, students, whole=table is None)
            standings = table.standings if table else standings_of(state)
            columns = format_of(state).mark_columns(state, standings)
        yield from ((activity, column) for column in columns)


def _stored_tables(ids: Sequence[int]) -> dict[int, _Table]:
    stored = Result.objects.filter(activity__in=ids, language=translation.get_language())
    texts = stored.values_list("activity_id", "table")
    return {key: msgspec.json.decode(text, type=_Table) for key, text in texts}


def _report(
    number: int, activity: Activity, table: _Table, absent: list[int], students: Students
) -> Report:
    rules, rows = stored_format(activity.format), table.standings.rows
    for row in rows:
        if not row.is_team and row.students and row.students[0] in students:
            row.name = students[row.students[0]].name
    missing = set(absent).intersection(students).difference(*(row.students for row in rows))
    return Report(
        number,
        activity,
        table.standings,
        [ResultRow(row, row.entrant in table.voided, table.replays[row.entrant]) for row in rows],
        sorted((students[each] for each in missing), key=lambda each: alphabetical(each.name)),
        rules.voids_matches,
        rules.page_of(activity),
        table.votes,
    )


def _compute_and_store(activity: ActivityState) -> _Table:
    """In the active language. Only a closed activity's table is stored."""
    standings = standings_of(activity)
    table = _Table(
        standings,
        {each.id for each in activity.entrants.values() if each.voided or each.left},
        {row.entrant: _replays(activity, row) for row in standings.rows},
        format_of(activity).votes(activity),
        format_of(activity).mark_columns(activity, standings),
    )
    if activity.is_closed:
        language, text = translation.get_language() or "", msgspec.json.encode(table).decode()
        # A page that has read the activity before a correction must not overwrite that.
        result = Result(activity=activity.model, language=language, table=text)
        Result.objects.bulk_create([result], ignore_conflicts=True)
    return table


def standings_of(activity: ActivityState) -> Standings:
    """Games that are still being played count as far as they are stored."""
    unfinished = Game.objects.filter(id__in=[match.game_id for match in activity.unfinished])
    return format_of(activity).standings(activity, dict(unfinished.values_list("id", "scores")))


def _replays(activity: ActivityState, row: Row) -> list[Replay]:
    sealed = activity.model.ranked and not activity.is_closed
    return [
        Replay(label, None if sealed else match.game_id, match.id, match.voided)
        for label, match in format_of(activity).replays(activity, activity.entrants[row.entrant])
        if match.game_id
    ]
