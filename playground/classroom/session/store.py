"""A loaded room's state, and the one way to change it."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from typing import TypeVar

from django.db import DatabaseError, Error, transaction
from django.db.models import F

from playground.classroom.models import Room
from playground.classroom.state import Presence, RoomState, read_room
from playground.common.errors import Refusal
from playground.live import loading
from playground.realtime.database import in_database_thread

_log = logging.getLogger(__name__)

Result = TypeVar("Result")


class RoomStore:
    """Hold `lock` from reading `state` until `change` returns."""

    def __init__(self, room: RoomState) -> None:
        self.state = room
        self.lock = asyncio.Lock()
        self.version = 0
        """Goes up whenever `state` is other than it was."""
        self.is_deleted = False
        self._is_stale = False
        self._unrevised: set[str] = set()

    def set_presence(self, presence: Presence) -> None:
        if presence != self.state.presence:
            self.state.presence = presence
            self.version += 1

    async def change(self, work: Callable[[RoomState], Result]) -> Result:
        """Run `work` in one transaction. After an InputError, nothing has changed."""
        await self.refresh()
        old = self.state
        try:
            # Work edits the rows that it is given, so they are read again if it fails too.
            self._is_stale, old.is_up_to_date = True, False
            result = await in_database_thread(transaction.atomic(work), old)
            self._is_stale = not old.is_up_to_date
            self._unrevised |= old.revised
            self.version += 1
        except DatabaseError as error:
            _log.error("Could not save room %s: %s", old.model.id, error)
            raise Refusal("storage") from None
        finally:
            # What is committed must not be reported as failed. The next update reads again.
            with contextlib.suppress(Refusal):
                await self.refresh()
        return result

    async def look_for(self, visitor: str) -> None:
        """`transfer_host` in another room may have made this visitor a host or a student here."""
        room = self.state
        if visitor not in room.hosts and room.seat_of(visitor) is None:
            self._is_stale |= await in_database_thread(_has_place, room.model, visitor)
        await self.refresh()

    async def takes_writes(self) -> bool:
        rooms = Room.objects.filter(id=self.state.model.id)
        try:
            await in_database_thread(lambda: rooms.update(title=F("title")))
        except Error:
            return False
        return True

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
        self.version += 1


def _has_place(room: Room, visitor: str) -> bool:
    return room.hosts.filter(id=visitor).exists() or room.students.filter(visitor=visitor).exists()
