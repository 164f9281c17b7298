"""Keeps a game's ticks coming, for a person or for an agent."""

import asyncio
import contextlib
import logging
import time

from playground.common.metrics import TICK_LAG
from playground.play.pacman.pilot import TICK_SECONDS, Pilot
from playground.play.pacman.session import Phase, Table
from playground.play.pacman.timeline import REWIND_TICKS
from playground.realtime.database import RETRY_SECONDS

_log = logging.getLogger(__name__)

# With the rewind window, a crash loses at most a second.
_SAVE_TICKS = 15
_SILENT_TICKS = 25
_FROZEN_TICKS = 15
_FORGOTTEN_SECONDS = 0.2


class Runner:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        table, due_at = self._table, 0.0
        while True:
            while not table.is_running:
                self._woken.clear()
                await (self._retry_storage() if self._awaits_storage() else self._woken.wait())
                due_at = time.monotonic()
            await asyncio.sleep(due_at - time.monotonic())
            async with table.lock:
                if table.is_running:
                    TICK_LAG.observe(max(0, time.monotonic() - due_at))
                    await self._beat(due_at)
            due_at += TICK_SECONDS if table.resting else table.game.pace
            if time.monotonic() - due_at > _FORGOTTEN_SECONDS:
                due_at = time.monotonic()

    def _awaits_storage(self) -> bool:
        """A person goes on when they are ready, and an agent by itself."""
        table = self._table
        return bool(table.paused == "storage" and table.pilot and table.hub.viewers)

    async def _retry_storage(self) -> None:
        table = self._table
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(RETRY_SECONDS):
                await self._woken.wait()
        async with table.lock:
            if self._awaits_storage() and not self._woken.is_set():
                table.paused = table.game.paused
                table.enter("playing")
                await table.publish()

    async def _beat(self, due_at: float) -> None:
        table = self._table
        if table.resting:
            table.resting -= 1
            if table.resting:
                return
            table.enter("playing" if table.phase == "ready" else "ready")
            await self.think(due_at)
        elif table.pilot:
            await self.move_agent(table.pilot, due_at)
            table.moves += 1
            table.late_moves += time.monotonic() - due_at > TICK_SECONDS
        else:
            await self._move_person()
        await table.publish_tick()

    async def _move_person(self) -> None:
        """Only what has reached the player's browser counts, so nobody dies in a dropout."""
        table, timeline = self._table, self._table.timeline
        is_silent = timeline.now - table.delivered >= _SILENT_TICKS
        if is_silent or table.delivered - table.seen >= _FROZEN_TICKS:
            await self._go_back()
            return
        timeline.advance()
        if timeline.is_held and not timeline.is_dying:
            await self.settle(timeline.now)
        else:
            await self.settle(min(timeline.now - REWIND_TICKS, table.delivered))

    async def move_agent(self, pilot: Pilot, due_at: float) -> None:
        timeline = self._table.timeline
        if action := pilot.action_in(timeline.state):
            timeline.wish = action
            timeline.advance()
            await self.settle(timeline.now)
        await self.think(due_at)

    async def think(self, due_at: float) -> None:
        """Have the agent decide in the state that is about to be shown."""
        table, state = self._table, self._table.timeline.state
        if not table.pilot or table.resting or table.is_finished or table.pilot.action_in(state):
            return
        try:
            await table.pilot.think(state, due_at)
        except Exception:
            _log.exception("The agent failed in game %s", table.game.id)
            table.halt("agent")
            await table.save()

    async def settle(self, tick: int) -> None:
        """Deaths and endings are stored before they show."""
        table, timeline = self._table, self._table.timeline
        ends = timeline.settle(tick)
        if not (ends or table.paused or len(timeline.unsaved) >= _SAVE_TICKS):
            return
        if await table.save() and ends:
            ending: Phase = "dying" if timeline.state.has_died else "cleared"
            table.enter("playing" if table.paused and not table.is_finished else ending)

    async def stop(self, reason: str) -> None:
        """Pause where the game stands. Nothing is taken back, not even a death that is held."""
        self._table.halt(reason)
        await self.settle(self._table.timeline.now)

    async def _go_back(self) -> None:
        """The player has fallen silent: wait at the last tick that reached them."""
        table = self._table
        table.timeline.settle(table.delivered)
        table.timeline.drop_unsettled()
        table.halt("connection")
        await table.save()
