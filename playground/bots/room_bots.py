"""A room's connected bots, and the games that wait for them."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterator
from typing import NamedTuple

from django.db import DatabaseError, transaction
from django.utils.translation import gettext as _

from games.core import Json
from games.core.record import Forfeit
from playground.bots import limits
from playground.bots.descriptor import BotGame
from playground.bots.referee import ScheduledGame
from playground.bots.schedule import BotSchedule
from playground.bots.tally import Tally
from playground.classroom.formats import format_of, shown_title
from playground.classroom.formats.base import BANK_SECONDS
from playground.classroom.models import Match, SeatStatus, Student
from playground.classroom.service import loaded_rooms
from playground.classroom.session.room import RoomSession
from playground.classroom.state import ActivityState, RoomState
from playground.common.errors import Refusal
from playground.common.languages.text import in_every_language
from playground.live.classroom_game import get_classroom_game
from playground.realtime.cache import SessionCache
from playground.realtime.database import in_database_thread
from playground.realtime.hub import FRAME_SECONDS

_CHECKS_FOR_ABSENCE = 60


class OpenSeat(NamedTuple):
    """A seat that a student's bot has yet to play."""

    activity: ActivityState
    match: Match
    number: int
    student_id: int | None


def _open_seats(room: RoomState) -> Iterator[OpenSeat]:
    """Those of the current activity come first, since the class is waiting for them."""
    for activity in sorted(room.activities.values(), key=lambda each: each is not room.current):
        for match in activity.unfinished if activity.is_running else ():
            for number in match.programs if match.game_id else ():
                entrant = activity.entrants[match.entrant_ids[number]]
                yield OpenSeat(activity, match, number, entrant.student_id)


class RoomBots:
    """Keeps a room loaded beyond its last bot, so that an abandoned game still ends."""

    def __init__(self, room: RoomSession) -> None:
        self.room = room

    @classmethod
    async def load(cls, room_id: str) -> "RoomBots":
        return cls(await loaded_rooms.acquire(room_id))

    async def close(self) -> None:
        loaded_rooms.release(self.room.store.state.model.id)


_rooms_with_bots = SessionCache(RoomBots.load, linger_seconds=1.5 * limits.ABSENT_SECONDS)


async def _store_tally(room: RoomSession, game_id: str, seat: int, tally: Tally) -> None:
    """Writes past `change_room`, which would read the whole room again."""
    with contextlib.suppress(DatabaseError):  # The next one holds all that this one did.
        tallies = await in_database_thread(_write_tally, game_id, seat, tally.stored())
        for activity in room.store.state.activities.values():
            for match in activity.matches:
                if match.game_id == game_id:
                    match.tallies = tallies
                    if match.result:  # The wall then says what went wrong with the bot.
                        room.store.version += 1


async def forfeit_absent(room: RoomSession) -> None:
    """Ends the current activity's games whose bot stays away. It is one of ROOM_TASKS."""
    missed: dict[tuple[int, int], int] = {}
    while not room.store.is_deleted:
        await asyncio.sleep(limits.ABSENT_SECONDS / _CHECKS_FOR_ABSENCE)
        absent = {(seat.match.id, seat.number): seat for seat in _unattended(room)}
        missed = {key: missed.get(key, 0) + 1 for key in absent}
        for key, seat in absent.items():
            if missed[key] >= _CHECKS_FOR_ABSENCE:
                await _forfeit(room, seat)


def _unattended(room: RoomSession) -> list[OpenSeat]:
    room_state = room.store.state
    return [
        seat
        for seat in ([] if room_state.model.paused else _open_seats(room_state))
        if seat.activity is room_state.current
        and room.bots.get(seat.student_id or 0) != seat.activity.model.game
    ]


async def _forfeit(room: RoomSession, seat: OpenSeat) -> None:
    game_id = seat.match.game_id or ""
    if (game := room.games.by_id.get(game_id)) and not game.summary().outcome:
        tally = Tally.from_stored(seat.match.tallies.get(str(seat.number)))
        tally.stopped = "absent"
        await _store_tally(room, game_id, seat.number, tally)
        with contextlib.suppress(Refusal):  # Storage has failed: the next check tries again.
            await asyncio.shield(game.end(Forfeit(seat.number, "left")))


