"""The simulator of the games on a grid, whose rules are batched kernels."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from agents.klent.recipe import Reward
from agents.klent.simulator import Integers, Layout, Observation, States, Steps, Symmetry
from games.boards.grid import batches, game
from games.core import Json

_SIGNS = np.array([1, -1], np.float32)
_RESULT_BY_WINNER = np.array([1, -1, 0], np.float32)  # A draw is -1, the last.


def _pointer(kernel: Any, argument: Any) -> Any:
    """Given the kernel itself, Numba would look up its address on every call."""
    compiled = kernel.get_compile_result(numba.void(batches.RECORD, argument))
    return numba.types.CompileResultWAP(compiled)


class GridSimulator:
    symmetries: Sequence[Symmetry]

    def __init__(self, rules: game.GridGame, settings: Json) -> None:
        self.rules, self._opening = rules, rules.start(settings).unpacked()
        rows, columns = (int(self._opening[side][0]) for side in ("rows", "columns"))
        shape = rows, columns, rules.planes, rules.kinds, len(rules.extras)
        self.layout = Layout(*shape, rules.targets)
        self.most_moves = min(self.layout.actions, rules.most_moves)
        grid = np.arange(self.layout.cells).reshape(rows, columns)
        self.symmetries = [self._flattened(each) for each in rules.symmetries(grid)]

    @functools.cached_property
    def play_pointer(self) -> Any:
        return _pointer(self.rules.kernels.play, numba.int64)

    @functools.cached_property
    def observe_pointer(self) -> Any:
        return _pointer(self.rules.kernels.observe, numba.uint8[:, ::1])

    def start(self, count: int, random: np.random.Generator) -> States:
        return np.repeat(self._opening, count)

    def observe(self, states: States) -> Observation:
        planes = np.zeros((len(states), self.layout.cells, self.layout.planes), np.uint8)
        batches.observe_all(self.observe_pointer, states, planes)
        legal = np.arange(self.most_moves) < states["move_count"][:, None]
        moves = states["moves"][:, : self.most_moves] * legal
        return Observation(planes, moves, legal, _SIGNS[states["plies"] % 2])

    def advance(
        self, states: States, moves: Integers, random: np.random.Generator
    ) -> NDArray[np.float32]:
        batches.play_all(self.play_pointer, states, moves.astype(np.int64))
        return np.where(states["ending"], _RESULT_BY_WINNER[states["winner"]], np.float32("nan"))

    def action_steps(self, state: game.State) -> Mapping[str, Steps]:
        return {action: (move,) for action, move in self.rules.moves(state).items()}

    def load(self, state: game.State, begun: Sequence[Steps]) -> States:
        return np.repeat(state.unpacked(), len(begun))

    def describe(self, states: States) -> tuple[Json, list[str]]:
        state = self.rules.state_of(states[0])
        return self.rules.view(state), list(self.rules.moves(state))

    def _flattened(self, symmetry: game.Symmetry) -> Symmetry:
        layout, cells = self.layout, symmetry.cells.reshape(-1, 1)
        sources = (cells * layout.kinds + np.array(symmetry.kinds)).ravel()
        moves = np.append(np.argsort(sources), np.arange(len(sources), layout.actions))
        inputs = (cells * layout.planes + np.array(symmetry.planes)).ravel()
        return Symmetry(inputs, moves.astype(np.int16))


class MarginSimulator(GridSimulator):
    """Counts a game's margin too, where its result alone teaches too little."""

    def __init__(self, rules: game.GridGame, settings: Json, reward: Reward, weight: float) -> None:
        super().__init__(rules, settings)
        self._reward, self._weight = reward, weight

    def advance(
        self, states: States, moves: Integers, random: np.random.Generator
    ) -> NDArray[np.float32]:
        results = super().advance(states, moves, random)
        for row in np.flatnonzero(~np.isnan(results)):
            view = self.rules.view(self.rules.state_of(states[row]))
            results[row] = self._reward(view, results[row], self._weight)
        return results
