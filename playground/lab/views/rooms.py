"""A room's lab: the wall for its host, and a short run's form for each student."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from agents.lab import get_subject
from games.core import Json
from playground.classroom.models import Activity, Phase, Room, Student
from playground.classroom.views.access import hosted_room, is_host, room_or_refusal, seated_student
from playground.common.errors import Refusal
from playground.common.languages.text import translated
from playground.lab import class_lab, contests, serializers
from playground.lab.forms import RoomLabForm, ShortRunForm
from playground.lab.views import access
from playground.lab.views.learners import asked_values
from playground.visitors.hosting import require_host_key


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, room_id: str) -> HttpResponse:
    room = room_or_refusal(room_id)
    student, activity = _student(request, room), asked_activity(request, room)
    if student and activity is None:
        return redirect(room)
    subject = activity and get_subject(activity.game)
    context: Json = {"room": room, "subject": subject, "state": serializers.wall_state(activity)}
    context["is_open"] = bool(activity and activity.phase == Phase.RUNNING)
    context["config"] = subject and serializers.describe_subject(subject)
    if student and activity:
        return _for_student(request, activity, student, context)
    context |= {"lab": class_lab.lab_of(room), "is_past": "activity" in request.GET}
    chosen = activity.options | {"learner": activity.game} if activity else None
    context["form"] = RoomLabForm(initial=chosen)
    context["csv"] = activity and f"{reverse('lab:csv')}?room={room.id}&activity={activity.id}"
    response = render(request, "lab/wall.html", context)
    response.set_cookie(
        access.ROOM_COOKIE, room.id, samesite="Lax", httponly=True, secure=request.is_secure()
    )
    return response


def _for_student(
    request: HttpRequest, activity: Activity, student: Student, context: Json
) -> HttpResponse:
    posted = request.method == "POST"
    subject = context["subject"]
    # With one seed for all, the usual settings would draw one curve for the whole class.
    initial = asked_values(request, subject, seed=student.id)
    form = ShortRunForm(subject, request.POST if posted else None, initial)
    if form.is_valid():
        learner, seed = request.POST.get("learner", ""), form.cleaned_data["seed"]
        try:
            return redirect(class_lab.start_short_run(student, learner, form.values(), seed))
        except Refusal as refusal:
            form.add_error(None, translated(refusal))
    own = list(map(serializers.summary, class_lab.short_runs(activity).filter(student=student)))
    left = max(0, activity.options["runs_each"] - len(own))
    context |= {"form": form, "runs": own, "runs_left": left, "is_student": True}
    return render(request, "lab/student.html", context, status=400 if posted else 200)


@require_safe
def news(request: HttpRequest, room_id: str) -> HttpResponse:
    room = room_or_refusal(room_id)
    _student(request, room)
    return access.json_response(serializers.wall_news(asked_activity(request, room)))


@require_POST
@require_host_key
def steer(request: HttpRequest, room_id: str) -> HttpResponse:
    room, form = hosted_room(request, room_id), RoomLabForm(request.POST)
    try:
        match request.POST.get("action"):
            case "close":
                class_lab.close_lab(room)
            case "compete":
                contests.start(room)
            case "continue" if form.is_valid():
                class_lab.continue_lab(room, **form.cleaned_data)
            case _ if form.is_valid():
                announces = "announce" in request.GET
                class_lab.open_lab(room, **form.cleaned_data, announces=announces)
                if announces:
                    return redirect("classroom:console", room.id)
            case _:
                name, errors = next(iter(form.errors.items()))
                why = {"field": form[name].label, "why": errors[0]}
                raise Refusal("invalid", "%(field)s: %(why)s", **why)
    except Refusal as refusal:
        messages.error(request, translated(refusal))
    return redirect("lab:room", room.id)


def asked_activity(request: HttpRequest, room: Room) -> Activity | None:
    """The room's latest lab, or the earlier one that the address names."""
    labs, asked = class_lab.activities_of(room), request.GET.get("activity")
    if asked is None:
        return labs.last()
    return get_object_or_404(labs, id=int(asked[:18]) if asked.isdecimal() else 0)


def _student(request: HttpRequest, room: Room) -> Student | None:
    """None for a host. Raises Refusal for a stranger."""
    return None if is_host(request, room) else seated_student(request, room)
