"""The host's pages: their rooms, the console and the wall, and the private link."""

import contextlib
from urllib.parse import urlencode

from django.contrib import messages
from django.core import signing
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from playground.classroom.activities import plans_of
from playground.classroom.formats import all_formats
from playground.classroom.formats.poll import take_position
from playground.classroom.models import MAX_TITLE, Room, SeatStatus
from playground.classroom.names import alphabetical
from playground.classroom.rooms import add_host, open_room, replace_hosts, transfer_host
from playground.classroom.service import change_room, in_room
from playground.classroom.session.room import RoomSession
from playground.classroom.views.access import hosted_room
from playground.classroom.views.phones import is_local, origins, qr_image
from playground.common.errors import Refusal
from playground.common.ids import grouped, new_id
from playground.live import access
from playground.live.descriptor import TurnDescriptor, get_descriptor
from playground.live.forms import StepsQuery
from playground.live.history import state_at
from playground.live.models import Game
from playground.live.store import read_log
from playground.visitors.hosting import accept_key, may_host, remember_key
from playground.visitors.identity import become, visitor_id


@require_http_methods(["GET", "HEAD", "POST"])
def rooms(request: HttpRequest) -> HttpResponse:
    visitor, error = visitor_id(request), None
    if request.method == "POST":
        if may_host(request):
            return redirect("classroom:console", open_room(visitor).id)
        if "key" in request.POST and not (error := accept_key(request, request.POST["key"])):
            return remember_key(request, redirect("classroom:console", open_room(visitor).id))
    seated = Count("students", filter=Q(students__status=SeatStatus.SEATED))
    context = {
        "rooms": Room.objects.filter(hosts=visitor).annotate(seated=seated).order_by("-created"),
        "needs_key": not may_host(request),
        "error": error,
    }
    status = 403 if request.method == "POST" else 200
    return render(request, "classroom/rooms.html", context, status=status)


@require_safe
def private_link(request: HttpRequest, token: str) -> HttpResponse:
    """The redirect takes the token out of the address bar, which may be on the projector."""
    if (room := Room.objects.filter(host_token=token).first()) is None:
        raise Refusal("unknown_room", "This link leads to no room. It may have been replaced.")
    visitor = visitor_id(request)
    change_room(room.id, lambda room_state: add_host(room_state, visitor))
    return redirect("classroom:console", room.id)


@require_POST
def replace_link(request: HttpRequest, room_id: str) -> HttpResponse:
    """A recovery code makes other browsers this visitor, so this one becomes a new visitor.

    The old one loses everything only once the new cookie has come back, in `finish_replacing`.
    """
    old, new = visitor_id(request), new_id()
    change_room(hosted_room(request, room_id).id, lambda room: replace_hosts(room, [old, new]))
    become(request, new)
    query = urlencode({"was": signing.dumps(old, salt=f"replace {new}")})
    return redirect(f"{reverse('classroom:finish_replacing', args=[room_id])}?{query}")


@require_safe
def finish_replacing(request: HttpRequest, room_id: str) -> HttpResponse:
    room, new = hosted_room(request, room_id), visitor_id(request)
    with contextlib.suppress(signing.BadSignature):
        old = signing.loads(request.GET.get("was", ""), salt=f"replace {new}")
        change_room(room.id, lambda room_state: transfer_host(room_state, old, new))
    return redirect("classroom:console", room_id)


@require_safe
def console(request: HttpRequest, room_id: str, *, wall_only: bool = False) -> HttpResponse:
    room, offered = hosted_room(request, room_id), origins(request)
    origin = asked if (asked := request.GET.get("at", "")) in offered else offered[0]
    private = origin + reverse("classroom:private_link", args=[room.host_token])
    context = {
        "room": room,
        "wall_only": wall_only,
        "origin": origin,
        "address": origin.removeprefix("http://") + "/join",
        "origins": offered,
        "qr": qr_image(origin + room.get_absolute_url()),
        "private_link": private,
        "private_qr": qr_image(private),
        "formats": all_formats(),
        "plans": plans_of(visitor_id(request)),
        "asking": [each.name for each in all_formats() if each.asks_first],
        "max_title": MAX_TITLE,
    }
    return render(request, "classroom/console.html", context)


@require_safe
def cards(request: HttpRequest, room_id: str) -> HttpResponse:
    room = hosted_room(request, room_id)
    origin = origins(request)[0]
    link = f"{origin}{room.get_absolute_url()}?restore="
    listed = [
        {
            "name": (room.generates_names and student.listed_name) or student.name,
            "code": grouped(student.code),
            "qr": qr_image(link + student.code),
        }
        for student in room.students.all()
        if student.is_enrolled
    ]
    listed.sort(key=lambda card: alphabetical(card["name"]))
    address = None if is_local(origin) else origin.removeprefix("http://") + "/join"
    context = {"room": room, "cards": listed, "address": address}
    return render(request, "classroom/cards.html", context)


@require_POST
def take(request: HttpRequest, room_id: str, game_id: str) -> HttpResponse:
    """Keeps the position after `start` steps of any game that the host may see."""
    room, game = hosted_room(request, room_id), get_object_or_404(Game, id=game_id)
    access.check_watching(game, visitor_id(request))
    query = StepsQuery(request.POST)
    if not (query.is_valid() and isinstance(get_descriptor(game.kind), TurnDescriptor)):
        raise Refusal("invalid", "Nobody has a choice to make at this moment.")
    seq = min(query.cleaned_data["start"] or 0, game.seq)
    state, log = state_at(game, seq), read_log(game, 0, seq)
    change_room(room.id, lambda loaded: take_position(loaded.model, game.kind, state, log))
    plan = reverse("classroom:plan", args=[room.id, "poll", game.kind]) + "?set=taken"
    return JsonResponse({"plan": plan})


@require_POST
def delete(request: HttpRequest, room_id: str) -> HttpResponse:
    in_room(hosted_room(request, room_id).id, RoomSession.delete)
    messages.info(request, _("The room is deleted, with its students’ names, games and results."))
    return redirect("classroom:rooms")
