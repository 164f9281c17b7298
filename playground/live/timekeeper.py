"""Runs a game's clock: starts it, stores it as it runs, and ends the game when it runs out."""

import asyncio
import contextlib
import time
from dataclasses import replace

from games.core.record import Forfeit
from playground.common.errors import Refusal
from playground.live.session import Table

ARRIVAL_SECONDS = 30
"""How long a room's game waits for its players before the clocks start without them."""
SAVE_SECONDS = 3
"""The most of a player's time that a crash gives back."""

_TICK_SECONDS = 0.2


class Timekeeper:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._waited = 0.0

    async def run(self) -> None:
        while self._table.sitting.clock and not self._table.sitting.outcome:
            await asyncio.sleep(_TICK_SECONDS)
            async with self._table.lock:
                with contextlib.suppress(Refusal):  # The table has paused and said why.
                    await self.tick()

    async def tick(self) -> None:
        """Call with the table's lock held. Raises Refusal."""
        await self.check()
        table, sitting = self._table, self._table.sitting
        if sitting.clock is None or sitting.outcome or sitting.paused == "storage":
            return
        if sitting.awaits_players and sitting.room_id and not (sitting.held or sitting.paused):
            self._waited += _TICK_SECONDS  # Counting ticks leaves stalls out.
            if self._waited >= ARRIVAL_SECONDS:
                await table.commit(sitting, starts_clock=True)
        elif time.monotonic() - table.saved_at >= SAVE_SECONDS - _TICK_SECONDS:
            await table.save_clock()

    async def check(self) -> None:
        """Before anything that a player does, with the table's lock held. Raises Refusal."""
        table = self._table
        stalled = table.skip_stall()
        clock = table.sitting.clock
        if clock and (seat := clock.flagged(time.monotonic())) is not None:
            await table.commit(replace(table.sitting, forfeit=Forfeit(seat, "time")))
        elif stalled:
            await table.publish()
