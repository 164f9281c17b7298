"""When and how much a run is tested. By work, so that its curves repeat from their seed."""

import bisect
from typing import Literal, NamedTuple

# Every snapshot falls on one of these fractions of a run, and so has its score.
_SNAPSHOTS = (0, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1)


class Trial(NamedTuple):
    opponent: Literal["random", "shipped"]
    games: int
    fractions: tuple[float, ...]

    def is_due(self, before: float, now: float) -> bool:
        return bisect.bisect(self.fractions, now) > bisect.bisect(self.fractions, before)


def trials(calls: int) -> tuple[Trial, Trial]:
    """A longer run affords more tests and larger ones, for the same small share of its time."""
    fractions = tuple(sorted({*_SNAPSHOTS, *_spread(_within(1, calls // 40_000, 40))}))
    return (
        Trial("random", 2 * _within(20, calls // 6000, 100), fractions),
        Trial("shipped", 2 * _within(5, calls // 1500, 40), fractions),
    )


def _spread(count: int) -> tuple[float, ...]:
    """Closer together at first, where most is learned."""
    return tuple((step / count) ** 2 for step in range(count + 1))


def _within(least: int, value: int, most: int) -> int:
    return min(max(least, value), most)
