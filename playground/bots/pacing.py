"""Holds the least time between a bot's moves."""

import asyncio
import time

_CATCH_UP_SECONDS = 0.5


class Pacer:
    """Moves are due on a schedule, which only the bot's own thinking pushes back.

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
