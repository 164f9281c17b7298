"""A season's standings: teams and the ladder of our agents, each by a mean with its interval."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from agents.core.arena import estimate
from playground.classroom.formats.teams import teams_of
from playground.classroom.snapshot import Ledger
from playground.classroom.standings import Column, Line, Standings, ranked_rows


def standings(ledger: Ledger) -> Standings:
    digits = 2 if ledger.options["opponents"] else 0
    teams, lines = {}, []
    for team in teams_of(ledger):
        # The row is a member's, so that a team stays in while any member does.
        captain = min(team.members, key=ledger.has_left)
        teams[captain.id], run = team, team.counted_run(ledger.options["games"])
        figures = _figures(run.values if run else [])
        note = "" if run else _("no whole run")
        lines.append(Line(captain, _merit(figures), [*figures, team.used], note))
    for agent in (entrant for entrant in ledger.entrants.values() if entrant.agent):
        figures = _figures(agent.answers["values"])
        lines.append(Line(agent, _merit(figures), [*figures, None]))
    rows = ranked_rows(ledger, lines)
    for row in rows:
        if row.entrant in teams:
            row.name, row.is_team = teams[row.entrant].name, True
            row.students = [
                each.student_id for each in teams[row.entrant].members if each.student_id
            ]
    columns = [
        Column(_("Points a game") if digits else _("Mean score"), digits),
        Column(_("± (95%)"), digits),
        Column(_("Games"), minor=True),
        Column(_("Runs used"), minor=True),
    ]
    rule = _(
        "A team’s latest whole run counts, not its best. Where intervals overlap much, the order "
        "may be luck."
    )
    return Standings(columns, rows, rule)


def _figures(values: Sequence[float]) -> list[float | None]:
    """The mean, half its interval, and the number of games."""
    if not values:
        return [None, None, None]
    found = estimate(values)
    return [found.mean, found.margin, found.count]


def _merit(figures: list[float | None]) -> tuple[float] | None:
    return None if figures[0] is None else (figures[0],)
