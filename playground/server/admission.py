"""Keeps two sockets for each visitor who is here, and refuses newcomers once none are left."""

import asyncio
import functools
import json
import time
from collections import Counter
from typing import Any

from django.http import parse_cookie
from django.urls import reverse
from django.utils.translation import gettext as _

from playground.common.guard import Application, Scope, header
from playground.server.capacity import SOCKETS_OF_A_STUDENT, Capacity
from playground.server.turning_away import refusal, speaking
from playground.visitors.hosting import has_key_cookie
from playground.visitors.identity import visitor_in_cookies

_KEEP_PLACE_SECONDS = 30
_RETRY_SECONDS = b"10"


class Places:
    """Counts sockets by visitor. A program without a cookie is the visitor None."""

    def __init__(self, capacity: Capacity) -> None:
        self._capacity = capacity
        self._sockets: Counter[str | None] = Counter()
        self._left: dict[str, float] = {}  # Between two pages a visitor has no socket.
        self._open = self._taken = 0

    def admits(self, visitor: str | None, *, is_host: bool) -> bool:
        """Whether one more socket would be let in."""
        self._free_places()
        needed = self._needed(visitor)
        is_here = self._is_here(visitor)
        if self._open >= self._capacity.sockets:
            return False
        if is_host or (is_here and not needed):
            return True
        most = self._capacity.sockets if is_here else self._capacity.sockets_for_newcomers
        return self._taken + needed <= most

    def has_place_for(self, visitor: str | None) -> bool:
        """Whether they may load a page. A newcomer gets their cookie only with the first."""
        return self.admits(visitor or "newcomer", is_host=False) or self._is_here(visitor)

    def _is_here(self, visitor: str | None) -> bool:
        return visitor is not None and visitor in self._sockets

    def enter(self, visitor: str | None) -> None:
        self._taken += self._needed(visitor)
        self._open += 1
        self._sockets[visitor] += 1
        self._left.pop(visitor or "", None)

    def leave(self, visitor: str | None) -> None:
        self._open -= 1
        self._sockets[visitor] -= 1
        self._taken -= self._needed(visitor)
        if visitor and not self._sockets[visitor]:
            self._left[visitor] = time.monotonic()

    def _needed(self, visitor: str | None) -> int:
        """How many more places their next socket takes."""
        if visitor is None:
            return 1
        if visitor not in self._sockets:
            return SOCKETS_OF_A_STUDENT
        return int(self._sockets[visitor] >= SOCKETS_OF_A_STUDENT)

    def _free_places(self) -> None:
        before = time.monotonic() - _KEEP_PLACE_SECONDS
        while self._left and self._left[visitor := next(iter(self._left))] <= before:
            del self._left[visitor], self._sockets[visitor]
            self._taken -= SOCKETS_OF_A_STUDENT


def admitting(application: Application, capacity: Capacity) -> Application:
    places, turns = Places(capacity), asyncio.Semaphore(capacity.requests)

    async def admit_request(scope: Scope, receive: Any, send: Any) -> None:
        if "text/html" in header(scope, "accept") and scope["path"] != reverse("host-key"):
            visitor, is_host = _who(scope)
            if not (is_host or places.has_place_for(visitor)):
                await _refuse_page(scope, send)
                return
        async with turns:
            await application(scope, receive, send)

    async def admit_socket(scope: Scope, receive: Any, send: Any) -> None:
        visitor, is_host = _who(scope)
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


def _who(scope: Scope) -> tuple[str | None, bool]:
    cookies = header(scope, "cookie")
    return visitor_in_cookies(cookies), has_key_cookie(parse_cookie(cookies))


async def _refuse_page(scope: Scope, send: Any) -> None:
    with speaking(functools.partial(header, scope)):
        reason = _(
            "This computer cannot take any more devices. Tell your teacher, or play with a "
            "neighbour. This page tries again by itself."
        )
        headers, body = refusal("text/html", "busy", _("The server is full"), reason)
    headers += [(b"refresh", _RETRY_SECONDS), (b"retry-after", _RETRY_SECONDS)]
    await send({"type": "http.response.start", "status": 503, "headers": headers})
    await send({"type": "http.response.body", "body": body})


async def _refuse_socket(scope: Scope, receive: Any, send: Any) -> None:
    """A page cannot read why a handshake failed, so the reason comes as a message."""
    with speaking(functools.partial(header, scope)):
        reason = _("The server is full: it cannot take any more devices.")
    await receive()
    await send({"type": "websocket.accept"})
    error = {"type": "error", "code": "busy", "message": reason}
    await send({"type": "websocket.send", "text": json.dumps(error)})
    await send({"type": "websocket.close"})
