"""A game clock with a simple delay: each turn's first seconds are free."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from games.core import Json


class Clock(Struct, frozen=True):
    """Times as they stood at `since`, a monotonic instant that is never stored."""

    bank: float
    delay: float
    remaining: tuple[float, ...]
    delay_left: float
    running: int | None = None
    since: float = 0.0
    started: bool = False
    """False while the game waits for its players to come."""
    arrived: frozenset[int] = frozenset()
    """The seats that have ever had the game open. Only they can win it on time."""

    @classmethod
    def new(cls, bank: float, delay: float, seats: int) -> Self:
        return cls(bank, delay, (bank,) * seats, delay)

    @classmethod
    def from_stored(cls, stored: Json, *, has_moves: bool = False) -> Self:
        """An older clock does not say whether it has started, or who has come."""
        times = stored["bank"], stored["delay"], tuple(stored["remaining"]), stored["delay_left"]
        arrived = frozenset(stored.get("arrived", ()))
        return cls(*times, started=stored.get("started", has_moves), arrived=arrived)

    def stored(self) -> Json:
        names = ("bank", "delay", "remaining", "delay_left", "started")
        return {name: getattr(self, name) for name in names} | {"arrived": sorted(self.arrived)}

    def at(self, now: float) -> Self:
        """With the running seat charged up to `now`."""
        if self.running is None:
            return self
        elapsed = max(0.0, now - self.since)
        remaining = list(self.remaining)
        charge = max(0.0, elapsed - self.delay_left)
        remaining[self.running] = max(0.0, remaining[self.running] - charge)
        delay_left = max(0.0, self.delay_left - elapsed)
        return replace(self, remaining=tuple(remaining), delay_left=delay_left, since=now)

    def skipping(self, start: float, end: float) -> Self:
        """With the time between these instants charged to nobody."""
        return replace(self.at(start), since=end)

    def switched(self, now: float, running: int | None, *, new_turn: bool = False) -> Self:
        charged = self.at(now)
        delay_left = self.delay if new_turn else charged.delay_left
        return replace(charged, running=running, since=now, delay_left=delay_left)

    def with_more_delay(self, seconds: float) -> Self:
        """For this turn alone."""
        return replace(self, delay_left=self.delay_left + seconds)

    def flagged(self, now: float) -> int | None:
        """The seat that has run out of time."""
        out = self.running is not None and self.at(now).remaining[self.running] == 0
        return self.running if out else None
