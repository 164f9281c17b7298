"""A season's page, and the changes that its host and students post to it."""

import contextlib
import math
import time
from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from playground.classroom import activities, commands, results
from playground.classroom.formats import season, season_options, teams
from playground.classroom.models import Room, Student
from playground.classroom.service import change_room, in_room
from playground.classroom.state import ActivityState, RoomState
from playground.classroom.views import _season_page
from playground.classroom.views.access import (
    admit_change,
    form_key,
    is_host,
    room_or_refusal,
    seated_student,
)
from playground.common.errors import Refusal
from playground.common.ids import read_code
from playground.common.languages.choosing import in_this_language
from playground.common.languages.text import translated
from playground.common.rates import SharedRateLimit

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
    bots = in_room(room.id, lambda loaded: loaded.connected_bots())
    activity = ActivityState(
        seasons.get(id=activity_id), {each.id: each for each in room.students.all()}
    )
    context = _season_page.overview(activity) | {
        "room": room,
        "error": error,
        "typed": request.POST,
    }
    context |= (
        _season_page.for_student(activity, student, bots)
        if student
        else _season_page.for_host(activity)
    )
    return render(request, "classroom/season.html", context, status=400 if error else 200)


def _change(request: HttpRequest, room: Room, activity_id: int, student: Student | None) -> None:
    work = _student_work(request, student) if student else _host_work(request)

    def change(room_state: RoomState) -> None:
        activity = room_state.activity(activity_id)
        if not (activity.is_running or (student is None and "run" in request.POST)):
            raise Refusal("closed", "This season has ended.")
        commands.remember_key(room_state, form_key(request))
        work(room_state, activity)
        results.store(activity.model, room_state.students)

    change_room(room.id, in_this_language(change))


def _student_work(request: HttpRequest, student: Student) -> _Work:
    admit_change(student.room, _posts, str(student.id))
    name, code = request.POST.get("name", ""), read_code(request.POST.get("code", "")[:_MAX_TYPED])
    choices: dict[str, _Work] = {
        "found": lambda room, activity: teams.found(room, activity, student.id, name),
        "join": lambda _room, activity: teams.join(activity, student.id, code),
        "leave": lambda _room, activity: teams.leave(activity, student.id),
        "start": lambda room, activity: season.start_run(room, activity, student.id),
    }
    return _chosen(request, choices)


def _host_work(request: HttpRequest) -> _Work:
    posted = request.POST

    def number(name: str) -> int:
        return int(text) if (text := posted.get(name, "")[:9]).isdecimal() else 0

    def set_terms(_room: RoomState, activity: ActivityState) -> None:
        if not (form := _season_page.terms_form(posted)).is_valid():
            name, errors = next(iter(form.errors.items()))
            raise Refusal("invalid", "%(field)s: %(why)s", field=form[name].label, why=errors[0])
        terms, before = season_options.terms(form.cleaned_data), activity.options["runs_until"]
        if terms["runs_until"]:  # A slip in the date must not end the runs that are open.
            terms["runs_until"] = max(terms["runs_until"], min(time.time(), before or math.inf))
        activity.options.update(terms)
        activity.model.save(update_fields=["options"])

    code, name = read_code(posted.get("code", "")[:_MAX_TYPED]), posted.get("name", "")
    choices: dict[str, _Work] = {
        "terms": set_terms,
        "end": lambda _room, activity: activities.end(activity),
        "void": lambda _room, activity: season.void_run(activity, number("run"), True),
        "count": lambda _room, activity: season.void_run(activity, number("run"), False),
        "release": lambda _room, activity: teams.release(activity, number("student")),
        "rename": lambda _room, activity: teams.rename(activity, code, name),
    }
    return _chosen(request, choices)


def _chosen(request: HttpRequest, choices: dict[str, _Work]) -> _Work:
    with contextlib.suppress(KeyError):
        return choices[request.POST.get("do", "")]
    raise Http404
