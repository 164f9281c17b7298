"""When a scripted student acts."""

import asyncio
import random
import time


class Pace:
    """Thinks for about `period` seconds before each action."""

    def __init__(self, period: float, luck: random.Random) -> None:
        self.period, self._luck = period, luck

    async def wait(self) -> None:
        await asyncio.sleep(self.period * self._luck.uniform(0.5, 1.5))

    def seen(self) -> None:
        """The action has shown on their screen."""


class Timetable(Pace):
    """Actions fall due every `period` seconds, whether or not the server keeps up.

    A delay counts from then, so a slow answer also counts against the actions behind it.
    """

    def __init__(self, period: float, luck: random.Random, start: asyncio.Future[float]) -> None:
        super().__init__(period, luck)
        self._start, self._offset = start, luck.uniform(0, period)
        self._seen_at: list[float] = []

    async def wait(self) -> None:
        await asyncio.shield(self._start)
        await asyncio.sleep(self._due(len(self._seen_at)) - time.monotonic())

    def seen(self) -> None:
        self._seen_at.append(time.monotonic())

    def count_seen(self, begin: float, end: float) -> int:
        return sum(begin <= moment < end for moment in self._seen_at)

    def delays(self, begin: float, end: float, now: float) -> list[float]:
        """Of all actions due from `begin` to `end`. One not seen has waited until `now`."""
        slots = range(int((end - self._due(0)) / self.period) + 1)
        moments = self._seen_at + [now] * len(slots)
        return [moments[slot] - self._due(slot) for slot in slots if begin <= self._due(slot) < end]

    def _due(self, slot: int) -> float:
        return self._start.result() + self._offset + slot * self.period
