"""When rooms and visitors were last here. Notes wait in memory, so no request waits for them."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

from django.http import HttpRequest, HttpResponseBase
from django.utils.decorators import async_only_middleware

from playground.classroom.models import Room
from playground.classroom.session.room import RoomSession
from playground.ops.models import RoomUse, VisitorUse
from playground.visitors.identity import visitor_in_cookies
from playground.visitors.models import Visitor

_Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]

_PRECISION = timedelta(hours=1)
_MAX_NOTES = 50_000
_BATCH = 400

_rooms: set[str] = set()
_visitors: set[str] = set()


@async_only_middleware
def note_visitors(get_response: _Handler) -> _Handler:
    async def middleware(request: HttpRequest) -> HttpResponseBase:
        visitor = visitor_in_cookies(request.headers.get("Cookie", ""))
        if visitor and len(_visitors) < _MAX_NOTES:
            _visitors.add(visitor)
        return await get_response(request)

    return middleware


async def note_room(session: RoomSession) -> None:
    """One of ROOM_TASKS."""
    while True:
        _rooms.add(session.store.state.model.id)
        await asyncio.sleep(_PRECISION.total_seconds())


def save_notes(now: datetime) -> None:
    """After a DatabaseError the notes are still there."""
    _save(_rooms, Room, RoomUse, now)
    _save(_visitors, Visitor, VisitorUse, now)


def _save(
    notes: set[str], model: type[Room | Visitor], use: type[RoomUse | VisitorUse], now: datetime
) -> None:
    waiting = iter(notes.copy())
    while batch := list(itertools.islice(waiting, _BATCH)):
        due = model.objects.filter(id__in=batch).exclude(use__at__gt=now - _PRECISION)
        use.objects.bulk_create(
            [use(of_id=each, at=now) for each in due.order_by("id").values_list("id", flat=True)],  # type: ignore[misc]
            update_conflicts=True,
            update_fields=["at"],
            unique_fields=["of"],
        )
        notes.difference_update(batch)
