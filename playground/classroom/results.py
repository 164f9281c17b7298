"""A room's results, for its page and its export."""

from dataclasses import dataclass
from typing import NamedTuple

from playground.classroom.formats import format_of
from playground.classroom.models import Activity, Room
from playground.classroom.snapshot import Ledger
from playground.classroom.standings import Row, Standings
from playground.live.models import Game, game_url
from playground.live.supervision import Glance


class Replay(NamedTuple):
    """Without `url`, the game is sealed."""

    label: str
    url: str | None
    bout: int
    voided: bool


class ResultRow(NamedTuple):
    row: Row
    voided: bool
    replays: list[Replay]


@dataclass(frozen=True)
class Report:
    number: int
    activity: Activity
    standings: Standings
    rows: list[ResultRow]
    voids_bouts: bool
    page: str | None


def reports_of(room: Room) -> list[Report]:
    students = {student.id: student for student in room.students.all()}
    activities = room.activities.prefetch_related("entrants", "bouts")
    return [_report(number, Ledger(each, students)) for number, each in enumerate(activities, 1)]


def _report(number: int, ledger: Ledger) -> Report:
    rules = format_of(ledger)
    unsettled = Game.objects.filter(id__in=[bout.game_id for bout in ledger.unsettled])
    glances: dict[str | None, Glance] = {
        game: Glance(0, None, tuple(scores), None, None, None)
        for game, scores in unsettled.values_list("id", "scores")
    }
    standings = rules.standings(ledger, glances)
    rows = [
        ResultRow(row, ledger.entrants[row.entrant].voided, _replays(ledger, row))
        for row in standings.rows
    ]
    return Report(
        number, ledger.activity, standings, rows, rules.voids_bouts, rules.page_of(ledger.activity)
    )


def _replays(ledger: Ledger, row: Row) -> list[Replay]:
    sealed = ledger.activity.bars_advice and not ledger.is_closed
    return [
        Replay(label, None if sealed else game_url(game), bout.id, bout.voided)
        for bout, label, game in format_of(ledger).games_of(ledger, ledger.entrants[row.entrant])
    ]
