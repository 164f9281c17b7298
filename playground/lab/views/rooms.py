"""A room's lab: the wall for its host, and a short run's form for each student."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from agents.lab import get_subject
from games.core import Json
from playground.classroom.models import Room, Student
from playground.classroom.views.access import hosted_room, is_host, room_or_refusal, seated_student
from playground.lab import classes, contests, describing
from playground.lab.forms import RoomLabForm, ShortRunForm
from playground.lab.models import RoomLab
from playground.lab.views import access
from playground.lab.views.learners import asked_values
from playground.live.errors import Refusal
from playground.site.hosting import require_host_key

_POINTS_EACH = 50


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, room_id: str) -> HttpResponse:
    room = room_or_refusal(room_id)
    lab, student = classes.lab_of(room), _student(request, room)
    subject = get_subject(lab.learner) if lab.learner else None
    context: Json = {"room": room, "lab": lab, "subject": subject}
    context["config"] = subject and describing.describe_subject(subject)
    if student:
        return _for_student(request, lab, student, context)
    context["form"] = RoomLabForm(initial={"learner": lab.learner, "runs_each": lab.runs_each})
    context["csv"] = f"{reverse('lab:csv')}?room={room.id}"
    response = render(request, "lab/wall.html", context)
    response.set_cookie(
        access.ROOM_COOKIE, room.id, samesite="Lax", httponly=True, secure=request.is_secure()
    )
    return response


def _for_student(
    request: HttpRequest, lab: RoomLab, student: Student, context: Json
) -> HttpResponse:
    posted = request.method == "POST"
    if subject := context["subject"]:
        # With one seed for all, the usual settings would draw one curve for the whole class.
        initial = asked_values(request, subject, seed=student.id)
        form = ShortRunForm(subject, request.POST if posted else None, initial)
        if form.is_valid():
            learner, seed = request.POST.get("learner", ""), form.cleaned_data["seed"]
            try:
                return redirect(classes.start_short_run(student, learner, form.values(), seed))
            except Refusal as refusal:
                form.add_error(None, str(refusal))
        own = [describing.summary(run) for run in classes.short_runs(lab).filter(student=student)]
        context |= {"form": form, "runs": own, "runs_left": max(0, lab.runs_each - len(own))}
    return render(request, "lab/student.html", context, status=400 if posted else 200)


@require_safe
def news(request: HttpRequest, room_id: str) -> HttpResponse:
    room = room_or_refusal(room_id)
    _student(request, room)
    lab = classes.lab_of(room)
    shown = classes.runs_on_wall(lab)
    curves = describing.with_curves(shown, _POINTS_EACH)
    runs = [run | {"place": at} for run, at in zip(curves, classes.places(shown), strict=True)]
    answer = {"learner": lab.learner, "runs": runs, "contest": contests.describe(lab)}
    return access.json_response(answer)


@require_POST
@require_host_key
def steer(request: HttpRequest, room_id: str) -> HttpResponse:
    room, form = hosted_room(request, room_id), RoomLabForm(request.POST)
    try:
        match request.POST.get("action"):
            case "close":
                classes.close_lab(room)
            case "compete":
                contests.start(classes.lab_of(room))
            case _ if form.is_valid():
                classes.open_lab(room, **form.cleaned_data)
            case _:
                name, errors = next(iter(form.errors.items()))
                why = {"field": form[name].label, "why": errors[0]}
                raise Refusal("invalid", _("%(field)s: %(why)s") % why)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("lab:room", room.id)


def _student(request: HttpRequest, room: Room) -> Student | None:
    """None for a host. Raises Refusal for a stranger."""
    return None if is_host(request, room) else seated_student(request, room)
