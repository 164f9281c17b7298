"""The levels that people play against. Pages import this, so it loads no kernels."""

from typing import NamedTuple


class Level(NamedTuple):
    plies: int
    noise: float = 0  # the spread, in equity, of the level's misjudgement of each option
    pr: float = 0  # measured as docs/figures.md describes


LEVELS = {
    "beginner": Level(plies=1, noise=0.2, pr=25.8),
    "casual": Level(plies=1, noise=0.1, pr=13.2),
    "intermediate": Level(plies=1, noise=0.05, pr=6.3),
    "advanced": Level(plies=1, noise=0.02, pr=2.9),
    "expert": Level(plies=2, pr=0.9),
    "master": Level(plies=3, pr=0.6),
}
