"""Believes what our own proxy says about a request, and nobody else."""

import functools
import ipaddress
import logging
from typing import Any

from django.conf import settings

from playground.common.guard import Application, Scope

_Address = ipaddress.IPv4Address | ipaddress.IPv6Address

_log = logging.getLogger(__name__)


def behind_proxy(application: Application) -> Application:
    """Gives each request the client's address and scheme, and the site's public name."""
    if not settings.PUBLIC_URL:
        return application

    async def unwrap(scope: Scope, receive: Any, send: Any) -> None:
        await application(_as_sent(scope), receive, send)

    return unwrap


def _as_sent(scope: Scope) -> Scope:
    hops, schemes = _listed(scope, b"x-forwarded-for"), _listed(scope, b"x-forwarded-proto")
    if not (hops or schemes):
        return scope
    client = _address((scope.get("client") or [""])[0])
    if client is None or not _is_trusted(client):
        _warn_once()
        return scope
    # Each proxy appends its own peer. Whatever stands further left, the client may have written.
    while hops and _is_trusted(client) and (before := _address(hops.pop())):
        client = before
    scheme = "ws" if scope["type"] == "websocket" else "http"
    headers = [(name, value) for name, value in scope["headers"] if name != b"host"]
    return scope | {
        "client": [str(client), 0],
        "scheme": f"{scheme}s" if schemes[-1:] == ["https"] else scheme,
        "headers": [*headers, (b"host", settings.PUBLIC_URL.partition("://")[2].encode())],
    }


def _listed(scope: Scope, header: bytes) -> list[str]:
    values = b",".join(value for name, value in scope["headers"] if name == header)
    return values.decode("latin-1").replace(",", " ").split()


def _address(text: str) -> _Address | None:
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_trusted(address: _Address) -> bool:
    return any(address in network for network in settings.TRUSTED_PROXIES)


@functools.cache
def _warn_once() -> None:
    _log.warning("Ignoring X-Forwarded headers from an address that PLAYGROUND_PROXIES lacks")
