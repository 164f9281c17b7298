"""Deletes what nobody has used for PLAYGROUND_KEEP_DAYS. No process has such things loaded."""

import contextlib
import itertools
import logging
import threading
import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from playground.bots.models import Bot, PracticeGame
from playground.classroom.models import Room, Student
from playground.classroom.rooms import delete_room
from playground.classroom.state import read_room
from playground.common.databases import SCHEMA_LOCK
from playground.exercises.models import Work
from playground.lab.models import Run
from playground.live.models import Game, Seat
from playground.live.retention import delete_idle_games
from playground.ops.usage import save_notes
from playground.visitors.models import Visitor

_ROUND_SECONDS = 20
_ROUNDS_AN_HOUR = 3600 // _ROUND_SECONDS
# A laptop may never serve for a whole hour, and a lesson's first minutes are its busiest.
_FIRST_CLEAN_UP = 600 // _ROUND_SECONDS
_CLEANING_LOCK = SCHEMA_LOCK + 1

_log = logging.getLogger(__name__)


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
    """Students play a season's games, write code and train without the room being loaded."""
    room = OuterRef("id")
    return Room.objects.filter(
        _unused(since),
        ~Exists(Game.objects.filter(room_id=room, updated__gte=since)),
        ~Exists(Bot.objects.filter(student__room=room, updated__gte=since)),
        ~Exists(Work.objects.filter(student__room=room, updated__gte=since)),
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


def clean_up_in_background() -> None:
    """Starts the thread that saves the notes of usage.py, and cleans up once an hour."""
    threading.Thread(target=_clean_up_hourly, name="upkeep", daemon=True).start()


def clean_up_alone() -> Deleted | None:
    """None if another process is cleaning up."""
    with _cleaning_lock() as is_ours:
        return clean_up(timezone.now()) if is_ours else None


def _clean_up_hourly() -> None:
    for number in itertools.count(1):
        time.sleep(_ROUND_SECONDS)
        try:
            save_notes(timezone.now())
            is_due = number % _ROUNDS_AN_HOUR == _FIRST_CLEAN_UP
            if is_due and (deleted := clean_up_alone()) and any(deleted):
                _log.info("Deleted %d rooms, %d visitors and %d idle games", *deleted)
        except (DatabaseError, InterfaceError) as error:
            _log.warning("Cannot note use or clean up: %s", error)
        except Exception:
            _log.exception("The clean-up has failed")
        finally:
            connection.close()


@contextlib.contextmanager
def _cleaning_lock() -> Iterator[bool]:
    if not settings.DATABASE_URL:
        yield True
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [_CLEANING_LOCK])
        [is_ours] = cursor.fetchone()
        try:
            yield is_ours
        finally:
            if is_ours:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_CLEANING_LOCK])
