"""Brings each socket, and each request that changes a room, to the owner of its domain."""

import asyncio
import contextlib
import time
from collections.abc import Callable

from django.conf import settings
from django.db import DatabaseError

from playground.cluster import leases
from playground.cluster.leases import Lease, OwnedElsewhere
from playground.cluster.store import LEASE_SECONDS
from playground.cluster.tunnels import Event, Receive, Send, Tunnels, Unanswered
from playground.common.guard import Application, Scope

WANTED_DOMAIN = "playground.wanted_domain"
"""A view's middleware sets this in the scope, to have the request run again by the owner."""

_PATIENCE_SECONDS = LEASE_SECONDS + 3
_RETRY_SECONDS = 0.2
_RECONNECT = {"type": "websocket.close", "code": 4012}


def routed(application: Application, domain_of: Callable[[str], str | None]) -> Application:
    """`domain_of` takes a socket's path, and may query the database."""
    return _Router(application, domain_of) if settings.DATABASE_URL else application


class _Router:
    def __init__(self, application: Application, domain_of: Callable[[str], str | None]) -> None:
        self._application, self._domain_of = application, domain_of
        self._tunnels = Tunnels(self._serve)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if settings.REDIS_URL:
            self._tunnels.start()  # Daphne tells of no start, and this needs its loop.
        await (self._socket if scope["type"] == "websocket" else self._request)(
            scope, receive, send
        )

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        client = _Client(send)
        with contextlib.suppress(DatabaseError):  # The page tries again.
            if domain := await leases.look_up(self._domain_of, scope["path"]):
                await self._at_owner(domain, scope, receive, client.send)
            else:
                await self._application(scope, receive, client.send)
        await client.send(_RECONNECT)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Most requests need no owner, so each is first tried here."""
        received: list[Event] = []
        refusal: list[Event] = []

        async def record() -> Event:
            received.append(await receive())
            return received[-1]

        async def answer(event: Event) -> None:
            if WANTED_DOMAIN in scope:
                refusal.append(event)
            else:
                await send(event)

        async def replay() -> Event:
            return received.pop(0) if received else await receive()

        async def keep(event: Event) -> None:
            response.append(event)

        await self._application(scope, record, answer)
        if domain := scope.pop(WANTED_DOMAIN, None):
            response: list[Event] = []
            with contextlib.suppress(DatabaseError):
                await self._at_owner(domain, scope, replay, keep)
            for event in response if _is_whole(response) else refusal:
                await send(event)

    async def _at_owner(self, domain: str, scope: Scope, receive: Receive, send: Send) -> None:
        """Waits for a dead owner's lease to run out. Does nothing if no owner can be reached."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                lease = await leases.claim(domain)
            except OwnedElsewhere as owned:
                if owned.node and settings.REDIS_URL:
                    with contextlib.suppress(Unanswered):
                        await self._tunnels.relay(owned.node, domain, scope, receive, send)
                        return
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                await self._serve(lease, scope, receive, send)
                return

    async def _serve(self, lease: Lease, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_as_owner(event: Event) -> None:
            if not lease.lost.is_set():
                await send(event)

        async def close_once_lost() -> None:
            await lease.lost.wait()
            await send(_RECONNECT)

        with lease.in_use(), contextlib.ExitStack() as stack:
            if scope["type"] == "websocket":
                stack.callback(asyncio.create_task(close_once_lost()).cancel)
                await self._application(scope, receive, send_as_owner)
            else:
                await self._application(scope, receive, send)


class _Client:
    """Daphne takes it badly if a socket is closed twice."""

    def __init__(self, send: Send) -> None:
        self._send, self._is_closed = send, False

    async def send(self, event: Event) -> None:
        if not self._is_closed:
            self._is_closed = event["type"] == "websocket.close"
            await self._send(event)


def _is_whole(response: list[Event]) -> bool:
    return len(response) > 1 and not response[-1].get("more_body")
