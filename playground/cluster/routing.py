"""Tells nginx which process owns a domain, so that it takes a connection straight there.

nginx asks any process. One that is not the owner answers with `X-Accel-Redirect` and the owner's
address, and nginx sends the whole request there. Daphne cannot refuse a WebSocket with such
headers, so nginx begins each socket with a plain request, the *lookup*. See deploy/nginx.conf.
"""

import asyncio
import contextlib
import json
import logging
import time
from collections.abc import Callable
from typing import Any

from asgiref.sync import async_to_sync
from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from playground.cluster import leases
from playground.cluster.leases import Lease, OwnedElsewhere
from playground.cluster.store import LEASE_SECONDS
from playground.common.errors import Refusal
from playground.common.guard import Application, Scope, header
from playground.common.languages.choosing import language_for
from playground.common.languages.text import translated
from playground.common.rates import RateLimit

_log = logging.getLogger(__name__)

# Our nginx puts one of these into the Connection header. Proxies do not pass that header on, so
# a client cannot fake them to learn an address, whatever proxy is in front.
_LOOKUP, _FOLLOWS_REDIRECTS = "playground-lookup", "playground-routing"

_MISDIRECTED = 421
_PATIENCE_SECONDS = LEASE_SECONDS + 3
_RETRY_SECONDS = 0.2
_PROBE_SECONDS = 2
_RECONNECT = {"type": "websocket.close", "code": 4012}

_complaints = RateLimit(per_second=1 / 60, burst=1)
_probes: dict[str, asyncio.Task[bool]] = {}

DomainOf = Callable[[str], str | None]
"""Takes a socket's path, and may query the database."""


def routed(application: Application, domain_of: DomainOf) -> Application:
    """Answers nginx's lookups, and serves each socket under the lease of its domain."""
    if not settings.DATABASE_URL:
        return application

    async def route(scope: Scope, receive: Any, send: Any) -> None:
        options = header(scope, "connection")
        if _LOOKUP in options or _FOLLOWS_REDIRECTS in options or not leases.process.address:
            host, port = scope["server"]
            leases.process.address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        if scope["type"] == "websocket":
            await _serve_socket(application, domain_of, scope, receive, send)
        elif _LOOKUP in options:
            await _answer_lookup(domain_of, scope, send)
        else:
            await application(scope, receive, send)

    return route


def redirect_to_owner(request: HttpRequest, domain: str) -> HttpResponse | None:
    """None if this process owns the domain. Raises Refusal or DatabaseError."""
    connection.close()  # Back to the pool, since a whole class may be waiting here.
    try:
        async_to_sync(_claim_patiently)(domain)
    except TimeoutError:
        raise Refusal("busy") from None
    except OwnedElsewhere as owner:
        if _FOLLOWS_REDIRECTS not in request.headers.get("Connection", ""):
            raise _outdated_proxy() from None
        response = HttpResponse(status=_MISDIRECTED, headers=_redirect_headers(owner.address))
        del response["Content-Type"]  # nginx would keep it for the owner's answer.
        return response
    return None


async def _answer_lookup(domain_of: DomainOf, scope: Scope, send: Any) -> None:
    """Without an owner that answers, the socket is to come here, and wait for the lease.

    The lookup itself never waits, so that nginx can tell a frozen process by its silence.
    """
    address = leases.process.address
    try:
        if domain := await leases.look_up(domain_of, scope["path"]):
            await _try_claim(domain)
    except OwnedElsewhere as owner:
        address = owner.address
    except DatabaseError:
        pass  # The socket will meet that too.
    headers = [(name.encode(), text.encode()) for name, text in _redirect_headers(address).items()]
    await send({"type": "http.response.start", "status": _MISDIRECTED, "headers": headers})
    await send({"type": "http.response.body"})


def _redirect_headers(address: str) -> dict[str, str]:
    return {"X-Accel-Redirect": "@owner", "Playground-Owner": address}


