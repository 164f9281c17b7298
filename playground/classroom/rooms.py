"""Opening and deleting rooms."""

import contextlib

from django.db import DatabaseError, connection, transaction
from django.utils.translation import gettext as _

from playground.classroom.bouts import agents_host
from playground.classroom.models import Room, new_room_code
from playground.classroom.seats import stand_in_for
from playground.classroom.snapshot import Snapshot
from playground.live.creation import admit_host
from playground.live.errors import Refusal
from playground.live.models import Game, Visitor

MAX_ROOMS_EACH = 100


@transaction.atomic
def open_room(visitor: str) -> Room:
    admit_host(visitor)
    if Room.objects.filter(hosts=visitor).count() >= MAX_ROOMS_EACH:
        raise Refusal("forbidden", _("A host has at most %d rooms.") % MAX_ROOMS_EACH)
    while Room.objects.filter(code=(code := new_room_code())).exists():
        pass
    room = Room.objects.create(code=code)
    room.hosts.add(Visitor.objects.get(id=visitor))
    return room


def delete_room(snapshot: Snapshot) -> list[str]:
    """With its students, their games and their results. Gives the ids of the games."""
    room = snapshot.room
    games = Game.objects.filter(overseer=room.id)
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
