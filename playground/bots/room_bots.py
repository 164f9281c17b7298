"""A room's connected bots, and the games that wait for them."""

import asyncio
import contextlib
from collections.abc import Iterator
from typing import NamedTuple

from django.db import DatabaseError, transaction

from games.core import Json
from games.core.record import Forfeit
from playground.bots import limits
from playground.bots.tally import Tally
from playground.classroom.models import Bout
from playground.classroom.service import COMPANIONS, LiveRoom, loaded_rooms
from playground.classroom.snapshot import Ledger, Snapshot
from playground.common.errors import Refusal
from playground.realtime.cache import SessionCache
from playground.realtime.database import in_database_thread

_LOOKS_FOR_ABSENCE = 60


class Duty(NamedTuple):
    """A seat that a student's bot has yet to play."""

    ledger: Ledger
    bout: Bout
    seat: int
    student_id: int | None


def duties(snapshot: Snapshot) -> Iterator[Duty]:
    """Those on the stage come first, since the class is waiting for them."""
    for ledger in sorted(snapshot.ledgers.values(), key=lambda each: each is not snapshot.staged):
        for bout in ledger.unsettled if ledger.is_running else ():
            for seat in bout.programs if bout.game_id else ():
                yield Duty(ledger, bout, seat, ledger.entrants[bout.entrant_ids[seat]].student_id)


class RoomBots:
    """Keeps a room loaded beyond its last bot, so that an abandoned game still ends."""

    def __init__(self, room: LiveRoom) -> None:
        self.room = room

    @classmethod
    async def load(cls, room_id: str) -> "RoomBots":
        return cls(await loaded_rooms.acquire(room_id))

    async def close(self) -> None:
        loaded_rooms.release(self.room.keeper.snapshot.room.id)


async def store_tally(room: LiveRoom, game_id: str, seat: int, tally: Tally) -> None:
    """Not as a change of the room, which would read all of it again."""
    with contextlib.suppress(DatabaseError):  # The next one holds all that this one did.
        tallies = await in_database_thread(_write_tally, game_id, seat, tally.stored())
        for ledger in room.keeper.snapshot.ledgers.values():
            for bout in ledger.bouts:
                if bout.game_id == game_id:
                    bout.tallies = tallies


async def _forfeit_absent(room: LiveRoom) -> None:
    missed: dict[tuple[int, int], int] = {}
    while not room.keeper.is_deleted:
        await asyncio.sleep(limits.ABSENT_SECONDS / _LOOKS_FOR_ABSENCE)
        absent = {(duty.bout.id, duty.seat): duty for duty in _unattended(room)}
        missed = {key: missed.get(key, 0) + 1 for key in absent}
        for key, duty in absent.items():
            if missed[key] >= _LOOKS_FOR_ABSENCE:
                await _forfeit(room, duty)


def _unattended(room: LiveRoom) -> list[Duty]:
    snapshot = room.keeper.snapshot
    return [
        duty
        for duty in ([] if snapshot.room.paused else duties(snapshot))
        if duty.ledger is snapshot.staged
        and room.bots.get(duty.student_id or 0) != duty.ledger.activity.game
    ]


async def _forfeit(room: LiveRoom, duty: Duty) -> None:
    game_id = duty.bout.game_id or ""
    if (game := room.gallery.games.get(game_id)) and not game.glance().outcome:
        tally = Tally.from_stored(duty.bout.tallies.get(str(duty.seat)))
        tally.stopped = "absent"
        await store_tally(room, game_id, duty.seat, tally)
        with contextlib.suppress(Refusal):  # Storage has failed: the next look tries again.
            await asyncio.shield(game.end(Forfeit(duty.seat, "left")))


@transaction.atomic
def _write_tally(game_id: str, seat: int, tally: Json) -> Json:
    bouts = Bout.objects.filter(game_id=game_id)
    tallies: Json = (bouts.values_list("tallies", flat=True).first() or {}) | {str(seat): tally}
    bouts.update(tallies=tallies)
    return tallies


paddocks = SessionCache(RoomBots.load, linger_seconds=1.5 * limits.ABSENT_SECONDS)
COMPANIONS.append(_forfeit_absent)
