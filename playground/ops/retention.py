"""Deletes what nobody has used for PLAYGROUND_KEEP_DAYS. No process has such things loaded."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from playground.bots.models import Bot, PracticeGame
from playground.classroom.models import Room, Student
from playground.classroom.rooms import delete_room
from playground.classroom.state import read_room
from playground.lab.models import Run
from playground.live.models import Game, Seat
from playground.live.retention import delete_idle_games
from playground.visitors.models import Visitor


class Deleted(NamedTuple):
    rooms: int
    visitors: int
    idle_games: int


def clean_up(now: datetime) -> Deleted:
    rooms = visitors = 0
    if (since := cutoff(now)) is not None:
        for room_id in list(idle_rooms(since).values_list("id", flat=True)):
            # Deleting takes a while, and someone may have come back meanwhile.
            if idle_rooms(since).filter(id=room_id).exists():
                delete_room(read_room(room_id))
                rooms += 1
        visitors = _delete_visitors(since)
    return Deleted(rooms, visitors, delete_idle_games(now))


def cutoff(now: datetime) -> datetime | None:
    return now - timedelta(days=settings.KEEP_DAYS) if settings.KEEP_DAYS else None


def idle_rooms(since: datetime) -> QuerySet[Room]:
    """Students play a season's games, write bots and train without the room being loaded."""
    room = OuterRef("id")
    return Room.objects.filter(
        _unused(since),
        ~Exists(Game.objects.filter(room_id=room, updated__gte=since)),
        ~Exists(Bot.objects.filter(student__room=room, updated__gte=since)),
        ~Exists(Run.objects.filter(student__room=room, created__gte=since)),
    )


def idle_visitors(since: datetime) -> QuerySet[Visitor]:
    """Whoever belongs to a room, or to a game that is still needed, stays for as long."""
    visitor = OuterRef("id")
    in_a_room = Exists(
        PracticeGame.objects.filter(game=OuterRef("id"), run__bot__student__isnull=False)
    )
    needed = Game.objects.filter(Q(updated__gte=since) | ~Q(room_id="") | in_a_room)
    return Visitor.objects.filter(
        _unused(since),
        ~Exists(Student.objects.filter(visitor=visitor)),
        ~Exists(Room.objects.filter(hosts=visitor)),
        ~Exists(needed.filter(host=visitor)),
        ~Exists(needed.filter(seats__visitor=visitor)),
    )


def _unused(since: datetime) -> Q:
    return Q(created__lt=since) & (Q(use__isnull=True) | Q(use__at__lt=since))


def _delete_visitors(since: datetime) -> int:
    """A game stays while one of its players does, and the others' IDs with it."""
    idle, count = idle_visitors(since), 0
    for visitor in list(idle.values_list("id", flat=True)):
        with transaction.atomic():
            if not idle.filter(id=visitor).exists():
                continue
            seats = Seat.objects.filter(visitor=visitor).values_list("game_id", flat=True)
            hosted = Game.objects.filter(host=visitor).values_list("id", flat=True)
            games = Game.objects.filter(id__in=seats.order_by().union(hosted.order_by()))
            others = Seat.objects.filter(game=OuterRef("id"), visitor__isnull=False)
            staying = others.exclude(Exists(idle.filter(id=OuterRef("visitor_id"))))
            games.filter(Exists(idle.filter(id=OuterRef("host_id"))), ~Exists(staying)).delete()
            if games.exists():
                _delete_belongings(visitor)
            else:
                Visitor.objects.filter(id=visitor).delete()
                count += 1
    return count


def _delete_belongings(visitor: str) -> None:
    """All that would go with the visitor, except games: reviews, bots, runs, shows and plans."""
    for link in Visitor._meta.get_fields(include_hidden=True):
        if link.one_to_many and (model := link.related_model) not in (Game, Seat):
            model._default_manager.filter(**{link.remote_field.name: visitor}).delete()  # type: ignore[union-attr]
