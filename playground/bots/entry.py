"""The programme of a student's bot in a room: every open bout in which it has a seat."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from django.utils.functional import lazy
from django.utils.translation import gettext as _

from games.core import Json
from playground.bots.fixtures import BotSchedule, Fixture
from playground.bots.room_bots import Duty, RoomBots, duties, paddocks, store_tally
from playground.bots.tally import Tally
from playground.classroom.formats import format_of, shown_title
from playground.classroom.formats.base import BANK_SECONDS
from playground.classroom.models import Match, SeatStatus, Student
from playground.common.errors import Refusal
from playground.live.classroom_game import get_classroom_game
from playground.realtime.database import in_database_thread
from playground.realtime.hub import FRAME_SECONDS

_REAL_TIME_GAMES = ("pacman",)


class Entry(BotSchedule):
    def __init__(self, paddock: RoomBots, student: Student, game: str, source: int | None) -> None:
        self.game, self._source = game, source
        self._paddock, self._store, self._student = paddock, paddock.room.store, student
        self._finished: set[str] = set()
        self._found: tuple[int, Duty | None] = (-1, None)

    def welcome(self) -> Json:
        waiting = self._student.status == SeatStatus.WAITING
        room = self._store.state.model
        return {"name": self._student.name, "room": str(room), "waiting": waiting}

    async def next_fixture(self) -> Fixture:
        while True:
            if (duty := self._duty()) and (fixture := await in_database_thread(self._read, duty)):
                return fixture
            await asyncio.sleep(2 * FRAME_SECONDS)

    def is_current(self, fixture: Fixture) -> bool:
        duty = self._duty()
        return duty is not None and duty.match.game_id == fixture.game_id

    async def keep(self, fixture: Fixture, result: Json | None) -> None:
        if result:
            self._finished.add(fixture.game_id)
            self._found = (-1, None)
        await store_tally(self._paddock.room, fixture.game_id, fixture.seat, fixture.tally)

    def _duty(self) -> Duty | None:
        if self._store.is_deleted:
            raise Refusal("unknown_room", "The host has deleted this room.")
        if self._found[0] != self._store.changes:
            self._check_seat()
            own = (duty for duty in duties(self._store.state) if self._is_own(duty))
            self._found = (self._store.changes, next(own, None))
        return self._found[1]

    def _is_own(self, duty: Duty) -> bool:
        same = (duty.student_id, duty.activity.model.game) == (self._student.id, self.game)
        return same and duty.match.game_id not in self._finished

    def _check_seat(self) -> None:
        student = self._store.state.students.get(self._student.id)
        if not student or student.is_gone or student.bot_token != self._student.bot_token:
            raise Refusal("no_seat")

    def _read(self, duty: Duty) -> Fixture | None:
        match = Match.objects.select_related("game").filter(id=duty.match.id).first()
        if match is None or match.game is None:
            return None
        activity, tally = duty.activity, Tally.from_stored(match.tallies.get(str(duty.seat)))
        tally.source = self._source
        return Fixture(
            game_id=match.game.id,
            seat=duty.seat,
            label=lazy(label_of, str)(duty),
            settings=match.game.settings,
            limits=self._usual_limits(duty) | (match.game.limits or {}),
            bank=activity.options.get("bank") or BANK_SECONDS,
            tally=tally,
        )

    def _usual_limits(self, duty: Duty) -> Json:
        """On the wall, Pac-Man runs no faster for a bot than for a person."""
        shown = self.game in _REAL_TIME_GAMES and format_of(duty.activity).becomes_current
        return {"seconds": get_classroom_game(self.game).pace} if shown else {}


def label_of(duty: Duty) -> str:
    activity = duty.activity
    title, part = shown_title(activity.model), format_of(activity).round_label(activity, duty.match)
    return title if part == _("Replay") else f"{title} · {part}"


@contextlib.asynccontextmanager
async def entered(student: Student, game: str, source: int | None) -> AsyncIterator[Entry]:
    """While this lasts, the room knows that the student's bot is here. Raises Refusal."""
    paddock = await paddocks.acquire(student.room_id)
    paddock.room.bots[student.id] = game
    try:
        yield Entry(paddock, student, game, source)
    finally:
        del paddock.room.bots[student.id]
        paddocks.release(student.room_id)
