"""The address under which phones find this server, and the button that lets them join."""

from typing import Literal, Protocol
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.core import InputError
from playground.classroom.models import LESSON, Room
from playground.classroom.views.access import hosted_room
from playground.common.errors import Refusal
from playground.common.network import LAN_IN_SCOPE, is_loopback, lan_addresses
from playground.visitors.hosting import is_private, may_host, remember_key
from playground.visitors.identity import visitor_id

Reach = Literal["", "private", "closed", "offline", "waiting", "arrived"]
"""A click opens a `private` site. A `closed` one must be started in another way."""


class Lan(Protocol):
    """What our own server puts into each request's scope; see server/lan.py."""

    port: int
    is_fixed: bool
    is_everywhere: bool
    has_guest: bool

    def open(self) -> None: ...


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def phones(request: HttpRequest, room_id: str) -> HttpResponse:
    room = hosted_room(request, room_id)
    if request.method == "POST":
        return _let_phones_join(request, room)
    state = reach(request)
    response = JsonResponse({"state": state, "origins": origins(request)})
    return _remember_room(response, room) if state in ("waiting", "arrived") else response


def interrupted_room(request: HttpRequest) -> Room | None:
    """The room that phones could reach a short while ago, if a restart has shut them out."""
    if not ((room_id := request.COOKIES.get(_cookie_name())) and _openable_lan(request)):
        return None
    return Room.objects.filter(id=room_id, hosts=visitor_id(request)).first()


def _let_phones_join(request: HttpRequest, room: Room) -> HttpResponse:
    console = reverse("classroom:console", args=[room.id])
    if not (lan := _openable_lan(request)):
        if reach(request) in ("offline", "waiting", "arrived") and may_host(request):
            return redirect(console)  # Another tab was quicker.
        raise Refusal("forbidden", "This server’s network cannot be changed from a page.")
    try:
        lan.open()
    except InputError:
        sentence = _(
            "Another program uses port %d on this computer’s network, so phones cannot join yet. "
            "Close that program and try again."
        )
        messages.error(request, sentence % lan.port)
        return redirect(console)
    return remember_key(request, _remember_room(redirect(f"{console}#opened"), room))


def _remember_room(response: HttpResponse, room: Room) -> HttpResponse:
    response.set_cookie(_cookie_name(), room.id, LESSON, httponly=True, samesite="Lax")
    return response


def _cookie_name() -> str:
    return f"lesson-{settings.VISITOR_COOKIE_NAME}"


def _lan_of(request: HttpRequest) -> Lan | None:
    """None under another ASGI server than ours."""
    lan: Lan | None = getattr(request, "scope", {}).get(LAN_IN_SCOPE)
    return lan


def origins(request: HttpRequest) -> list[str]:
    """The likeliest first. The host's own browser often uses one that no phone can reach."""
    return _lan_origins(request) or [_own_origin(request)]


def is_local(origin: str) -> bool:
    return is_loopback(urlsplit(origin).hostname or "")


def _openable_lan(request: HttpRequest) -> Lan | None:
    """If the host may let phones join. Of several processes, that would open only one."""
    lan = _lan_of(request)
    return lan if lan and is_private(request) and not (lan.is_fixed or settings.REDIS_URL) else None


def reach(request: HttpRequest) -> Reach:
    """How far phones get, if the host's browser uses an address that they cannot."""
    if not is_local(_own_origin(request)):
        return ""
    if _openable_lan(request):
        return "private"
    lan, offered = _lan_of(request), _lan_origins(request)
    if not (lan and lan.is_everywhere):
        return "" if offered else "closed"
    return "offline" if not offered else "arrived" if lan.has_guest else "waiting"


def _own_origin(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def _lan_origins(request: HttpRequest) -> list[str]:
    own, lan = _own_origin(request), _lan_of(request)
    if not (settings.LAN and is_local(own)) or (lan and not lan.is_everywhere):
        return []
    port = urlsplit(own).port
    return [f"http://{address}{f':{port}' if port else ''}" for address in lan_addresses()]


def qr_image(url: str) -> str:
    """As a data address. Scanners need dark on light, whatever the theme."""
    return segno.make(url, micro=False).svg_data_uri(border=3, light="#fff", omitsize=True)
