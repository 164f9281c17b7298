"""Between activities, the host can take every student's screen to another page of the site."""

from django.db.models import QuerySet

from playground.classroom import lessons
from playground.classroom.models import Room, new_token
from playground.classroom.snapshot import Snapshot
from playground.common.errors import Refusal
from playground.common.languages.text import stored


def lead(snapshot: Snapshot, title: str, url: str) -> None:
    """Raises Refusal."""
    if snapshot.staged and not snapshot.staged.is_closed:
        raise Refusal("forbidden", "End the room’s activity first.")
    snapshot.room.detour = {"key": new_token(), "title": stored(title), "url": url}
    snapshot.room.save(update_fields=["detour"])
    lessons.note_host(snapshot)


def end(snapshot: Snapshot) -> None:
    snapshot.room.detour = None
    snapshot.room.save(update_fields=["detour"])


def leads_to(room: Room, url: str) -> bool:
    return bool(room.detour and room.detour["url"] == url)


def rooms_led_to(url: str) -> QuerySet[Room]:
    """Whoever deletes a page ends their detours."""
    return Room.objects.filter(detour__url=url)
