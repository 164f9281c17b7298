"""A season's standings: teams and the ladder of our agents, each by a mean with its interval."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from agents.core.estimates import Estimate, estimate, estimate_lead
from playground.classroom.formats.teams import SeasonRun, Team, teams_of
from playground.classroom.matches import failure_note
from playground.classroom.standings import Column, Line, Standings, ranked_rows
from playground.classroom.state import ActivityState


def standings(activity: ActivityState) -> Standings:
    digits = 2 if activity.options["opponents"] else 0
    teams, lines = {}, []
    for team in teams_of(activity):
        # The row is a member's, so that a team stays in while any member does.
        captain = min(team.members, key=lambda each: (each.is_second, activity.has_left(each)))
        teams[captain.id], run = team, team.counted_run(activity.options["games"])
        figures = _figures(activity, run.values if run else [])
        told = run or next((each for _member, each in reversed(team.runs)), None)
        notes = failure_notes(activity, team, told) if told else []
        note = next(filter(None, reversed(notes)), "" if run else _("no whole run"))
        # A bot that gave up every game of backgammon has a mean, and nothing to show for it.
        has_merit = run and (not all(notes) if digits else any(run.values))
        merit = _merit(figures) if has_merit else None
        lines.append(Line(captain, merit, [*figures, team.used], note))
    for agent in (entrant for entrant in activity.entrants.values() if entrant.agent):
        figures = _figures(activity, agent.answers["values"])
        lines.append(Line(agent, _merit(figures), [*figures, None]))
    rows = ranked_rows(activity, lines)
    for row in rows:
        if row.entrant in teams:
            row.name, row.is_team = teams[row.entrant].name, True
            members = teams[row.entrant].members
            counted = [each for each in members if each.id == row.entrant or not each.is_second]
            row.students = [each.student_id for each in counted if each.student_id]
    columns = [
        Column(_("Points a game") if digits else _("Mean score"), digits),
        Column(_("Margin, 95%"), digits),
        Column(_("Games"), minor=True),
        Column(_("Runs used"), minor=True),
    ]
    rule = _(
        "A team’s latest whole run counts, not its best. Where intervals overlap much, the order "
        "may be luck."
    )
    return Standings(columns, rows, rule)


def failure_notes(activity: ActivityState, team: Team, run: SeasonRun) -> list[str]:
    """One for each game of the run that is over: what went wrong with the bot, or nothing."""
    played = (match for member in team.members for match in activity.matches_of[member.id])
    return [failure_note(match) for match in played if match.round == run.number and match.result]


def estimate_of(activity: ActivityState, values: Sequence[float]) -> Estimate:
    """Of a run's games. Against an opponent, a clean sweep must not look certain."""
    return estimate_lead(values) if activity.options["opponents"] else estimate(values)


def _figures(activity: ActivityState, values: Sequence[float]) -> list[float | None]:
    """The mean, half its interval, and the number of games."""
    if not values:
        return [None, None, None]
    found = estimate_of(activity, values)
    return [found.mean, found.margin, found.count]


def _merit(figures: list[float | None]) -> tuple[float] | None:
    return None if figures[0] is None else (figures[0],)
