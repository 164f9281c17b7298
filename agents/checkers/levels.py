"""The levels that people play against. Pages import this, so it loads no kernels."""

from typing import NamedTuple


class Level(NamedTuple):
    plies: int
    noise: float = 0.0  # the spread, in men, of the level's misjudgement of each move


LEVELS = {
    "beginner": Level(plies=1, noise=0.6),
    "casual": Level(plies=2, noise=0.25),
    "intermediate": Level(plies=3, noise=0.05),
    "advanced": Level(plies=5),
    "expert": Level(plies=8),
}
AS_TRAINED = Level(plies=3)
