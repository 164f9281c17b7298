"""The host's pages: the grid of the class, assigning, and one student's work."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.core import Json
from playground.assignments import sources
from playground.assignments.activity import assigned_in
from playground.assignments.forms import AssignForm, CorrectionForm, TermsForm
from playground.assignments.grid import enrolled, grid_of
from playground.assignments.marks import own_marks
from playground.assignments.models import Assignment
from playground.bots.downloads import zipped
from playground.bots.models import Language
from playground.bots.views.files import python_urls
from playground.classroom import commands
from playground.classroom.models import Room, new_token
from playground.classroom.service import change_room
from playground.classroom.state import RoomState
from playground.classroom.views.access import (
    form_key,
    hosted_room,
    is_host,
    room_or_refusal,
    seated_student,
)
from playground.common.downloads import attachment
from playground.common.errors import Refusal
from playground.common.languages.choosing import in_this_language
from playground.common.rates import SharedRateLimit
from playground.exercises.catalog import all_exercises
from playground.exercises.models import Work

_downloads = SharedRateLimit("exercise code", per_second=0.1, burst=10)


@require_safe
@never_cache
def overview(request: HttpRequest, room_id: str) -> HttpResponse:
    room = room_or_refusal(room_id)
    if not is_host(request, room):
        seated_student(request, room)
        return redirect(room)  # A student's exercises are in the lobby.
    withdrawn = Assignment.objects.filter(activity__room=room, withdrawn=True)
    context = {"room": room, "grid": grid_of(room), "withdrawn": withdrawn}
    return render(request, "assignments/overview.html", context)


@require_safe
@never_cache
def grid(request: HttpRequest, room_id: str) -> HttpResponse:
    return JsonResponse(grid_of(hosted_room(request, room_id)))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def assign(request: HttpRequest, room_id: str) -> HttpResponse:
    room, form = hosted_room(request, room_id), AssignForm(request.POST or None)
    if form.is_valid():
        _change(request, room, form.apply)
        return redirect("assignments:overview", room.id)
    assigned = set(assigned_in(room.id).values_list("exercise", flat=True))
    offered = [
        (
            each.name,
            each.texts(get_language() or "en"),
            [Language(language).label for language in each.programming_languages],
        )
        for each in all_exercises()
    ]
    context = {"form": form, "offered": offered, "assigned": assigned}
    return _form_page(request, "assign", room, context | {"has_python": bool(python_urls())})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def terms(request: HttpRequest, room_id: str, name: str) -> HttpResponse:
    room = hosted_room(request, room_id)
    assignment = get_object_or_404(Assignment, activity__room=room, exercise=name)
    form = TermsForm(assignment, request.POST or None)
    if (withdraws := "withdraw" in request.POST) or form.is_valid():
        _change(request, room, form.withdraw if withdraws else form.apply)
        return redirect("assignments:overview", room.id)
    return _form_page(request, "terms", room, {"form": form, "assignment": assignment})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def student(request: HttpRequest, room_id: str, student_id: int) -> HttpResponse:
    room = hosted_room(request, room_id)
    students = enrolled(room)
    if (
        at := next((at for at, each in enumerate(students) if each.id == student_id), None)
    ) is None:
        raise Http404
    seat, parts = students[at], list[Json]()
    codes = sources.code_of(seat)
    hints = dict(Work.objects.filter(student=seat).values_list("exercise", "hints"))
    for mark in own_marks(assigned_in(room.id), seat.id):
        name = mark.assignment.exercise
        is_posted = request.POST.get("exercise") == name
        form = CorrectionForm(mark, seat.id, request.POST if is_posted else None)
        if form.is_valid():
            _change(request, room, form.apply)
            return redirect(f"{request.path}#{name}")
        mistakes = list(map(mark.assignment.mistake_title, mark.summary.mistakes.split()))
        shown = {"codes": codes.get(name), "hints": hints.get(name), "mistakes": mistakes}
        parts.append({"mark": mark, "form": form, **shown})
    if request.method == "POST" and not any(part["form"].is_bound for part in parts):
        raise Refusal("invalid", "That exercise is not assigned in this room.")
    context = {
        "name": seat.full_name,
        "parts": parts,
        "previous": students[at - 1] if at else None,
        "next": students[at + 1] if at + 1 < len(students) else None,
    }
    return _form_page(request, "student", room, context)


@require_safe
@never_cache
def code(request: HttpRequest, room_id: str) -> HttpResponse:
    room = hosted_room(request, room_id)
    if not _downloads.allow(room.id):
        raise Refusal("rate")
    packed = zipped(sources.room_files(room))
    return attachment(packed, f"exercises-{room.code}.zip", "application/zip")


def _change(request: HttpRequest, room: Room, work: Callable[[RoomState], None]) -> None:
    """A form that is sent twice takes effect once."""

    def change(state: RoomState) -> None:
        if (key := form_key(request)) not in state.model.command_keys:
            commands.remember_key(state, key)
            work(state)

    change_room(room.id, in_this_language(change))


def _form_page(request: HttpRequest, name: str, room: Room, context: Json) -> HttpResponse:
    shown = context | {"room": room, "key": new_token()}
    status = 400 if request.method == "POST" else 200
    return render(request, f"assignments/{name}.html", shown, status=status)
