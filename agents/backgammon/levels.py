"""The levels that people play against. Pages import this, so it loads no kernels."""

from typing import NamedTuple


class Level(NamedTuple):
    plies: int
    noise: float  # the spread, in equity, of the level's misjudgement of each option
    pr: float | None  # measured as docs/backgammon-agent.md describes


LEVELS = {
    "beginner": Level(plies=1, noise=0.2, pr=None),
    "casual": Level(plies=1, noise=0.1, pr=None),
    "intermediate": Level(plies=1, noise=0.05, pr=None),
    "advanced": Level(plies=1, noise=0.02, pr=None),
    "expert": Level(plies=2, noise=0, pr=None),
    "master": Level(plies=3, noise=0, pr=None),
}
