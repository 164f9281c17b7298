"""Plays one game with one bot: asks, times, checks, and ends it if the bot cannot go on."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any, Literal, TypeVar

from games.core import InputError, Json
from games.core.phrases import Phrase
from games.core.record import Forfeit
from playground.bots import limits
from playground.bots.dialects import new_dialect
from playground.bots.fixtures import Fixture
from playground.bots.pacing import Pacer
from playground.bots.stopwatch import Stopwatch
from playground.bots.tally import Fault, Stop, thinking_time
from playground.bots.wire import Answer, Wire
from playground.common.errors import Refusal
from playground.live.control import ControlledSession
from playground.realtime.hub import FRAME_SECONDS

Result = TypeVar("Result")

_RETRY_SECONDS = 1


class Referee:
    """`keep` stores the tally. A result is read with it, so it must be stored before the end."""

    def __init__(
        self,
        kind: str,
        game: ControlledSession[Any],
        fixture: Fixture,
        wire: Wire,
        keep: Callable[[], Awaitable[None]],
    ) -> None:
        self._keep = keep
        self._kind, self._game, self._fixture, self._wire = kind, game, fixture, wire
        self._proxy, self._tally = game.bot_seat(fixture.seat), fixture.tally
        self._dialect = new_dialect(kind, fixture.seat)
        self._pacer = Pacer(fixture.limits.get("seconds") or 0, time.monotonic())
        self._invalid_in_a_row = self._failures_in_a_row = 0
        self._is_starting = True
        self._shown_at = 0.0

    async def run(self) -> None:
        """Until the game's end is stored. Cancelling it loses no move."""
        try:
            if self._tally.stopped == "absent" and not self._game.summary().outcome:
                self._tally.stopped = ""
                await self._keep()
            while (state := await self._proxy.next_turn()) is not None:
                if stop := self._reason_to_stop():
                    self._tally.stopped = stop
                    await self._end("time" if stop == "bank" else "left")
                elif self._dialect.is_out_of_rounds(
                    state, self._tally.faults, self._fixture.limits
                ):
                    await self._end("time")
                elif forced := await self._compute(self._dialect.forced, state):
                    await self._proxy.play(state, forced)
                else:
                    await self._take_turn(state)
        finally:
            await self._proxy.save()

    def _reason_to_stop(self) -> Stop:
        if self._tally.seconds >= self._fixture.bank:
            return "bank"
        if self._failures_in_a_row >= limits.FAILURES_IN_A_ROW:
            return "failures"
        return "invalid" if self._invalid_in_a_row >= self._dialect.invalid_in_a_row else ""

    async def _end(self, reason: Literal["time", "left"]) -> None:
        await self._keep()
        try:
            await asyncio.shield(self._game.end(Forfeit(self._fixture.seat, reason)))
        except Refusal:  # Storage has failed.
            await asyncio.sleep(_RETRY_SECONDS)

    async def _take_turn(self, state: Any) -> None:
        answer, thought, is_excused = await self._ask(state)
        await self._pacer.wait(thought)
        if answer.failure:
            # The relay and the editor start the bot again, so it knows nothing.
            self._dialect, self._is_starting = new_dialect(self._kind, self._fixture.seat), True
        if is_excused or not self._proxy.awaits(state):  # The game may have paused or ended.
            return
        if answer.failure:
            self._failures_in_a_row += 1
            await self._fault(state, answer.failure, _failure_text(answer.failure))
        elif self._tally.seconds < self._fixture.bank:
            self._failures_in_a_row = 0
            await self._play(state, answer.action.strip())

    async def _play(self, state: Any, answer: str) -> None:
        try:
            await self._proxy.play(state, self._dialect.action(state, answer))
        except InputError as error:
            self._invalid_in_a_row += 1
            await self._fault(state, "invalid", error.phrase)
        else:
            self._invalid_in_a_row = 0
            self._tally.moves += 1
            if self._tally.moves == 1:
                await self._keep()

    async def _fault(self, state: Any, fault: Fault, reason: str) -> None:
        self._tally.count(fault)
        if self._tally.faults == 1:
            await self._keep()
        await self._wire.tell({"type": "fault", "fault": fault, "message": reason})
        if substitute := await self._compute(self._dialect.substitute, state):
            await self._proxy.play(state, substitute)

    async def _ask(self, state: Any) -> tuple[Answer, float, bool]:
        """Gives the answer, what it was charged, and whether it is a timeout that we caused.

        A bot on the server's own machine freezes with it, and then reports a timeout itself.
        """
        tally, bank = self._tally, self._fixture.bank - self._tally.seconds
        limit = min(limits.MOVE_SECONDS, bank) + limits.START_SECONDS * self._is_starting
        free = limits.START_SECONDS if self._is_starting and not tally.starts else 0.0
        line = await self._compute(self._dialect.line, state, bank)
        question = {"line": line, "limit": limit, "bank": round(bank, 3), **self._picture()}
        tally.starts += self._is_starting
        self._is_starting = False
        watch, reported = Stopwatch(), 0.0
        try:
            answer = await self._wire.ask(question, watch, limit + limits.LAG_SECONDS)
            reported = answer.seconds
        finally:  # Hanging up in mid-turn must not buy time.
            thought = thinking_time(watch.read(), reported)
            charged = max(0.0, min(thought, limit) - free)
            tally.charge(charged)
        was_stalled = watch.has_stalled and watch.seconds < limit
        return answer, charged, was_stalled and answer.failure == "timeout"

    def _picture(self) -> Json:
        """For a page that shows the game, at most once a frame."""
        if not self._wire.wants_views or time.monotonic() - self._shown_at < FRAME_SECONDS:
            return {}
        self._shown_at = time.monotonic()
        scores = self._game.summary().scores
        return {"view": self._game.view(), "scores": scores, "tally": self._tally.stored()}

    async def _compute(self, work: Callable[..., Result], *arguments: Any) -> Result:
        if self._dialect.is_quick:
            return work(*arguments)
        return await asyncio.to_thread(work, *arguments)


def _failure_text(failure: Fault) -> str:
    return (
        Phrase("the bot crashed")
        if failure == "crash"
        else Phrase("the bot did not answer in time")
    )
