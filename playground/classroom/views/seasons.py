"""A season's page, and the changes that its host and students post to it."""

import math
import time
from collections.abc import Callable

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.formats import number_format
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.core import Json
from playground.classroom import activities, commands, results
from playground.classroom.formats import season, teams
from playground.classroom.models import Room, Student, new_token
from playground.classroom.service import change_room, in_room
from playground.classroom.session.room import RoomSession
from playground.classroom.standings import Standings
from playground.classroom.state import ActivityState, RoomState
from playground.classroom.views.access import form_key, is_host, room_or_refusal, seated_student
from playground.common.errors import Refusal
from playground.common.ids import grouped, read_code
from playground.common.languages.choosing import in_this_language
from playground.common.languages.text import translated
from playground.common.names import MAX_NAME
from playground.common.rates import SharedRateLimit
from playground.live.models import game_url

_Work = Callable[[RoomState, ActivityState], None]

_posts = SharedRateLimit("season", per_second=0.5, burst=20)
_MAX_TYPED = 100


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: HttpRequest, room_id: str, activity_id: int) -> HttpResponse:
    room, error = room_or_refusal(room_id), None
    student = None if is_host(request, room) else seated_student(request, room)
    seasons = room.activities.filter(format=season.Season.name)
    get_object_or_404(seasons, id=activity_id)
    if request.method == "POST":
        try:
            _change(request, room, activity_id, student)
            return redirect(request.path)
        except Refusal as refusal:
            if refusal.code == "repeated":
                return redirect(request.path)
            error = translated(refusal)
    # This also loads the room, which then plays the ladder and ends what is overdue.
    bots = in_room(room.id, RoomSession.connected_bots)
    activity = ActivityState(seasons.get(id=activity_id), room.students.in_bulk())
    context = _overview(activity) | {"room": room, "error": error, "typed": request.POST}
    if student:
        context |= _for_student(activity, student, bots)
    else:
        context["teams"] = [_described(activity, team, {}) for team in teams.teams_of(activity)]
        context["terms"] = _terms_form(initial={"runs": activity.options["runs"]})
    return render(request, "classroom/season.html", context, status=400 if error else 200)


def _change(request: HttpRequest, room: Room, activity_id: int, student: Student | None) -> None:
    if student and not _posts.allow(str(student.id)):
        raise Refusal("rate")
    choices = _student_changes(request.POST, student) if student else _host_changes(request.POST)
    if (work := choices.get(request.POST.get("do", ""))) is None:
        raise Http404

    def change(room_state: RoomState) -> None:
        activity = room_state.activity(activity_id)
        if not (activity.is_running or (student is None and "run" in request.POST)):
            raise Refusal("closed", "This season has ended.")
        commands.remember_key(room_state, form_key(request))
        work(room_state, activity)
        results.store(activity.model, room_state.students)

    change_room(room.id, in_this_language(change))


def _student_changes(posted: QueryDict, student: Student) -> dict[str, _Work]:
    name, code = posted.get("name", ""), read_code(posted.get("code", "")[:_MAX_TYPED])
    return {
        "found": lambda room, activity: teams.create(room, activity, student.id, name),
        "join": lambda _room, activity: teams.join(activity, student.id, code),
        "leave": lambda _room, activity: teams.leave(activity, student.id),
        "start": lambda room, activity: season.start_run(room, activity, student.id),
    }


def _host_changes(posted: QueryDict) -> dict[str, _Work]:
    def number(name: str) -> int:
        return int(text) if (text := posted.get(name, "")[:9]).isdecimal() else 0

    def set_terms(_room: RoomState, activity: ActivityState) -> None:
        if not (form := _terms_form(posted)).is_valid():
            name, errors = next(iter(form.errors.items()))
            raise Refusal("invalid", "%(field)s: %(why)s", field=form[name].label, why=errors[0])
        terms, before = season.terms(form.cleaned_data), activity.options["runs_until"]
        if terms["runs_until"]:  # A slip in the date must not end the runs that are open.
            terms["runs_until"] = max(terms["runs_until"], min(time.time(), before or math.inf))
        activity.options.update(terms)
        activity.model.save(update_fields=["options"])

    code, name = read_code(posted.get("code", "")[:_MAX_TYPED]), posted.get("name", "")
    return {
        "terms": set_terms,
        "end": lambda _room, activity: activities.end(activity),
        "void": lambda _room, activity: season.void_run(activity, number("run"), True),
        "count": lambda _room, activity: season.void_run(activity, number("run"), False),
        "release": lambda _room, activity: teams.release(activity, number("student")),
        "rename": lambda _room, activity: teams.rename(activity, code, name),
    }


def _terms_form(data: Json | None = None, initial: Json | None = None) -> forms.Form:
    form = forms.Form(data, initial=initial)
    form.fields = season.term_fields()
    return form


def _overview(activity: ActivityState) -> Json:
    standings = season.Season().standings(activity, {}).without_leavers(activity)
    descriptor = activity.descriptor
    opponents = [descriptor.agent_title(agent) for agent in activity.options["opponents"]]
    return {
        "activity": activity.model,
        "options": activity.options,
        "is_running": activity.is_running,
        "rules": descriptor.describe(activity.options["settings"]),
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


def _for_student(activity: ActivityState, student: Student, bots: dict[int, str]) -> Json:
    team = teams.team_of(activity, student.id)
    return {
        "student": student,
        "team": team and _described(activity, team, bots),
        "why_not": translated(season.why_no_run(activity, student.id)),
        "has_bot": bots.get(student.id) == activity.game,
    }


def _described(activity: ActivityState, team: teams.Team, bots: dict[int, str]) -> Json:
    counted = team.counted_run(activity.options["games"])
    members = [each for each in team.members if each.id not in activity.leavers]
    replays: dict[int, list[str]] = {}
    for member in team.members:
        for match in activity.matches_of[member.id]:
            if match.result and match.game_id:
                replays.setdefault(match.round, []).append(game_url(match.game_id))
    return {
        "name": team.name,
        "code": grouped(team.code, 3),
        "members": list(map(activity.student_of, members)),
        "left": max(0, activity.options["runs"] - team.used),
        "runs": [
            {
                "run": run,
                "by": activity.student_of(member),
                "has_bot": bots.get(member.student_id or 0) == activity.game,
                "counts": bool(counted and counted.number == run.number),
                "mean": _mean_text(activity, run.values) if run.values else "",
                "notes": sorted(set(season.failure_notes(activity, team, run)) - {""}),
                "games": [
                    {"url": url, "value": value}
                    for url, value in zip(replays.get(run.number, ()), run.values, strict=False)
                ],
            }
            for member, run in team.runs
        ],
    }


def _mean_text(activity: ActivityState, values: list[float]) -> str:
    found = season.estimate_of(activity, values)
    digits = 2 if activity.options["opponents"] else 0
    numbers = (round(each, digits) for each in (found.mean, found.margin) if each is not None)
    return " ± ".join(number_format(each, digits, force_grouping=True) for each in numbers)
