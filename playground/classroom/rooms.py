"""Changes to a room as a whole: opening it, its hosts, the page they push, and deleting it."""

import contextlib

from django.db import DatabaseError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from playground.classroom.models import Room, new_room_code, new_token
from playground.classroom.state import RoomState
from playground.common.errors import Refusal
from playground.common.languages.text import stored
from playground.jobs.models import Job
from playground.live.creation import admit_host
from playground.live.models import Game, Seat
from playground.visitors.identity import lock_visitor, move_belongings, remember
from playground.visitors.models import Visitor

MAX_ROOMS_EACH = 100
MAX_ROOMS = 10_000
MAX_HOSTS = 100
"""The browsers that have followed one room's private link."""


@transaction.atomic
def open_room(visitor: str) -> Room:
    admit_host(visitor)
    _require_space(visitor)
    if Room.objects.count() >= MAX_ROOMS:
        raise Refusal("full", "This server keeps at most %d rooms. Delete some.", MAX_ROOMS)
    while Room.objects.filter(code=(code := new_room_code())).exists():
        pass
    room = Room.objects.create(code=code)
    room.hosts.add(Visitor.objects.get(id=visitor))
    return room


def add_host(room: RoomState, visitor: str) -> None:
    if visitor in room.hosts:
        return
    if len(room.hosts) >= MAX_HOSTS:
        raise Refusal(
            "full", "%d browsers host this room. Replace the private link to clear them.", MAX_HOSTS
        )
    remember(visitor)
    _require_space(visitor)
    room.model.hosts.add(Visitor.objects.get(id=visitor))


def replace_hosts(room: RoomState, visitors: list[str]) -> None:
    """With a new private link."""
    for visitor in visitors:
        remember(visitor)
    room.update(host_token=new_token())
    room.model.hosts.set(Visitor.objects.filter(id__in=visitors))


def transfer_host(room: RoomState, old: str, new: str) -> None:
    """`new` gets all that `old` had on the site, their other rooms too."""
    if old in room.hosts:
        room.model.hosts.remove(Visitor.objects.get(id=old))
        room.revised.update(Seat.objects.filter(visitor=old).values_list("game_id", flat=True))
        move_belongings(old, new)
        Job.objects.filter(owner=old).update(owner=new)


def _require_space(visitor: str) -> None:
    lock_visitor(visitor)
    if Room.objects.filter(hosts=visitor).count() >= MAX_ROOMS_EACH:
        raise Refusal("forbidden", "A host has at most %d rooms.", MAX_ROOMS_EACH)


def note_host_active(room: RoomState) -> None:
    """Starts a lesson, or makes it last longer."""
    room.update(host_active=timezone.now())


def require_no_activity(room: RoomState) -> None:
    if room.current and not room.current.is_closed:
        raise Refusal("forbidden", "End the room’s activity first.")


def push_page(room: RoomState, title: str, url: str) -> None:
    """Between activities, takes every student's screen to a page of the site. Raises Refusal."""
    require_no_activity(room)
    room.update(pushed_page={"key": new_token(), "title": stored(title), "url": url})
    room.set_opening(None)
    note_host_active(room)


def clear_pushed_page(room: RoomState) -> None:
    room.update(pushed_page=None)


def rooms_pushing(url: str) -> QuerySet[Room]:
    return Room.objects.filter(pushed_page__url=url)


def delete_room(room: RoomState) -> list[str]:
    """With its students, their games and their results. Gives the ids of the games."""
    games = Game.objects.filter(room_id=room.model.id)
    ids = list(games.values_list("id", flat=True))
    placeholders = [
        room.model.agents_visitor,
        *(each.placeholder for each in room.students.values()),
    ]
    with transaction.atomic():
        Room.objects.filter(id=room.model.id).delete()
        games.delete()
        Visitor.objects.filter(id__in=placeholders).delete()
    if connection.vendor == "sqlite":
        # The write-ahead log still holds the pages as they were.
        with contextlib.suppress(DatabaseError), connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return ids
