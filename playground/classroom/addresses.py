"""The address under which students' devices find this server."""

import ipaddress
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest

from playground.site.network import is_address, lan_addresses


def origins(request: HttpRequest) -> list[str]:
    """The likeliest first. The host's own browser often uses one that no phone can reach."""
    own = f"{request.scheme}://{request.get_host()}"
    if not (settings.LAN and is_local(own)):
        return [own]
    port = urlsplit(own).port
    return [f"http://{address}{f':{port}' if port else ''}" for address in lan_addresses()] or [own]


def is_local(origin: str) -> bool:
    host = urlsplit(origin).hostname or ""
    return host == "localhost" or (is_address(host) and ipaddress.ip_address(host).is_loopback)


def qr_image(url: str) -> str:
    """As a data address. Scanners need dark on light, whatever the theme."""
    return segno.make(url, micro=False).svg_data_uri(border=3, light="#fff", omitsize=True)
