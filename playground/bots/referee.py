"""Plays one game with one bot: asks, times, checks, and ends it if the bot cannot go on."""

import asyncio
import functools
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from django.utils.functional import Promise

from agents.core import Decision
from games.core import InputError, Json
from games.core.phrases import Phrase
from games.core.record import Forfeit
from playground.bots import limits
from playground.bots.answers import read_answer
from playground.bots.connection import Answer, BotConnection
from playground.bots.descriptor import BotGame
from playground.bots.tally import Fault, Stop, Tally
from playground.bots.timing import Pacer, Stopwatch, thinking_time
from playground.common.errors import Refusal
from playground.live.control import ControlledSession
from playground.realtime.hub import FRAME_SECONDS

Result = TypeVar("Result")

_RETRY_SECONDS = 1


@dataclass(frozen=True)
class ScheduledGame:
    """One seat of one stored game. `limits` are the game's; see `Game.limits`."""

    game_id: str
    seat: int
    label: str | Promise
    """A phrase or a lazy text, which the bot's socket translates."""
    settings: Json
    limits: Json
    bank: float
    tally: Tally
    move_seconds: float | None = None
    """In place of the usual limit."""
    shows_errors: bool = False
    """Whether the board may say what went wrong with the bot."""
    luck: int | None = None
    """Seeds the random numbers of a bot in the editor. The bot can read it."""


