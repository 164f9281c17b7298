"""Minimax (Shannon, 1950): try every move, and expect the opponent to answer as well as can be.

A state is worth the most of its successors when it is our turn, and the least when it is theirs.
"""

import math
from typing import Any

from agents.search.deepening import DepthSearch, Path


class Minimax(DepthSearch):
    def value(self, state: Any, depth: int, path: Path) -> float:
        game, observe = self.game, self.observe
        if observe:
            observe("enter", path, state, depth=depth)
        actor = game.actor(state)
        value = self.leaf_value(state, actor, depth)
        if value is None:
            better, value = (max, -math.inf) if actor == self.seat else (min, math.inf)
            for action in game.legal_actions(state):
                found = self.value(game.apply(state, action), depth - 1, (*path, action))
                value = better(value, found)
                if observe:
                    observe("update", path, state, value=value)
        if observe:
            observe("leave", path, state, value=value)
        return value
