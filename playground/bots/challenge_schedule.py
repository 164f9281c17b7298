"""Takes a connected bot to whichever challenger is waiting for its move."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator
from typing import Any

from django.urls import reverse
from msgspec.structs import replace

from games.core import Json
from games.core.phrases import Phrase
from playground.bots import challenges, limits
from playground.bots.connection import Answer
from playground.bots.descriptor import get_bot_game
from playground.bots.models import Challenge, valid_challenges
from playground.bots.referee import Referee, ScheduledGame
from playground.bots.schedule import BotSchedule
from playground.bots.tally import Fault, Tally
from playground.classroom.formats.base import BANK_SECONDS
from playground.common.errors import Refusal
from playground.common.names import printable
from playground.live.challenged import challenged_bot
from playground.live.classroom_game import get_classroom_game
from playground.live.control import ControlledSession
from playground.live.models import Game
from playground.live.turns.commands import after_command
from playground.realtime.database import in_database_thread

_POLL_SECONDS = 0.1
_WATCHED_SECONDS = 0.8
_LOCAL_MOVE_SECONDS = 7 * 24 * 3600
"""For `playground play`, whose function may stand at a breakpoint."""

_Session = ControlledSession[Any]


class PatientReferee(Referee):
    """Plays nothing in a bot's place and forfeits no game: a fault pauses the game."""

    _error = ""

    async def _ask(self, state: Any) -> tuple[Answer, float, bool]:
        asked = await super()._ask(state)
        self._error = printable(asked[0].error)
        self._tally.seconds = 0  # So the bank never runs out.
        return asked

    async def _fault(self, state: Any, fault: Fault, reason: str) -> None:
        self._tally.count(fault)
        self._invalid_in_a_row = self._failures_in_a_row = 0
        await self._connection.tell({"type": "fault", "fault": fault, "message": reason})
        await self._seat.save()
        async with self._game.lock:
            # An error may quote the source, which is not for a challenger.
            self._game.bot_error = (self._error or reason) if self._scheduled.shows_errors else ""
            await self._game.halt("bot")


class ChallengeSchedule(BotSchedule):
    """The bot plays one game at a time, and is called away to the next between two moves."""

    referee = PatientReferee

    def __init__(self, challenge: Challenge) -> None:
        self._challenge, self.game = challenge, get_bot_game(challenge.game)
        self.waits_for_agents = self.game.rules_need_kernels  # None of our agents plays here.
        self._author = challenges.author_of(challenge)
        self._bot = challenged_bot(challenge.player_id)
        route = [challenge.game, challenge.code]
        self._board = None if challenge.bot else reverse("bots:board", args=route)
        self._served: dict[str, float] = {}
        self._tallies: dict[str, Tally] = {}
        self._declined: set[str] = set()
        self._checked_at = time.monotonic()

    def welcome(self) -> Json:
        return {"challenge": True, "board": self._board}

    async def next_game(self) -> ScheduledGame:
        while True:
            await self._check_token()
            for session in filter(self._awaits_rematch, self._sessions()):
                await asyncio.shield(self._answer_rematch(session))
            if waiting := list(filter(_awaits_move, self._sessions())):
                longest = min(waiting, key=lambda each: self._served.get(each.game.id, 0))
                return await self._scheduled(longest)
            await asyncio.sleep(_POLL_SECONDS)

    def is_current(self, scheduled: ScheduledGame) -> bool:
        own = self._bot.games.get(scheduled.game_id)
        if not isinstance(own, ControlledSession) or not own.hub.viewers:
            return False
        others = (each for each in self._sessions() if each is not own)
        is_called = any(_awaits_move(each) or self._awaits_rematch(each) for each in others)
        return _awaits_move(own) or not is_called

    async def save_tally(self, scheduled: ScheduledGame, result: Json | None) -> None:
        """Nothing depends on a tally here, so it lasts only as long as the connection."""
        self._served[scheduled.game_id] = time.monotonic()
        await self._check_token()

    async def announce(self, is_connected: bool) -> None:
        """To the challengers. A bot that arrives may have been mended, so its games go on."""
        self._bot.is_connected = is_connected
        self._bot.board_url = self._board
        for session in self._sessions():
            async with session.lock:
                with contextlib.suppress(Refusal):  # The frame says that storage has failed.
                    if is_connected and session.game.paused == "bot":
                        await session.commit(replace(session.game, paused=""))
                    else:
                        await session.publish()

    def _sessions(self) -> list[_Session]:
        return [each for each in self._bot.games.values() if isinstance(each, ControlledSession)]

    async def _check_token(self) -> None:
        if time.monotonic() - self._checked_at > limits.SAVE_TALLY_SECONDS:
            self._checked_at = time.monotonic()
            valid = valid_challenges().filter(token=self._challenge.token)
            if not await in_database_thread(valid.exists):
                raise Refusal("no_seat")

    async def _scheduled(self, session: _Session) -> ScheduledGame:
        game, is_local = session.game, self._challenge.bot is None
        stored = await in_database_thread(lambda: Game.objects.get(id=game.id))
        pace = get_classroom_game(stored.kind).pace or _WATCHED_SECONDS
        return ScheduledGame(
            game_id=game.id,
            seat=_seat_in(session),
            label=Phrase("Challenge"),
            settings=stored.settings,
            limits={"seconds": pace} if len(game.players) == 1 else {},
            bank=_LOCAL_MOVE_SECONDS if is_local else BANK_SECONDS,
            tally=self._tallies.setdefault(game.id, Tally()),
            move_seconds=_LOCAL_MOVE_SECONDS if is_local else None,
            shows_errors=is_local or game.host == self._author,
        )

    def _awaits_rematch(self, session: _Session) -> bool:
        game = session.game
        wishes = [player.wants_rematch for player in game.players]
        return any(wishes) and not all(wishes) and game.id not in self._declined

    async def _answer_rematch(self, session: _Session) -> None:
        game_id, player = session.game.id, self._challenge.player_id
        allowed = await in_database_thread(challenges.allows_rematch, self._challenge.id, game_id)
        async with session.lock:
            try:
                if not allowed:
                    raise challenges.ended()
                await session.commit(after_command(session.game, player, "rematch", None))
            except Refusal as refusal:
                self._declined.add(game_id)
                session.bot_error = refusal.phrase
                await session.publish()


def _seat_in(session: _Session) -> int:
    return int(session.game.challenged_seat)


def _awaits_move(session: _Session) -> bool:
    """Nobody waits in a game that is not open anywhere, so the bot leaves that alone."""
    is_due = session.bot_turn(_seat_in(session)) is not None
    return bool(session.hub.viewers) and not session.is_finished and is_due


@contextlib.asynccontextmanager
async def challenged(challenge: Challenge, source: int | None) -> AsyncIterator[ChallengeSchedule]:
    """While this lasts, the challengers know that the bot is here. Raises Refusal."""
    await in_database_thread(
        lambda: Challenge.objects.filter(id=challenge.id).update(source=source)
    )
    schedule = ChallengeSchedule(challenge)
    try:
        await asyncio.shield(schedule.announce(True))
        yield schedule
    finally:
        await asyncio.shield(schedule.announce(False))