@transaction.atomic
def _write_tally(game_id: str, seat: int, tally: Json) -> Json:
    matches = Match.objects.filter(game_id=game_id)
    tallies: Json = (matches.values_list("tallies", flat=True).first() or {}) | {str(seat): tally}
    matches.update(tallies=tallies)
    return tallies


class RoomSchedule(BotSchedule):
    """Every unfinished match of the room in which a student's bot has a seat."""

    def __init__(
        self, room: RoomSession, student: Student, game: BotGame, source: int | None
    ) -> None:
        self.game, self._source = game, source
        self._room, self._store, self._student = room, room.store, student
        self._finished: set[str] = set()
        self._found: tuple[int, OpenSeat | None] = (-1, None)

    def welcome(self) -> Json:
        waiting = self._student.status == SeatStatus.WAITING
        room = self._store.state.model
        return {"name": self._student.name, "room": str(room), "waiting": waiting}

    async def next_game(self) -> ScheduledGame:
        while True:
            if (seat := self._next_seat()) and (
                scheduled := await in_database_thread(self._read, seat)
            ):
                return scheduled
            await asyncio.sleep(2 * FRAME_SECONDS)

    def is_current(self, scheduled: ScheduledGame) -> bool:
        seat = self._next_seat()
        return seat is not None and seat.match.game_id == scheduled.game_id

    async def save_tally(self, scheduled: ScheduledGame, result: Json | None) -> None:
        if result:
            self._finished.add(scheduled.game_id)
            self._found = (-1, None)
        await _store_tally(self._room, scheduled.game_id, scheduled.seat, scheduled.tally)

    def _next_seat(self) -> OpenSeat | None:
        if self._store.is_deleted:
            raise Refusal("unknown_room", "The host has deleted this room.")
        if self._found[0] != self._store.version:
            self._check_seat()
            own = (seat for seat in _open_seats(self._store.state) if self._is_own(seat))
            self._found = (self._store.version, next(own, None))
        return self._found[1]

    def _is_own(self, seat: OpenSeat) -> bool:
        same = (seat.student_id, seat.activity.model.game) == (self._student.id, self.game.name)
        return same and seat.match.game_id not in self._finished

    def _check_seat(self) -> None:
        student = self._store.state.students.get(self._student.id)
        if not student or student.is_gone or student.bot_token != self._student.bot_token:
            raise Refusal("no_seat")

    def _read(self, seat: OpenSeat) -> ScheduledGame | None:
        match = Match.objects.select_related("game").filter(id=seat.match.id).first()
        if match is None or match.game is None:
            return None
        activity, tally = seat.activity, Tally.from_stored(match.tallies.get(str(seat.number)))
        tally.source = self._source
        is_paced = self.game.is_real_time and format_of(activity).becomes_current
        usual = {"seconds": get_classroom_game(self.game.name).pace} if is_paced else {}
        return ScheduledGame(
            game_id=match.game.id,
            seat=seat.number,
            label=in_every_language(lambda: _label_of(seat)),
            settings=match.game.settings,
            limits=usual | (match.game.limits or {}),
            bank=activity.options.get("bank") or BANK_SECONDS,
            tally=tally,
        )


def _label_of(seat: OpenSeat) -> str:
    activity = seat.activity
    title, part = shown_title(activity.model), format_of(activity).round_label(activity, seat.match)
    return title if part == _("Replay") else f"{title} · {part}"


@contextlib.asynccontextmanager
async def entered(
    student: Student, game: BotGame, source: int | None
) -> AsyncIterator[RoomSchedule]:
    """While this lasts, the room knows that the student's bot is here. Raises Refusal."""
    room = (await _rooms_with_bots.acquire(student.room_id)).room
    room.bots[student.id] = game.name
    try:
        yield RoomSchedule(room, student, game, source)
    finally:
        del room.bots[student.id]
        _rooms_with_bots.release(student.room_id)
