"""Runs a socket or a request in the process that owns its domain, and passes its messages on.

The *front* has the browser's connection. The *owner* runs the application, which cannot tell.
"""

import asyncio
import contextlib
import contextvars
import itertools
import logging
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from playground.cluster import leases
from playground.cluster.link import Letter, Link
from playground.common.guard import Scope

_log = logging.getLogger(__name__)

Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]
Serve = Callable[[leases.Lease, Scope, Receive, Send], Awaitable[None]]

CUT_OFF = "playground.cut_off"
"""Marks a disconnect that is the site's own fault. A client could forge a close code."""

_ANSWER_SECONDS = 1
_WIND_UP_SECONDS = 10
_MAX_WAITING_EVENTS = 2500
_SCOPE = ("type", "method", "scheme", "path", "query_string", "headers", "client", "server")


class _Kind(IntEnum):
    OPEN = 0  # To the owner: number, domain, scope
    EVENT = 1  # To the owner: number, event
    HANG_UP = 2  # To the owner: number
    OPENED = 3  # To the front: number
    REPLY = 4  # To the front: numbers, event
    ENDED = 5  # To the front: number


class Unanswered(Exception):
    """Nothing has been passed on, so another attempt is safe."""


@dataclass
class _Front:
    node: str
    is_open: asyncio.Future[bool] = field(default_factory=asyncio.Future)
    replies: asyncio.Queue[Event | None] = field(default_factory=asyncio.Queue)


@dataclass
class _Guest:
    farewell: Event
    events: asyncio.Queue[Event] = field(default_factory=asyncio.Queue)
    task: asyncio.Task[None] | None = None
    has_begun: bool = False


class Tunnels:
    def __init__(self, serve: Serve) -> None:
        self._serve, self.link = serve, Link(self)
        self._numbers = itertools.count()
        self._fronts: dict[int, _Front] = {}
        self._guests: dict[tuple[str, int], _Guest] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self) -> None:
        if not self._tasks:
            self._spawn(self.link.run())

    async def relay(
        self, node: str, domain: str, scope: Scope, receive: Receive, send: Send
    ) -> None:
        """Returns once either side has ended, or a message may be lost. Raises Unanswered."""
        number = next(self._numbers)
        front = self._fronts[number] = _Front(node)
        carried = {name: scope[name] for name in _SCOPE if name in scope}
        self.link.outbox(node).append([_Kind.OPEN, number, domain, carried])
        with contextlib.ExitStack() as stack:
            stack.callback(self._hang_up, number)
            await asyncio.wait([front.is_open], timeout=_ANSWER_SECONDS)
            if not (front.is_open.done() and front.is_open.result()):
                raise Unanswered
            stack.callback(asyncio.create_task(self._pass_on(number, front, receive)).cancel)
            while event := await front.replies.get():
                await send(event)

    def peers(self) -> Collection[str]:
        return {front.node for front in self._fronts.values()} | {key[0] for key in self._guests}

    def cut_off(self, node: str) -> None:
        for number, front in list(self._fronts.items()):
            if front.node == node:
                self._hang_up(number)
        for key in [key for key in self._guests if key[0] == node]:
            self._guests[key].farewell[CUT_OFF] = True
            self._see_off(*key)

    def take(self, node: str, letter: Letter) -> None:
        match letter:
            case [_Kind.REPLY, numbers, event]:
                for number in numbers:
                    if front := self._fronts.get(number):
                        front.replies.put_nowait(event)
            case [_Kind.EVENT, number, event]:
                self._deliver(node, number, event)
            case [_Kind.OPEN, number, domain, scope]:
                self._welcome(node, number, domain, scope)
            case [_Kind.OPENED, number] if number in self._fronts:
                self._fronts[number].is_open.set_result(True)
            case [_Kind.ENDED, number]:
                self._hang_up(number)
            case [_Kind.HANG_UP, number]:
                self._see_off(node, number)

    async def _pass_on(self, number: int, front: _Front, receive: Receive) -> None:
        while not (event := await receive())["type"].endswith(".disconnect"):
            self.link.outbox(front.node).append([_Kind.EVENT, number, event])
        self._hang_up(number)

    def _hang_up(self, number: int) -> None:
        if front := self._fronts.pop(number, None):
            self.link.outbox(front.node).append([_Kind.HANG_UP, number])
            front.replies.put_nowait(None)
            if not front.is_open.done():
                front.is_open.set_result(False)

    def _welcome(self, node: str, number: int, domain: str, scope: Scope) -> None:
        if (lease := leases.held(domain)) is None:
            self.link.outbox(node).append([_Kind.ENDED, number])
            return
        guest = self._guests[node, number] = _Guest(
            {"type": f"{scope['type']}.disconnect", "code": 1006}
        )

        async def send(event: Event) -> None:
            if (node, number) in self._guests:
                _add_reply(self.link.outbox(node), number, event)

        async def serve() -> None:
            try:
                await self._serve(lease, scope, guest.events.get, send)
            except Exception:
                _log.exception("A connection from another process has failed")
            finally:
                self._see_off(node, number)

        self.link.outbox(node).append([_Kind.OPENED, number])
        guest.task = self._spawn(serve())

    def _deliver(self, node: str, number: int, event: Event) -> None:
        guest = self._guests.get((node, number))
        if guest is None:
            self.link.outbox(node).append([_Kind.ENDED, number])
        elif guest.events.qsize() < _MAX_WAITING_EVENTS:
            guest.has_begun = True
            guest.events.put_nowait(event)
        else:
            self._see_off(node, number)

    def _see_off(self, node: str, number: int) -> None:
        """As Daphne would: tell the application, and cancel it if it does not end."""
        if (guest := self._guests.pop((node, number), None)) and guest.task:
            self.link.outbox(node).append([_Kind.ENDED, number])
            if not guest.has_begun:
                guest.task.cancel()
                return
            guest.events.put_nowait(guest.farewell)
            timer = asyncio.get_running_loop().call_later(_WIND_UP_SECONDS, guest.task.cancel)
            guest.task.add_done_callback(lambda _task: timer.cancel())

    def _spawn(self, work: Any) -> asyncio.Task[None]:
        task: asyncio.Task[None] = asyncio.create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task


def _add_reply(outbox: list[Letter], number: int, event: Event) -> None:
    """A frame crosses once, however many of its viewers the other process has.

    Viewers come in turn, and each language has its frame, so a few letters back is far enough.
    """
    for letter in reversed(outbox[-4:] if event.get("text") else ()):
        if letter[0] is not _Kind.REPLY or number in letter[1]:
            break  # Joining an earlier letter would overtake this one.
        if letter[2].get("text") is event["text"]:
            letter[1].add(number)
            return
    outbox.append([_Kind.REPLY, {number}, event])
