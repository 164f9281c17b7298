"""Reserves two sockets for each connected visitor, and refuses newcomers once none are left."""

import asyncio
import functools
import time
from collections import Counter
from typing import Any

from django.http import parse_cookie
from django.urls import reverse

from playground.common.guard import Application, Scope, header
from playground.server.capacity import SOCKETS_OF_A_STUDENT, Capacity
from playground.server.refusals import server_full_message, server_full_page
from playground.visitors.hosting import has_key_cookie
from playground.visitors.identity import visitor_in_cookies

_KEEP_PLACE_SECONDS = 30


class Places:
    """Counts sockets by visitor. A program without a cookie is the visitor None."""

    def __init__(self, capacity: Capacity) -> None:
        self._capacity = capacity
        self._sockets: Counter[str | None] = Counter()
        self._left_at: dict[str, float] = {}  # Between two pages a visitor has no socket.
        self._open = self._reserved = 0

    def admits(self, visitor: str | None, *, is_host: bool) -> bool:
        """Whether one more socket would be let in."""
        self._free_places()
        needed = self._needed(visitor)
        is_present = self._is_present(visitor)
        if self._open >= self._capacity.sockets:
            return False
        if is_host or (is_present and not needed):
            return True
        most = self._capacity.sockets if is_present else self._capacity.sockets_for_newcomers
        return self._reserved + needed <= most

    def has_place_for(self, visitor: str | None) -> bool:
        """Whether they may load a page. A newcomer gets their cookie only with the first."""
        return self.admits(visitor or "newcomer", is_host=False) or self._is_present(visitor)

    def _is_present(self, visitor: str | None) -> bool:
        return visitor is not None and visitor in self._sockets

    def enter(self, visitor: str | None) -> None:
        self._reserved += self._needed(visitor)
        self._open += 1
        self._sockets[visitor] += 1
        self._left_at.pop(visitor or "", None)

    def leave(self, visitor: str | None) -> None:
        self._open -= 1
        self._sockets[visitor] -= 1
        self._reserved -= self._needed(visitor)
        if visitor and not self._sockets[visitor]:
            self._left_at[visitor] = time.monotonic()

    def _needed(self, visitor: str | None) -> int:
        """How many more places their next socket takes."""
        if visitor is None:
            return 1
        if visitor not in self._sockets:
            return SOCKETS_OF_A_STUDENT
        return int(self._sockets[visitor] >= SOCKETS_OF_A_STUDENT)

    def _free_places(self) -> None:
        """Of visitors whose last socket closed a while ago."""
        before = time.monotonic() - _KEEP_PLACE_SECONDS
        while self._left_at and self._left_at[visitor := next(iter(self._left_at))] <= before:
            del self._left_at[visitor], self._sockets[visitor]
            self._reserved -= SOCKETS_OF_A_STUDENT


def admitting(application: Application, capacity: Capacity) -> Application:
    """Wraps `application`, so that it gets no more requests and sockets than it can hold."""
    places, requests = Places(capacity), asyncio.Semaphore(capacity.requests)

    async def admit_request(scope: Scope, receive: Any, send: Any) -> None:
        if "text/html" in header(scope, "accept") and scope["path"] != reverse("host-key"):
            visitor, is_host = _visitor_and_host(scope)
            if not (is_host or places.has_place_for(visitor)):
                await _refuse_page(scope, send)
                return
        async with requests:
            await application(scope, receive, send)

    async def admit_socket(scope: Scope, receive: Any, send: Any) -> None:
        visitor, is_host = _visitor_and_host(scope)
        if not places.admits(visitor, is_host=is_host):
            await _refuse_socket(scope, receive, send)
            return
        places.enter(visitor)
        try:
            await application(scope, receive, send)
        finally:
            places.leave(visitor)

    async def admit(scope: Scope, receive: Any, send: Any) -> None:
        await (admit_socket if scope["type"] == "websocket" else admit_request)(
            scope, receive, send
        )

    return admit


def _visitor_and_host(scope: Scope) -> tuple[str | None, bool]:
    cookies = header(scope, "cookie")
    return visitor_in_cookies(cookies), has_key_cookie(parse_cookie(cookies))


async def _refuse_page(scope: Scope, send: Any) -> None:
    headers, body = server_full_page(functools.partial(header, scope))
    await send({"type": "http.response.start", "status": 503, "headers": headers})
    await send({"type": "http.response.body", "body": body})


async def _refuse_socket(scope: Scope, receive: Any, send: Any) -> None:
    """A page cannot read why a handshake failed, so the reason comes as a message."""
    await receive()
    await send({"type": "websocket.accept"})
    error = server_full_message(functools.partial(header, scope))
    await send({"type": "websocket.send", "text": error})
    await send({"type": "websocket.close"})
