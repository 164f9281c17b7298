"""PR with its uncertainty, and the kind of position in which a player is worst. No kernels."""

import math
import operator
from collections.abc import Mapping
from dataclasses import astuple, dataclass
from typing import NamedTuple

from agents.backgammon.review.ratings import BLUNDER, Tally

FEWEST_GAMES = 10


@dataclass(frozen=True)
class Sample:
    """Sums over games. One misjudged plan costs several errors, so only games are independent."""

    games: int = 0
    decisions: int = 0
    lost: float = 0.0
    decisions_squared: int = 0
    lost_squared: float = 0.0
    product: float = 0.0

    @classmethod
    def of_game(cls, decisions: int, lost: float) -> "Sample":
        return cls(1, decisions, lost, decisions**2, lost**2, decisions * lost)

    def __add__(self, other: "Sample") -> "Sample":
        return Sample(*map(operator.add, astuple(self), astuple(other)))

    @property
    def pr(self) -> float:
        return Tally(self.decisions, self.lost).pr or 0.0

    @property
    def interval(self) -> tuple[float, float] | None:
        """About 95%, or None from too few games.

        A few blunders make most of a PR, and a small sample may have missed them. So the interval
        is even on a logarithmic scale, and its upper end allows for one more blunder.
        """
        if self.games < FEWEST_GAMES:
            return None
        worse = self + Sample.of_game(1, BLUNDER)
        return self.pr / _uncertainty(self), worse.pr * _uncertainty(worse)


class Weakness(NamedTuple):
    """Unless it `is_clear`, it may be chance."""

    kind: str
    here: Sample
    elsewhere: Sample
    is_clear: bool

    @property
    def excess(self) -> float:
        """What there is to gain by playing this kind as well as the others."""
        return (self.here.pr - self.elsewhere.pr) * self.here.decisions


def weakness_in(samples: Mapping[str, Sample]) -> Weakness | None:
    """The kind with most to gain. One that is clearly worse than the rest goes first."""
    found = []
    for kind, here in samples.items():
        elsewhere = sum((each for name, each in samples.items() if name != kind), Sample())
        ours, theirs = here.interval, elsewhere.interval
        # Asking that the intervals do not touch makes up for trying every kind.
        is_clear = bool(ours and theirs and ours[0] > theirs[1])
        if elsewhere.decisions and here.pr > elsewhere.pr:
            found.append(Weakness(kind, here, elsewhere, is_clear))
    return max(found, key=lambda each: (each.is_clear, each.excess), default=None)


def _uncertainty(sample: Sample) -> float:
    """The factor by which the PR may be off, from the standard error of a ratio."""
    if not sample.lost:
        return 1
    mean, freedom = sample.lost / sample.decisions, sample.games - 1
    scatter = sample.lost_squared - 2 * mean * sample.product + mean**2 * sample.decisions_squared
    relative_error = math.sqrt(max(scatter, 0) * sample.games / freedom) / sample.lost
    students_t = 1.96 + 2.4 / freedom + 3 / freedom**2
    return math.exp(students_t * relative_error)