async def _serve_socket(
    application: Application, domain_of: DomainOf, scope: Scope, receive: Any, send: Any
) -> None:
    try:
        domain = await leases.look_up(domain_of, scope["path"])
        lease = await _claim_patiently(domain) if domain else None
    except OwnedElsewhere:
        # Behind our nginx, the owner has changed since the lookup.
        if _FOLLOWS_REDIRECTS not in header(scope, "connection"):
            await _explain_outdated_proxy(scope, send)
    except (DatabaseError, TimeoutError):
        pass  # The page tries again.
    else:
        if lease:
            await _serve_under(lease, application, scope, receive, send)
        else:
            await application(scope, receive, send)
    await send(_RECONNECT)  # Daphne ignores it if the socket is closed.


async def _serve_under(
    lease: Lease, application: Application, scope: Scope, receive: Any, send: Any
) -> None:
    async def send_as_owner(event: dict[str, Any]) -> None:
        if not lease.lost.is_set():
            await send(event)

    async def close_once_lost() -> None:
        await lease.lost.wait()
        await send(_RECONNECT)

    with lease.in_use(), contextlib.ExitStack() as stack:
        stack.callback(asyncio.create_task(close_once_lost()).cancel)
        await application(scope, receive, send_as_owner)


async def _claim_patiently(domain: str) -> Lease:
    """Like `_try_claim`, but waits for a silent owner's lease to end, or raises TimeoutError."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while (lease := await _try_claim(domain)) is None:
        if time.monotonic() > deadline:
            if _complaints.allow():
                _log.error(
                    "Another server renews its lease, but does not answer at its address. "
                    "Servers must reach each other: see More machines in docs/deployment.md"
                )
            raise TimeoutError
        await asyncio.sleep(_RETRY_SECONDS)
    return lease


async def _try_claim(domain: str) -> Lease | None:
    """None if the owner is dead, frozen or stopping. Raises OwnedElsewhere or DatabaseError."""
    try:
        return await leases.claim(domain)
    except OwnedElsewhere as owner:
        # Another process with our address is the one that ran here before a restart.
        if owner.address not in ("", leases.process.address) and await _answers(owner.address):
            raise
        return None


async def _answers(address: str) -> bool:
    """nginx could not repeat a POST that it had sent to a dead owner, so we try that first."""
    if address not in _probes:  # A class that arrives together shares one probe.
        _probes[address] = asyncio.create_task(_probe(address))
        _probes[address].add_done_callback(lambda _task: _probes.pop(address))
    return await asyncio.shield(_probes[address])


async def _probe(address: str) -> bool:
    host, _colon, port = address.rpartition(":")
    try:
        async with asyncio.timeout(_PROBE_SECONDS):
            reader, writer = await asyncio.open_connection(host.strip("[]"), port)
            with contextlib.closing(writer):
                # Any answer will do, and the cheapest is the refusal of a request without a host.
                writer.write(b"HEAD / HTTP/1.0\r\n\r\n")
                return bool(await reader.read())
    except OSError:
        return False


def _outdated_proxy() -> Refusal:
    if _complaints.allow():
        _log.error(
            "The proxy has sent a connection to a server that does not own its room or game, and "
            "cannot be told where to go. Install this release's deploy/nginx.conf, or run one "
            "server alone: see Upgrade in docs/deployment.md"
        )
    return Refusal(
        "busy",
        "The site’s proxy needs a new configuration. Nothing is lost, and trying again may work. "
        "Ask whoever runs the site to install the file deploy/nginx.conf of this release.",
    )


async def _explain_outdated_proxy(scope: Scope, send: Any) -> None:
    """A page cannot read why a handshake failed, so the reason comes as a message."""
    language = language_for(header(scope, "cookie"), header(scope, "accept-language"))
    with translation.override(language):
        error = {"type": "error", "code": "busy", "message": translated(_outdated_proxy())}
    await send({"type": "websocket.accept"})
    await send({"type": "websocket.send", "text": json.dumps(error)})
