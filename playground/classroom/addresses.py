"""The address under which students' devices find this server."""

from typing import Literal, Protocol
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest

from playground.common.network import LAN_IN_SCOPE, is_loopback, lan_addresses
from playground.visitors.hosting import is_private

Reach = Literal["", "private", "closed", "offline", "waiting", "arrived"]
"""A click opens a `private` site. A `closed` one must be started in another way."""


class Lan(Protocol):
    """What our own server puts into each request's scope; see server/lan.py."""

    port: int
    is_fixed: bool
    is_everywhere: bool
    has_guest: bool

    def open(self) -> None: ...


def lan_of(request: HttpRequest) -> Lan | None:
    """None under another ASGI server than ours."""
    lan: Lan | None = getattr(request, "scope", {}).get(LAN_IN_SCOPE)
    return lan


def origins(request: HttpRequest) -> list[str]:
    """The likeliest first. The host's own browser often uses one that no phone can reach."""
    return _lan_origins(request) or [_own_origin(request)]


def is_local(origin: str) -> bool:
    return is_loopback(urlsplit(origin).hostname or "")


def openable_lan(request: HttpRequest) -> Lan | None:
    """If the host may let phones join. Of several processes, that would open only one."""
    lan = lan_of(request)
    return lan if lan and is_private(request) and not (lan.is_fixed or settings.REDIS_URL) else None


def reach(request: HttpRequest) -> Reach:
    """How far phones get, if the host's browser uses an address that they cannot."""
    if not is_local(_own_origin(request)):
        return ""
    if openable_lan(request):
        return "private"
    lan, offered = lan_of(request), _lan_origins(request)
    if not (lan and lan.is_everywhere):
        return "" if offered else "closed"
    return "offline" if not offered else "arrived" if lan.has_guest else "waiting"


def _own_origin(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def _lan_origins(request: HttpRequest) -> list[str]:
    own, lan = _own_origin(request), lan_of(request)
    if not (settings.LAN and is_local(own)) or (lan and not lan.is_everywhere):
        return []
    port = urlsplit(own).port
    return [f"http://{address}{f':{port}' if port else ''}" for address in lan_addresses()]


def qr_image(url: str) -> str:
    """As a data address. Scanners need dark on light, whatever the theme."""
    return segno.make(url, micro=False).svg_data_uri(border=3, light="#fff", omitsize=True)
