"""How views, sockets and other apps reach a room's session."""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable
from typing import TypeVar

from asgiref.sync import async_to_sync
from django.conf import settings
from django.db import connection

from playground.classroom.session.room import RoomSession
from playground.classroom.state import RoomState
from playground.cluster.leases import owning
from playground.realtime.cache import SessionCache

Result = TypeVar("Result")

loaded_rooms = SessionCache(RoomSession.load)


def room_domain(room_id: str) -> str:
    """One process owns a room with all its games and bots."""
    return f"room:{room_id}"


def in_room(room_id: str, use: Callable[[RoomSession], Awaitable[Result]]) -> Result:
    """For views, which run on threads of their own: every change goes through the loaded room.

    With several processes, playground/server/owners.py must lead the view to the room's owner.
    """

    async def visit() -> Result:
        async with owning(room_domain(room_id)):
            session = await loaded_rooms.acquire(room_id)
            try:
                return await use(session)
            finally:
                loaded_rooms.release(room_id)

    async def shielded() -> Result:
        return await asyncio.shield(asyncio.create_task(visit(), context=contextvars.Context()))

    if settings.DATABASE_URL and not connection.in_atomic_block:
        connection.close()  # Back to the pool, since a whole class may be waiting here.
    return async_to_sync(shielded)()


def change_room(room_id: str, work: Callable[[RoomState], Result]) -> Result:
    return in_room(room_id, lambda session: session.change(work))
