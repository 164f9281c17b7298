"""Grades and PR. Pages import this, so it loads no kernels."""

from collections.abc import Iterable

import msgspec

ERROR = 0.02
BLUNDER = 0.08
CLOSE_CUBE = 0.16
"""Not doubling counts towards PR if a double would lose less. The bound is GNU Backgammon's."""

_PR_SCALE = 500


class Tally(msgspec.Struct, frozen=True):
    """One player's decisions of one kind. `errors` leaves out the blunders."""

    decisions: int = 0
    lost: float = 0.0
    errors: int = 0
    blunders: int = 0

    @classmethod
    def of(cls, losses: Iterable[float]) -> "Tally":
        tallies = (
            cls(1, loss, int(ERROR <= loss < BLUNDER), int(loss >= BLUNDER)) for loss in losses
        )
        return sum(tallies, cls())

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.decisions + other.decisions,
            round(self.lost + other.lost, 6),
            self.errors + other.errors,
            self.blunders + other.blunders,
        )

    @property
    def pr(self) -> float | None:
        return round(_PR_SCALE * self.lost / self.decisions, 2) if self.decisions else None


class Rating(msgspec.Struct, frozen=True):
    """`luck` is in match-winning chance, or in points for money."""

    checker: Tally = Tally()
    cube: Tally = Tally()
    luck: float = 0.0
    jokers: int = 0

    def __add__(self, other: "Rating") -> "Rating":
        tallies = self.checker + other.checker, self.cube + other.cube
        return Rating(*tallies, self.luck + other.luck, self.jokers + other.jokers)

    @property
    def overall(self) -> Tally:
        return self.checker + self.cube
