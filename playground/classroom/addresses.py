"""The address under which students' devices find this server."""

from typing import Literal
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest

from playground.site.hosting import is_private
from playground.site.lan import Lan, lan_of
from playground.site.network import is_loopback, lan_addresses

Reach = Literal["", "private", "closed", "offline", "waiting", "arrived"]
"""A click opens a `private` site. A `closed` one must be started in another way."""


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
