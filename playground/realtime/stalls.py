"""Notices when the server itself has not run: frozen, overloaded, or asleep with its lid shut."""

import time
from typing import NamedTuple

STALL_SECONDS = 1


class Gap(NamedTuple):
    """The time between two calls of `look`. `start` and `end` are monotonic instants."""

    start: float
    end: float
    seconds: float

    @property
    def is_stall(self) -> bool:
        return self.seconds > STALL_SECONDS


class StallDetector:
    """Call `look` several times a second, and before charging anyone for time."""

    def __init__(self) -> None:
        self._looked = time.monotonic(), time.time()

    def look(self) -> Gap:
        last, last_wall = self._looked
        now, now_wall = self._looked = time.monotonic(), time.time()
        # Whether the monotonic clock runs during sleep depends on the system, so ask both.
        return Gap(last, now, max(now - last, now_wall - last_wall))
