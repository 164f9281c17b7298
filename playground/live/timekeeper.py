"""Ends a game when a clock runs out, and pauses it when the machine has slept."""

import asyncio
import contextlib
import time
from dataclasses import replace

from games.core.record import Forfeit
from playground.live.errors import Refusal
from playground.live.table import Table

_TICK_SECONDS = 0.2
_SLEPT_AFTER_SECONDS = 5


class Timekeeper:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._looked = time.monotonic(), time.time()

    async def run(self) -> None:
        while self._table.sitting.clock and not self._table.sitting.outcome:
            await asyncio.sleep(_TICK_SECONDS)
            async with self._table.lock:
                with contextlib.suppress(Refusal):  # The table has paused and said why.
                    await self.check()

    async def check(self) -> None:
        """Call with the table's lock held."""
        (last, last_wall), sitting = self._looked, self._table.sitting
        now, now_wall = self._looked = time.monotonic(), time.time()
        if sitting.clock is None or sitting.clock.running is None:
            return
        # Whether the monotonic clock runs during sleep depends on the system, so ask both.
        if max(now - last, now_wall - last_wall) > _SLEPT_AFTER_SECONDS:
            stopped = sitting.clock.switched(last, None)
            await self._table.commit(replace(sitting, clock=stopped, paused="restart"))
        elif (seat := sitting.clock.flagged(now)) is not None:
            await self._table.commit(replace(sitting, forfeit=Forfeit(seat, "time")))
