"""The levels that people play against. Pages import this, so it loads no kernels."""

from typing import NamedTuple


class Level(NamedTuple):
    plies: int
    noise: float = 0  # the spread, in equity, of the level's misjudgement of each option
    pr: float = 0  # measured as docs/figures.md describes


LEVELS = {
    "beginner": Level(plies=1, noise=0.2, pr=27.0),
    "casual": Level(plies=1, noise=0.1, pr=13.6),
    "intermediate": Level(plies=1, noise=0.05, pr=6.7),
    "advanced": Level(plies=1, noise=0.02, pr=3.0),
    "expert": Level(plies=2, pr=1.2),
    "master": Level(plies=3, pr=0.6),
}