class Referee:
    """A result is read with its tally, so `save_tally` is called before the game is ended."""

    def __init__(
        self,
        bot_game: BotGame,
        game: ControlledSession[Any],
        scheduled: ScheduledGame,
        connection: BotConnection,
        save_tally: Callable[[], Awaitable[None]],
    ) -> None:
        self._save_tally = save_tally
        self._bot_game, self._game, self._scheduled, self._connection = (
            bot_game,
            game,
            scheduled,
            connection,
        )
        self._seat, self._tally = game.bot_seat(scheduled.seat), scheduled.tally
        self._protocol = bot_game.new_protocol(scheduled.seat)
        self._pacer = Pacer(scheduled.limits.get("seconds") or 0, time.monotonic())
        self._invalid_in_a_row = self._failures_in_a_row = 0
        self._is_starting = True
        self._shown_at, self._actions_told = 0.0, 0

    async def run(self) -> None:
        """Until the game's end is stored. Cancelling it loses no move."""
        try:
            if self._tally.stopped == "absent" and not self._game.summary().outcome:
                self._tally.stopped = ""
                await self._save_tally()
            while (state := await self._seat.next_turn()) is not None:
                if stop := self._reason_to_stop():
                    self._tally.stopped = stop
                    await self._end("time" if stop == "bank" else "left")
                elif self._protocol.is_out_of_rounds(
                    state, self._tally.faults, self._scheduled.limits
                ):
                    await self._end("time")
                elif forced := await self._compute(self._protocol.forced, state):
                    await self._seat.play(state, forced)
                else:
                    await self._take_turn(state)
        finally:
            await self._seat.save()

    def _reason_to_stop(self) -> Stop:
        if self._tally.seconds >= self._scheduled.bank:
            return "bank"
        if self._failures_in_a_row >= limits.FAILURES_IN_A_ROW:
            return "failures"
        return "invalid" if self._invalid_in_a_row >= self._bot_game.invalid_in_a_row else ""

    async def _end(self, reason: Literal["time", "left"]) -> None:
        await self._save_tally()
        try:
            await asyncio.shield(self._game.end(Forfeit(self._scheduled.seat, reason)))
        except Refusal:  # Storage has failed.
            await asyncio.sleep(_RETRY_SECONDS)

    async def _take_turn(self, state: Any) -> None:
        answer, thought, is_excused = await self._ask(state)
        await self._pacer.wait(thought)
        if answer.failure:
            # The relay and the editor start the bot again, so it knows nothing.
            self._protocol = self._bot_game.new_protocol(self._scheduled.seat)
            self._is_starting = True
        if is_excused or not self._seat.awaits(state):  # The game may have paused or ended.
            return
        if answer.failure:
            self._failures_in_a_row += 1
            await self._fault(state, answer.failure, _failure_text(answer.failure))
        elif self._tally.seconds < self._scheduled.bank:
            self._failures_in_a_row = 0
            await self._play(state, answer.action, thought)

    async def _play(self, state: Any, answer: str, seconds: float) -> None:
        try:
            action, decision = await self._compute(self._read, state, answer, seconds)
            await self._seat.play(state, action, decision)
        except InputError as error:
            self._invalid_in_a_row += 1
            await self._fault(state, "invalid", error.phrase)
        else:
            self._invalid_in_a_row = 0
            self._tally.moves += 1
            if self._tally.moves == 1:
                await self._save_tally()

    def _read(self, state: Any, answer: str, seconds: float) -> tuple[str, Decision | None]:
        """The action and the thinking behind it. This asks the rules. Raises InputError."""
        choice = read_answer(answer)
        action = self._protocol.action(state, choice.action)
        spell = functools.partial(self._protocol.legal_action, state)
        decision = choice.thought(spell, seconds) if choice.values else None
        return action, decision and self._protocol.with_details(state, decision)

    async def _fault(self, state: Any, fault: Fault, reason: str) -> None:
        self._tally.count(fault)
        if self._tally.faults == 1:
            await self._save_tally()
        await self._connection.tell({"type": "fault", "fault": fault, "message": reason})
        if substitute := await self._compute(self._protocol.substitute, state):
            await self._seat.play(state, substitute)

    async def _ask(self, state: Any) -> tuple[Answer, float, bool]:
        """Gives the answer, what it was charged, and whether it is a timeout that we caused.

        A bot on the server's own machine freezes with it, and then reports a timeout itself.
        """
        tally, bank = self._tally, self._scheduled.bank - self._tally.seconds
        usual = self._scheduled.move_seconds or limits.MOVE_SECONDS
        limit = min(usual, bank) + limits.START_SECONDS * self._is_starting
        free = limits.START_SECONDS if self._is_starting and not tally.starts else 0.0
        if self._bot_game.sends_history:
            self._protocol.follow(self._seat.history())
        line = await self._compute(self._protocol.line, state, bank)
        question = {"line": line, "limit": limit, "bank": round(bank, 3), **self._view_for_page()}
        if self._connection.wants_states:
            question |= self._state_for_function(state)
        tally.starts += self._is_starting
        self._is_starting = False
        watch, reported = Stopwatch(), 0.0
        try:
            answer = await self._connection.ask(question, watch, limit + limits.LAG_SECONDS)
            reported = answer.seconds
        finally:  # Hanging up in mid-turn must not buy time.
            thought = thinking_time(watch.read(), reported)
            charged = max(0.0, min(thought, limit) - free)
            tally.charge(charged)
        was_stalled = watch.has_stalled and watch.seconds < limit
        return answer, charged, was_stalled and answer.failure == "timeout"

    def _state_for_function(self, state: Any) -> Json:
        """What functions/states.py needs to rebuild the state."""
        if self._bot_game.is_real_time:
            return {"record": state.data.hex()}
        history = self._seat.history()
        since = self._actions_told if self._actions_told <= len(history) else 0
        self._actions_told = len(history)
        return {"since": since, "history": history[since:]}

    def _view_for_page(self) -> Json:
        """For a page that shows the game, at most once a frame."""
        if not self._connection.wants_views or time.monotonic() - self._shown_at < FRAME_SECONDS:
            return {}
        self._shown_at = time.monotonic()
        scores = self._game.summary().scores
        return {"view": self._game.view(), "scores": scores, "tally": self._tally.stored()}

    async def _compute(self, work: Callable[..., Result], *arguments: Any) -> Result:
        if self._bot_game.has_slow_lines:
            return await asyncio.to_thread(work, *arguments)
        return work(*arguments)


def _failure_text(failure: Fault) -> str:
    return (
        Phrase("the bot crashed")
        if failure == "crash"
        else Phrase("the bot did not answer in time")
    )
