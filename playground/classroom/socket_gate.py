"""Keeps restricted students off sockets, including those that were open before the restriction."""

import asyncio
import contextlib
import contextvars
import logging
from collections.abc import Callable
from dataclasses import dataclass, field

from django.db import Error

from playground.classroom.restrictions import Restriction, restrictions_by_visitor, restrictions_of
from playground.common.errors import Refusal
from playground.realtime.database import in_database_thread
from playground.realtime.sockets import Socket

_log = logging.getLogger(__name__)

# An activity may start in another server process, which only the database tells.
_LOOK_SECONDS = 1


@dataclass
class _Admitted:
    visitor: str
    allows: Callable[[Restriction], bool]
    checked: list[Restriction] = field(default_factory=list)

    def check(self, restrictions: list[Restriction]) -> None:
        """Raises Refusal. This may query the database."""
        for restriction in restrictions:
            if not self.allows(restriction):
                raise restriction.refusal()
        self.checked = restrictions


class SocketGate:
    def __init__(self) -> None:
        self._admitted: dict[Socket, _Admitted] = {}
        self._watching: asyncio.Task[None] | None = None

    async def admit(
        self, socket: Socket, visitor: str, allows: Callable[[Restriction], bool]
    ) -> None:
        """Raises Refusal. The socket is closed as soon as `allows` refuses a later restriction."""
        own = self._admitted[socket] = _Admitted(visitor, allows)
        socket.on_close(lambda _viewer: self._forget(socket))
        if self._watching is None or self._watching.done():
            # It outlasts this socket, so it must not hold the socket's lease.
            self._watching = asyncio.create_task(self._watch(), context=contextvars.Context())
        await in_database_thread(lambda: own.check(restrictions_of(visitor)))

    async def check_all(self) -> None:
        with contextlib.suppress(Error):  # No activity starts meanwhile.
            visitors = {each.visitor for each in self._admitted.values()}
            found = await in_database_thread(restrictions_by_visitor, visitors)
            for socket, own in list(self._admitted.items()):
                if (now := found.get(own.visitor, [])) != own.checked:
                    try:
                        await in_database_thread(own.check, now)
                    except Refusal as refusal:
                        if self._admitted.pop(socket, None):
                            await socket.turn_away(refusal)

    async def _watch(self) -> None:
        while self._admitted:
            await asyncio.sleep(_LOOK_SECONDS)
            try:
                await self.check_all()
            except Exception:
                _log.exception("Could not check the open sockets")

    async def _forget(self, socket: Socket) -> None:
        self._admitted.pop(socket, None)


socket_gate = SocketGate()
