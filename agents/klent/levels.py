"""The levels that people play against. Pages import this, so it loads no kernels."""

from typing import NamedTuple


class Level(NamedTuple):
    simulations: int = 0
    temperature: float = 0.0  # how freely it samples its policy; a search does so only at first
    sight: int = 0  # in plies: without a search, it still sees an end of the game that is so near
    seconds: float | None = None  # ends a search early
    stops_early: bool = False  # once more search could not change its move


LEVELS = {
    "beginner": Level(temperature=6.0, sight=1),
    "casual": Level(temperature=2.5, sight=1),
    "intermediate": Level(temperature=0.3, sight=2),
    "advanced": Level(simulations=32, temperature=1.0),
    "expert": Level(simulations=20_000, temperature=1.0, seconds=0.95, stops_early=True),
}
