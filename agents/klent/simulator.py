"""Many games at once, in the one form that learners, searches and networks know."""

import functools
import pkgutil
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from games.core import InputError, Json, get_game

States = NDArray[Any]
Integers = NDArray[np.integer[Any]]
Steps = tuple[int, ...]
"""An action of the game as the steps in which a network chooses it."""

STEP_GAMES: dict[str, tuple[str, Json]] = {
    "checkers": ("agents.klent.step_simulators:CheckersSimulator", {}),
    "backgammon": ("agents.klent.step_simulators:BackgammonSimulator", {"cube": False}),
}
"""The games that are not on a grid, each with its simulator and the settings to learn it under."""
_GRID_SIMULATOR = "agents.klent.grid_simulator:GridSimulator"


class Layout(NamedTuple):
    """A network's inputs and outputs. Move `cell * kinds + kind`; the extra ones come last."""

    rows: int
    columns: int
    planes: int
    kinds: int
    extras: int
    targets: bytes = b""  # where each move ends, in a game whose pieces go far

    @property
    def cells(self) -> int:
        return self.rows * self.columns

    @property
    def actions(self) -> int:
        return self.cells * self.kinds + self.extras


class Observation(NamedTuple):
    """What the movers see, a row for each game. Moves are listed from the left."""

    planes: NDArray[np.uint8]  # by cell and plane
    moves: Integers
    legal: NDArray[np.bool_]
    signs: NDArray[np.float32]  # 1 where seat 0 moves, and -1 where seat 1 does


class Symmetry(NamedTuple):
    inputs: Integers  # the order of a game's flattened planes
    moves: Integers  # what each move becomes


class Simulator(Protocol):
    """A move here is one choice of a network: a whole action, or a step of one."""

    layout: Layout
    most_moves: int
    symmetries: Sequence[Symmetry]

    def start(self, count: int, random: np.random.Generator) -> States: ...

    def observe(self, states: States) -> Observation: ...

    def advance(
        self, states: States, moves: Integers, random: np.random.Generator
    ) -> NDArray[np.float32]:
        """Make legal moves in place. Gives seat 0's results: 1, 0, -1, or NaN if play goes on."""

    def action_steps(self, state: Any) -> Mapping[str, Steps]:
        """The steps of each legal action, in one of the game's own states."""

    def load(self, state: Any, begun: Sequence[Steps]) -> States:
        """One of the game's own states, once after each of these first steps."""

    def describe(self, states: States) -> tuple[Json, list[str]]:
        """The game's view of the first state, and a name for each listed move."""


def get_simulator(game: str, settings: Json) -> Simulator:
    """Raises InputError."""
    rules = get_game(game)
    if rules.seats != 2:
        raise InputError("KLENT needs a game for two, and %(game)s is none", game=game)
    return _simulator(game, tuple(rules.settings(settings).items()))


@functools.lru_cache(maxsize=32)
def _simulator(game: str, settings: tuple[tuple[str, Any], ...]) -> Simulator:
    make = pkgutil.resolve_name(STEP_GAMES[game][0] if game in STEP_GAMES else _GRID_SIMULATOR)
    simulator: Simulator = make(get_game(game), dict(settings))
    return simulator
