"""Refuses requests for foreign host names, and sockets opened by other sites' pages."""

from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from playground.common.network import is_address

Scope = dict[str, Any]
Application = Callable[[Scope, Any, Any], Awaitable[None]]

_UNKNOWN_HOST = (
    b"Playground does not answer to this host name. Start it with --lan and use the address "
    b"that it prints, or add the name to PLAYGROUND_HOSTS.\n"
)


def guarded(application: Application) -> Application:
    async def guard(scope: Scope, receive: Any, send: Any) -> None:
        host = header(scope, "host").lower()
        if scope["type"] == "websocket":
            if not (_has_our_origin(scope, host) and _is_ours(host)):
                await send({"type": "websocket.close"})
                return
        elif not _is_ours(host):
            headers = [(b"content-type", b"text/plain; charset=utf-8")]
            await send({"type": "http.response.start", "status": 400, "headers": headers})
            await send({"type": "http.response.body", "body": _UNKNOWN_HOST})
            return
        await application(scope, receive, send)

    return guard


def header(scope: Scope, name: str) -> str:
    value: bytes = dict(scope["headers"]).get(name.encode(), b"")
    return value.decode("latin-1")


def _has_our_origin(scope: Scope, host: str) -> bool:
    origin = header(scope, "origin").lower()
    # Browsers always name one. A bot's socket is opened by its token, and never by a cookie.
    is_program = not origin and scope["path"].startswith("/ws/bots/")
    return is_program or origin in (f"http://{host}", f"https://{host}")


def _is_ours(host: str) -> bool:
    # DNS rebinding needs a name, so on a LAN every literal address is safe to admit.
    domain, _ = split_domain_port(host)
    return validate_host(domain, settings.HOST_NAMES) or (settings.LAN and is_address(domain))
