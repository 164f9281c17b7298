"""Rewards that count a game's margin, where its result alone teaches too little.

Beginners at chess draw nearly every game. In Go one colour soon wins them all, so that every
move looks alike.
"""

import math

import numpy as np
from numpy.typing import NDArray

from agents.klent.grids import GridSimulator
from agents.klent.simulator import Integers, States
from games.boards.grid.game import GridGame, state_of
from games.core import Json

_WORTH = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9}
_CLEAR_LEAD_IN_PAWNS = 6
_CLEAR_SHARE_OF_THE_BOARD = 0.5


def _go(view: Json, result: float, weight: float) -> float:
    if view["ending"]["reason"] == "repetition":
        return result
    lead = (view["score"][0] - view["score"][1]) / len(view["cells"])
    return (1 - weight) * result + weight * math.tanh(lead / _CLEAR_SHARE_OF_THE_BOARD)


def _chess(view: Json, result: float, weight: float) -> float:
    count = view["cells"].count
    lead = sum(worth * (count(piece.upper()) - count(piece)) for piece, worth in _WORTH.items())
    return result or weight * math.tanh(lead / _CLEAR_LEAD_IN_PAWNS)


_REWARDS = {"go": _go, "gardner-chess": _chess}


class MarginSimulator(GridSimulator):
    def __init__(self, rules: GridGame, settings: Json, weight: float) -> None:
        super().__init__(rules, settings)
        self._reward, self._weight = _REWARDS[rules.name], weight

    def advance(
        self, states: States, moves: Integers, random: np.random.Generator
    ) -> NDArray[np.float32]:
        results = super().advance(states, moves, random)
        for row in np.flatnonzero(~np.isnan(results)):
            view = self.rules.view(state_of(states[row]))
            results[row] = self._reward(view, results[row], self._weight)
        return results
