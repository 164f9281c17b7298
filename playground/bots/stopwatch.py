"""Measures the time during which the server could have heard a bot."""

import asyncio
from typing import Any

from playground.realtime.stalls import StallDetector

_LOOK_SECONDS = 0.2


class Stopwatch:
    """It starts when it is made, and stands still while the server does."""

    def __init__(self) -> None:
        self.seconds, self.has_stalled = 0.0, False
        self._stalls = StallDetector()

    def read(self) -> float:
        if (gap := self._stalls.look()).is_stall:
            self.has_stalled = True
        else:
            self.seconds += gap.end - gap.start
        return self.seconds

    async def wait(self, awaited: asyncio.Future[Any], seconds: float) -> bool:
        """Whether `awaited` is done before the watch shows `seconds`."""
        while not awaited.done() and (left := seconds - self.read()) > 0:
            await asyncio.wait([awaited], timeout=min(left, _LOOK_SECONDS))
        return awaited.done()
