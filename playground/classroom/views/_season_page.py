"""What a season's page shows to all, to a student and to the host."""

import math

from django import forms
from django.utils.formats import number_format

from games.core import Json
from playground.classroom.formats import season, season_options, season_results, teams
from playground.classroom.models import Student, new_token
from playground.classroom.standings import Standings
from playground.classroom.state import ActivityState
from playground.common.ids import grouped
from playground.common.languages.text import translated
from playground.common.names import MAX_NAME
from playground.live.descriptor import get_descriptor
from playground.live.models import game_url


def terms_form(data: Json | None = None, initial: Json | None = None) -> forms.Form:
    form = forms.Form(data, initial=initial)
    form.fields = season_options.term_fields()
    return form


def overview(activity: ActivityState) -> Json:
    standings, kind = season_results.standings(activity), get_descriptor(activity.model.game)
    standings.rows[:] = [
        row for row in standings.rows if not activity.has_left(activity.entrants[row.entrant])
    ]
    opponents = [kind.agent_title(agent) for agent in activity.options["opponents"]]
    return {
        "activity": activity.model,
        "options": activity.options,
        "is_running": activity.is_running,
        "rules": kind.describe(activity.options["settings"]),
        "opponent": opponents[0] if opponents else None,
        "standings": standings,
        "lines": list(zip(standings.rows, _bars(standings, not opponents), strict=True)),
        "key": new_token(),
        "max_name": MAX_NAME,
    }


def _bars(standings: Standings, logarithmic: bool) -> list[list[str]]:
    """Each row's low end, mean and high end, in percent of one scale. Scores span powers of ten."""

    def span(mean: float, margin: float) -> list[float]:
        ends = [mean - margin, mean, mean + margin]
        return [math.log(max(each, mean / 10, 1)) for each in ends] if logarithmic else ends

    spans = [
        [] if row.cells[0] is None else span(row.cells[0], row.cells[1] or 0)
        for row in standings.rows
    ]
    reached = [each for ends in spans for each in ends] or [0]
    least, width = min(reached), max(reached) - min(reached) or 1
    return [[f"{3 + 94 * (each - least) / width:.1f}%" for each in ends] for ends in spans]


def for_student(activity: ActivityState, student: Student, bots: dict[int, str]) -> Json:
    team = teams.team_of(activity, student.id)
    return {
        "student": student,
        "team": team and _described(activity, team, bots),
        "why_not": translated(season.why_no_run(activity, student.id)),
        "has_bot": bots.get(student.id) == activity.model.game,
    }


def for_host(activity: ActivityState) -> Json:
    return {
        "teams": [_described(activity, team, {}) for team in teams.teams_of(activity)],
        "terms": terms_form(initial={"runs": activity.options["runs"]}),
    }


def _described(activity: ActivityState, team: teams.Team, bots: dict[int, str]) -> Json:
    counted = team.counted_run(activity.options["games"])
    replays: dict[int, list[str]] = {}
    for member in team.members:
        for match in activity.matches_of[member.id]:
            if match.result and match.game_id:
                replays.setdefault(match.round, []).append(game_url(match.game_id))
    return {
        "name": team.name,
        "code": grouped(team.code, 3),
        "members": [
            activity.student_of(each) for each in team.members if not activity.has_left(each)
        ],
        "left": max(0, activity.options["runs"] - team.used),
        "runs": [
            {
                "run": run,
                "by": activity.student_of(member),
                "has_bot": bots.get(member.student_id or 0) == activity.model.game,
                "counts": bool(counted and counted.number == run.number),
                "mean": _mean_text(activity, run.values) if run.values else "",
                "notes": sorted(set(season_results.failure_notes(activity, team, run)) - {""}),
                "games": [
                    {"url": url, "value": value}
                    for url, value in zip(replays.get(run.number, ()), run.values, strict=False)
                ],
            }
            for member, run in team.runs
        ],
    }


def _mean_text(activity: ActivityState, values: list[float]) -> str:
    found = season_results.estimate_of(activity, values)
    digits = 2 if activity.options["opponents"] else 0
    numbers = (round(each, digits) for each in (found.mean, found.margin) if each is not None)
    return " ± ".join(number_format(each, digits, force_grouping=True) for each in numbers)
