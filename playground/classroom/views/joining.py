"""A student's way in: the code, the name, the lobby."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from playground.classroom import seats
from playground.classroom.guessing import try_code
from playground.classroom.models import Room, Standing
from playground.classroom.service import change_room
from playground.classroom.views.access import admit_change, own_seat, room_or_refusal
from playground.languages.choosing import in_this_language
from playground.live.errors import Refusal
from playground.live.models import MAX_NAME
from playground.live.rates import SharedRateLimit
from playground.live.teaching import all_teachings
from playground.live.visitors import visitor_id
from playground.site.codes import read_code

_MAX_TYPED = 100
_arrivals = SharedRateLimit("arrivals", per_second=5, burst=300)


def room_by_code(request: HttpRequest, typed: str) -> Room:
    """Raises Refusal."""
    room = try_code(request, Room.objects.filter(code=read_code(typed[:_MAX_TYPED])).first)
    if room is None:
        raise Refusal("unknown_room", _("No room has that code. Check it on the projector."))
    return room


def admit_arrival(room: Room) -> None:
    admit_change(room, _arrivals, room.id)


@require_http_methods(["GET", "HEAD"])
def find(request: HttpRequest, code: str = "") -> HttpResponse:
    typed, error, status = code or request.GET.get("code", ""), None, 200
    try:
        if typed:
            return redirect(room_by_code(request, typed))
    except Refusal as refusal:
        error, status = str(refusal), 429 if refusal.code == "rate" else 404
    context = {"typed": typed[:_MAX_TYPED], "error": error}
    return render(request, "classroom/find.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
def lobby(request: HttpRequest, room_id: str) -> HttpResponse:
    """The QR code leads here. The room's long id cannot be guessed, so nothing slows it."""
    room, error = room_or_refusal(room_id), None
    if request.method == "POST":
        try:
            _take_seat(request, room)
        except Refusal as refusal:
            error = str(refusal)
        else:
            return redirect(room)
    student = own_seat(request, room)
    if student and not student.is_gone and not (error or "restore" in request.GET):
        context = {"room": room, "folders": [teaching.folder for teaching in all_teachings()]}
        return render(request, "classroom/lobby.html", context)
    offered = room.students.filter(standing__in=[Standing.LISTED, Standing.FREED])
    context = {
        "room": room,
        "student": student,
        "offered": sorted(offered, key=lambda each: each.name.casefold()),
        "error": error,
        "name": request.POST.get("name", ""),
        "personal": request.POST.get("personal", request.GET.get("restore", "")),
        "restoring": "personal" in request.POST or "restore" in request.GET,
        "max_name": MAX_NAME,
    }
    return render(request, "classroom/join.html", context, status=400 if error else 200)


def _take_seat(request: HttpRequest, room: Room) -> None:
    visitor, posted = visitor_id(request), request.POST
    if "personal" in posted:
        code = read_code(posted["personal"][:_MAX_TYPED])
        if not try_code(request, room.students.filter(code=code).first) or not change_room(
            room.id, lambda snapshot: seats.restore(snapshot, visitor, code)
        ):
            raise Refusal(
                "invalid", _("No seat in this room has that code. The host can look it up.")
            )
        return
    admit_arrival(room)
    if (picked := posted.get("student", "")[:18]).isdecimal():
        change_room(room.id, lambda snapshot: seats.pick(snapshot, visitor, int(picked)))
    else:
        name = "" if "generate" in posted else posted.get("name", "")
        before = own_seat(request, room)
        change_room(room.id, in_this_language(lambda snapshot: seats.join(snapshot, visitor, name)))
        if before and before.is_gone and before.name != name:
            messages.info(request, _("You have your earlier seat back, as %s.") % before.name)
