"""How long a bot has thought, and how long its next move is held back."""

import asyncio
import time
from typing import Any

from playground.bots import limits
from playground.realtime.stalls import StallDetector

_POLL_SECONDS = 0.2

_CATCH_UP_SECONDS = 0.5


class Stopwatch:
    """Counts from its creation, without the time during which the server was frozen."""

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
            await asyncio.wait([awaited], timeout=min(left, _POLL_SECONDS))
        return awaited.done()


class Pacer:
    """Holds the least time between moves, on a schedule that only the bot's thinking delays.

    So time lost to the network or a busy server is made up, unless it was a real stop.
    """

    def __init__(self, least_seconds: float, now: float) -> None:
        self._least = least_seconds
        self._due = now

    def delay(self, thought: float, now: float) -> float:
        """How long to hold back the next move, which took `thought` seconds to find."""
        self._due += max(self._least, thought)
        if self._due < now - _CATCH_UP_SECONDS:
            self._due = now
        return max(0.0, self._due - now)

    async def wait(self, thought: float) -> None:
        if self._least and (seconds := self.delay(thought, time.monotonic())):
            await asyncio.sleep(seconds)


def thinking_time(elapsed: float, reported: float) -> float:
    """The bot's own figure, so that lag is free, but at most LAG_SECONDS below the server's."""
    return min(elapsed, max(reported, elapsed - limits.LAG_SECONDS))
