"""Takes the agents' turns at a table, for as long as a person, a bot or a room is there."""

import asyncio
import contextlib
import functools
import logging
import math
import time
from dataclasses import replace

from agents.core import Agent
from games.core.record import Forfeit
from playground.common.errors import Refusal
from playground.live.session import Table
from playground.live.state import MAX_AGENT_STEPS, GameState, Step
from playground.realtime.database import RETRY_SECONDS
from playground.realtime.hub import FRAME_SECONDS
from playground.realtime.thinking import Priority, pool
from playground.realtime.warmup import warm_up
from playground.visitors.shares import Share

_log = logging.getLogger(__name__)


class Runner:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._agents: dict[tuple[int | None, str], Agent] = {}
        self._acted_at = time.monotonic()

    async def run(self) -> None:
        table, changed = self._table, self._table.listener()
        while True:
            changed.clear()
            if self._awaits_storage():
                await self._retry_storage()
                continue
            if (wait := self._seconds_until_turn()) != 0:
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(wait):
                        await changed.wait()
                continue
            try:
                await self._take_turns()
            except Refusal:
                pass  # The table has paused and said why.
            except Exception:
                _log.exception("An agent failed in game %s", table.sitting.id)
                async with table.lock:
                    await table.halt("agent")

    @property
    def _is_wanted(self) -> bool:
        sitting = self._table.sitting
        return bool(self._table.hub.viewers or sitting.room_id or sitting.has_program)

    def _awaits_storage(self) -> bool:
        """A person's clock stays stopped, since their move might still fail."""
        sitting = self._table.sitting
        is_free = bool(sitting.acting_agent) or sitting.clock is None
        return sitting.paused == "storage" and is_free and self._is_wanted

    async def _retry_storage(self) -> None:
        await asyncio.sleep(RETRY_SECONDS)
        async with self._table.lock:
            with contextlib.suppress(Refusal):
                if self._awaits_storage():
                    await self._table.commit(self._table.sitting)

    def _seconds_until_turn(self) -> float | None:
        """None means not until something changes."""
        table, sitting = self._table, self._table.sitting
        if sitting.held or not (sitting.acting_agent and self._is_wanted):
            return None
        if sitting.paused:
            return 0 if table.steps_granted else None
        if not sitting.agents_only:
            return 0
        return max(0, self._acted_at + max(sitting.pace, FRAME_SECONDS) - time.monotonic())

    async def _take_turns(self) -> None:
        table, before = self._table, self._table.sitting
        if before.paused:
            table.steps_granted -= 1
        await warm_up(before.kind.name).wait()
        await warm_up(before.kind.warm_up_name(before.acting_agent or "")).wait()
        self._acted_at = time.monotonic()
        no_person = before.agents_only or before.has_program
        priority = Priority.WATCHED if no_person else Priority.OPPONENT
        after, steps = await pool.run(
            priority, functools.partial(self._think, before), Share(before.room_id, before.host)
        )
        async with table.lock:
            now = table.sitting
            # A command may have come in meanwhile: a pause, or a player taking the seat back.
            unchanged = (now.seq, now.acting_agent) == (before.seq, before.acting_agent)
            if unchanged and not now.held and (before.paused or not now.paused):
                await table.commit(_retire_agent_at_limit(now.following(after)), steps)

    def _think(self, sitting: GameState) -> tuple[GameState, list[Step]]:
        """Play as many actions as the pace puts in one frame."""
        allowed = (
            1 if sitting.paused else FRAME_SECONDS / sitting.pace if sitting.pace else math.inf
        )
        deadline = time.monotonic() + FRAME_SECONDS
        steps: list[Step] = []
        while True:
            hurried = sitting.agents_only and pool.crowded and not sitting.sealed
            budget = sitting.kind.hurried_budget if hurried else sitting.kind.budget
            decision = self._agent(sitting).decide(sitting.state, budget)
            if hurried:
                decision = replace(decision, details={**decision.details, "hurried": True})
            sitting, taken = sitting.after(decision.action, decision)
            steps += taken
            allowed -= 1
            if allowed < 1 or not sitting.acting_agent or time.monotonic() > deadline:
                return sitting, steps

    def _agent(self, sitting: GameState) -> Agent:
        seat, name = key = sitting.actor, sitting.acting_agent
        if key not in self._agents:
            seed = sitting.seed.for_agents + (seat or 0)
            self._agents[key] = sitting.kind.make_agent(name, seed)
        return self._agents[key]


def _retire_agent_at_limit(sitting: GameState) -> GameState:
    seat = sitting.actor
    if sitting.seq < MAX_AGENT_STEPS or seat is None or not sitting.acting_agent:
        return sitting
    if sitting.players[seat].stand_in:
        return sitting.with_players([seat], stand_in="")
    return replace(sitting, forfeit=Forfeit(seat, "left"))
