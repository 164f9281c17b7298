"""The levels that people play against. Pages import this, so it loads no kernels."""

from typing import NamedTuple


class Level(NamedTuple):
    simulations: int = 0
    temperature: float = 0.0  # how freely it samples its policy; a search does so only at first
    slips: float = 0.0  # the share of moves that it makes at random
    seconds: float | None = None  # ends a search early


LEVELS = {
    "beginner": Level(temperature=2.0, slips=0.4),
    "casual": Level(temperature=1.0, slips=0.15),
    "intermediate": Level(temperature=0.3),
    "advanced": Level(simulations=32, temperature=1.0),
    "expert": Level(simulations=400, temperature=1.0),
}
