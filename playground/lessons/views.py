"""The Learn page, a lesson for one, its sheets and its file, and a room's own lessons."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.core import InputError
from playground.classroom.models import LESSON, Activity, Phase, SeatStatus, Student
from playground.classroom.service import change_room
from playground.classroom.views.access import hosted_room
from playground.common.errors import Refusal
from playground.common.languages.text import sentence_of
from playground.lessons import library, sheets
from playground.lessons.activity import GuidedLesson, start_lesson
from playground.lessons.checking import figure_of
from playground.lessons.library import LessonFile
from playground.lessons.reading import MAX_FILE_BYTES
from playground.lessons.rendering import step_alone
from playground.lessons.running import options_for
from playground.visitors.identity import visitor_id


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "lessons/home.html", {"files": library.shipped().values()})


@require_safe
def alone(request: HttpRequest, name: str, room_id: str | None = None) -> HttpResponse:
    file = _with_answers(request, name, room_id)
    steps = [step_alone(step, figure_of(step)) for step in file.lesson.steps]
    return render(request, "lessons/alone.html", {"file": file, "steps": steps})


@require_safe
def sheet(request: HttpRequest, name: str, part: str, room_id: str | None = None) -> HttpResponse:
    file = _with_answers(request, name, room_id)
    context = sheets.notes(file.lesson) if part == "notes" else sheets.worksheet(file.lesson)
    return render(request, f"lessons/{part}.html", context | {"file": file})


@require_safe
def download(request: HttpRequest, name: str, room_id: str | None = None) -> HttpResponse:
    file = _with_answers(request, name, room_id)
    response = HttpResponse(file.source, content_type="application/toml; charset=utf-8")
    stem = slugify(file.title) or "lesson"
    response["Content-Disposition"] = content_disposition_header(True, f"{stem}.toml") or ""
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def own_lessons(request: HttpRequest, room_id: str) -> HttpResponse:
    room, error = hosted_room(request, room_id), ""
    if "delete" in request.POST:
        doomed = library.find(request.POST["delete"], room)
        room.own_lessons.filter(id=doomed.name if doomed.room_id else 0).delete()
        return redirect("lessons:own_lessons", room.id)
    if request.method == "POST":
        try:
            if (upload := request.FILES.get("file")) is None:
                raise InputError("choose a file first")
            own = library.upload(room, upload.read(MAX_FILE_BYTES + 1))
            messages.info(request, _("“%s” is ready in this room’s list of lessons.") % own.title)
            return redirect("lessons:own_lessons", room.id)
        except InputError as fault:
            error = sentence_of(fault)
    context = {"room": room, "error": error, "files": library.shipped().values()}
    context["own"] = room.own_lessons.defer("source")
    return render(request, "lessons/own.html", context, status=400 if error else 200)


@require_POST
def start(request: HttpRequest, room_id: str) -> HttpResponse:
    room = hosted_room(request, room_id)
    file = library.find(request.POST.get("lesson", ""), room)
    title, options = file.title, options_for(file.lesson)
    change_room(room.id, lambda state: start_lesson(state, file.name, title, options))
    return JsonResponse({"title": title})


def _with_answers(request: HttpRequest, name: str, room_id: str | None) -> LessonFile:
    if room_id:
        return library.find(name, hosted_room(request, room_id))
    if _is_being_taught(visitor_id(request)):
        raise Refusal("forbidden", "The lessons open again when your class’s lesson has ended.")
    return library.find(name, None)


def _is_being_taught(visitor: str) -> bool:
    """In any lesson, since a teacher's own may be an edited copy, and on a seat just left too."""
    seats = Student.objects.filter(
        Q(visitor_id=visitor) | Q(last_visitor=visitor),
        status__in=[SeatStatus.SEATED, SeatStatus.WAITING, SeatStatus.FREED],
    )
    lessons = Activity.objects.filter(
        format=GuidedLesson.name,
        phase=Phase.RUNNING,
        room__in=seats.values("room_id"),
        room__host_active__gt=timezone.now() - LESSON,
    )
    return lessons.exclude(room__hosts=visitor).exists()
