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
from playground.classroom.models import Match
from playground.classroom.service import loaded_rooms
from playground.classroom.session.room import RoomSession
from playground.classroom.state import ActivityState, RoomState
from playground.common.errors import Refusal
from playground.realtime.cache import SessionCache
from playground.realtime.database import in_database_thread

_LOOKS_FOR_ABSENCE = 60


class Duty(NamedTuple):
    """A seat that a student's bot has yet to play."""

    activity: ActivityState
    match: Match
    seat: int
    student_id: int | None


def duties(room: RoomState) -> Iterator[Duty]:
    """Those on the stage come first, since the class is waiting for them."""
    for activity in sorted(room.activities.values(), key=lambda each: each is not room.current):
        for match in activity.unfinished if activity.is_running else ():
            for seat in match.programs if match.game_id else ():
                yield Duty(
                    activity, match, seat, activity.entrants[match.entrant_ids[seat]].student_id
                )


class RoomBots:
    """Keeps a room loaded beyond its last bot, so that an abandoned game still ends."""

    def __init__(self, room: RoomSession) -> None:
        self.room = room

    @classmethod
    async def load(cls, room_id: str) -> "RoomBots":
        return cls(await loaded_rooms.acquire(room_id))

    async def close(self) -> None:
        loaded_rooms.release(self.room.store.state.model.id)


async def store_tally(room: RoomSession, game_id: str, seat: int, tally: Tally) -> None:
    """Not as a change of the room, which would read all of it again."""
    with contextlib.suppress(DatabaseError):  # The next one holds all that this one did.
        tallies = await in_database_thread(_write_tally, game_id, seat, tally.stored())
        for activity in room.store.state.activities.values():
            for match in activity.matches:
                if match.game_id == game_id:
                    match.tallies = tallies


async def forfeit_absent(room: RoomSession) -> None:
    """One of ROOM_TASKS."""
    missed: dict[tuple[int, int], int] = {}
    while not room.store.is_deleted:
        await asyncio.sleep(limits.ABSENT_SECONDS / _LOOKS_FOR_ABSENCE)
        absent = {(duty.match.id, duty.seat): duty for duty in _unattended(room)}
        missed = {key: missed.get(key, 0) + 1 for key in absent}
        for key, duty in absent.items():
            if missed[key] >= _LOOKS_FOR_ABSENCE:
                await _forfeit(room, duty)


def _unattended(room: RoomSession) -> list[Duty]:
    room_state = room.store.state
    return [
        duty
        for duty in ([] if room_state.model.paused else duties(room_state))
        if duty.activity is room_state.current
        and room.bots.get(duty.student_id or 0) != duty.activity.model.game
    ]


async def _forfeit(room: RoomSession, duty: Duty) -> None:
    game_id = duty.match.game_id or ""
    if (game := room.games.by_id.get(game_id)) and not game.summary().outcome:
        tally = Tally.from_stored(duty.match.tallies.get(str(duty.seat)))
        tally.stopped = "absent"
        await store_tally(room, game_id, duty.seat, tally)
        with contextlib.suppress(Refusal):  # Storage has failed: the next look tries again.
            await asyncio.shield(game.end(Forfeit(duty.seat, "left")))


@transaction.atomic
def _write_tally(game_id: str, seat: int, tally: Json) -> Json:
    matches = Match.objects.filter(game_id=game_id)
    tallies: Json = (matches.values_list("tallies", flat=True).first() or {}) | {str(seat): tally}
    matches.update(tallies=tallies)
    return tallies


paddocks = SessionCache(RoomBots.load, linger_seconds=1.5 * limits.ABSENT_SECONDS)
