"""The arrays of some games of 2048, and what they look like from outside."""

from typing import Any

import numpy as np
from gymnasium import spaces
from msgspec.structs import replace
from numpy.typing import NDArray

from agents.envs.twenty48 import kernels
from games.core.user_code import CodeError
from games.twenty48 import TWENTY48, State


class Batch:
    def __init__(self, count: int, one_hot: bool, settings: dict[str, Any]) -> None:
        self._opening = TWENTY48.start(settings)
        rules = self._opening.rules
        if rules.undo:
            raise CodeError("an environment has no undo")
        exponents = [tile.bit_length() - 1 for tile, _ in rules.spawn]
        spawns = np.column_stack([exponents, np.cumsum([weight for _, weight in rules.spawn])])
        self.counters = np.zeros(count, kernels.COUNTERS)
        self.boards = np.zeros((count, rules.size**2), np.uint8)
        self.masks = np.zeros((count, 4), np.int8)
        self.arguments = self.counters, self.boards, self.masks, spawns, rules.size
        """What every kernel takes first."""
        self.shape = rules.size, rules.size
        self._highest = rules.size**2 + max(exponents) - 1
        self._one_hot = np.eye(self._highest + 1, dtype=np.uint8) if one_hot else None

    def observation_space(self) -> spaces.Box[Any]:
        """Of one game."""
        if self._one_hot is None:
            return spaces.Box(0, self._highest, self.shape, np.uint8)
        return spaces.Box(0, 1, (*self.shape, len(self._one_hot)), np.uint8)

    def observation(self, boards: kernels.Boards) -> NDArray[np.uint8]:
        """Of one board or many, which are given as squares."""
        return boards.copy() if self._one_hot is None else self._one_hot.take(boards, 0)

    def seed(self, game: int, random: np.random.Generator) -> None:
        self.counters["random"][game] = random.integers(2**64, dtype=np.uint64)

    def reset(self, chosen: NDArray[np.bool_]) -> None:
        kernels.reset_some(*self.arguments, chosen)

    def state(self, game: int) -> State:
        cells = tuple(each and 1 << each for each in self.boards[game].tolist())
        own = self.counters[game]
        return replace(
            self._opening, cells=cells, score=int(own["score"]), moves=int(own["moves"]), due=0
        )
