"""Finds out whether a room can be saved, so that its wall can say when it cannot."""

import asyncio
from collections.abc import AsyncIterator

from django.db import Error
from django.db.models import F

from playground.classroom.models import Room
from playground.realtime.database import in_database_thread

_PATIENCE_SECONDS = 4


async def takes_writes(room_id: str) -> AsyncIterator[bool]:
    """Ends with the database's answer. A locked one is slow to refuse, so False may come first."""
    attempt = asyncio.create_task(_try_writing(room_id))
    if not (await asyncio.wait([attempt], timeout=_PATIENCE_SECONDS))[0]:
        yield False
    yield await attempt


async def _try_writing(room_id: str) -> bool:
    try:
        await in_database_thread(lambda: Room.objects.filter(id=room_id).update(title=F("title")))
    except Error:
        return False
    return True
