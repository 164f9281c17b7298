"""Opening and deleting rooms."""

import contextlib

from django.db import DatabaseError, connection, transaction

from games.core.phrases import Phrase
from playground.classroom.bouts import agents_host
from playground.classroom.models import Room, new_room_code, new_token
from playground.classroom.seats import stand_in_for
from playground.classroom.snapshot import Snapshot
from playground.common.errors import Refusal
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


def add_host(snapshot: Snapshot, visitor: str) -> None:
    if visitor in snapshot.hosts:
        return
    if len(snapshot.hosts) >= MAX_HOSTS:
        sentence = Phrase(
            "%d browsers host this room. Replace the private link to clear them.", MAX_HOSTS
        )
        raise Refusal("full", sentence)
    remember(visitor)
    _require_space(visitor)
    snapshot.room.hosts.add(Visitor.objects.get(id=visitor))


def replace_hosts(snapshot: Snapshot, visitors: list[str]) -> None:
    """With a new private link."""
    for visitor in visitors:
        remember(visitor)
    snapshot.room.host_token = new_token()
    snapshot.room.save(update_fields=["host_token"])
    snapshot.room.hosts.set(Visitor.objects.filter(id__in=visitors))


def succeed_host(snapshot: Snapshot, old: str, new: str) -> None:
    """`new` gets all that `old` had on the site, their other rooms too."""
    if old in snapshot.hosts:
        snapshot.room.hosts.remove(Visitor.objects.get(id=old))
        snapshot.revised.update(Seat.objects.filter(visitor=old).values_list("game_id", flat=True))
        move_belongings(old, new)
        Job.objects.filter(owner=old).update(owner=new)


def _require_space(visitor: str) -> None:
    lock_visitor(visitor)
    if Room.objects.filter(hosts=visitor).count() >= MAX_ROOMS_EACH:
        raise Refusal("forbidden", "A host has at most %d rooms.", MAX_ROOMS_EACH)


def delete_room(snapshot: Snapshot) -> list[str]:
    """With its students, their games and their results. Gives the ids of the games."""
    room = snapshot.room
    games = Game.objects.filter(room_id=room.id)
    ids = list(games.values_list("id", flat=True))
    stand_ins = [agents_host(room.id), *map(stand_in_for, snapshot.students.values())]
    with transaction.atomic():
        Room.objects.filter(id=room.id).delete()
        games.delete()
        Visitor.objects.filter(id__in=stand_ins).delete()
    if connection.vendor == "sqlite":
        # The write-ahead log still holds the pages as they were.
        with contextlib.suppress(DatabaseError), connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return ids
