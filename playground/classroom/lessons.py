"""Whether a room is in a lesson. A seat lasts for weeks, and the room must not rule all of them."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.utils import timezone

from playground.classroom.models import Room
from playground.classroom.snapshot import Snapshot

LESSON = timedelta(hours=2)
"""How long a lesson lasts after the host has last opened the console or given a command."""
_PRECISION = timedelta(minutes=1)


def is_recent(moment: datetime | None) -> bool:
    return moment is not None and timezone.now() - moment < LESSON


def in_lesson(rooms: Iterable[Room]) -> list[Room]:
    """The latest lesson comes first."""
    active = [room for room in rooms if is_recent(room.host_active)]
    return sorted(active, key=lambda room: room.host_active or timezone.now(), reverse=True)


def is_noted(room: Room) -> bool:
    return room.host_active is not None and timezone.now() - room.host_active < _PRECISION


def note_host(snapshot: Snapshot) -> None:
    snapshot.room.host_active = timezone.now()
    snapshot.room.save(update_fields=["host_active"])
