"""A loaded room's snapshot, and the one way to change it."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from typing import TypeVar

from django.db import DatabaseError, transaction

from playground.classroom.state import Presence, RoomState, has_place, read_room
from playground.common.errors import Refusal
from playground.live import loading
from playground.realtime.database import in_database_thread

_log = logging.getLogger(__name__)

Result = TypeVar("Result")


class RoomStore:
    """Hold `lock` from reading `snapshot` until `change` returns."""

    def __init__(self, room: RoomState) -> None:
        self.state = room
        self.lock = asyncio.Lock()
        self.changes = 0
        self.is_deleted = False
        self._is_stale = False
        self._unrevised: set[str] = set()

    def see(self, presence: Presence) -> None:
        if presence != self.state.presence:
            self.state.presence = presence
            self.changes += 1

    async def change(self, work: Callable[[RoomState], Result]) -> Result:
        """Run `work` in one transaction. After an InputError, nothing has changed."""
        await self.refresh()
        old = self.state
        try:
            # Work edits the rows that it is given, so they are read again if it fails too.
            self._is_stale, old.is_in_step = True, False
            result = await in_database_thread(transaction.atomic(work), old)
            self._is_stale = not old.is_in_step
            self._unrevised |= old.revised
            self.changes += 1
        except DatabaseError as error:
            _log.error("Could not save room %s: %s", old.model.id, error)
            raise Refusal("storage") from None
        finally:
            # What is committed must not be reported as failed. The next beat reads again.
            with contextlib.suppress(Refusal):
                await self.refresh()
        return result

    async def look_for(self, visitor: str) -> None:
        """A visitor may have come by a place here through another room; see `transfer_host`."""
        room = self.state
        if visitor not in room.hosts and room.seat_of(visitor) is None:
            self._is_stale |= await in_database_thread(has_place, room.model, visitor)
        await self.refresh()

    async def refresh(self) -> None:
        if self.is_deleted:
            raise Refusal("unknown_room")
        try:
            if self._is_stale:
                await self._read()
            if self._unrevised:
                await loading.revise(self._unrevised)
                self._unrevised = set()
        except DatabaseError:
            raise Refusal("storage") from None

    async def _read(self) -> None:
        fresh = await in_database_thread(read_room, self.state.model.id)
        fresh.presence, self._is_stale = self.state.presence, False
        self.state = fresh
        self.changes += 1
