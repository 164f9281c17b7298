"""Expectimax (Michie, 1966): minimax for games with chance, and for games of one player.

Where chance acts, a state is worth the mean of its successors, each weighted by its probability.
Only the players' moves count as plies.
"""

import math
from collections.abc import Hashable
from typing import Any

from agents.search.deepening import DepthSearch, Path
from games.core import CHANCE
from games.core.state_keys import table_key

_MOST_REMEMBERED = 500_000


class Expectimax(DepthSearch):
    remembers = True
    """If not, it searches a state anew each time that it meets it."""

    def value(self, state: Any, depth: int, path: Path) -> float:
        if self.observe:
            self.observe("enter", path, state, depth=depth)
        actor, key = self.game.actor(state), (table_key(state), depth)
        value = self.leaf_value(state, actor, depth)
        if value is None:
            value = self._known.get(key)
        if value is None:
            if actor == CHANCE:
                value = self._mean(state, depth, path)
            else:
                value = self._best(state, actor == self.seat, depth, path)
            if self.remembers and len(self._known) < _MOST_REMEMBERED:
                self._known[key] = value
        if self.observe:
            self.observe("leave", path, state, value=value)
        return value

    def _mean(self, state: Any, depth: int, path: Path) -> float:
        outcomes = self.game.chance_outcomes(state)
        total, weights = 0.0, sum(weight for _, weight in outcomes)
        for action, weight in outcomes:
            after = self.game.apply(state, action)
            # A run of draws uses up depth too, or a die that is rolled again would never stop.
            left = depth - (self.game.actor(after) == CHANCE)
            total += weight * self.value(after, left, (*path, action))
            if self.observe:
                self.observe("update", path, state, value=total / weights)
        return total / weights

    def _best(self, state: Any, is_ours: bool, depth: int, path: Path) -> float:
        better, value = (max, -math.inf) if is_ours else (min, math.inf)
        for action in self.game.legal_actions(state):
            found = self.value(self.game.apply(state, action), depth - 1, (*path, action))
            value = better(value, found)
            if self.observe:
                self.observe("update", path, state, value=value)
        return value

    def _begin_round(self) -> None:
        super()._begin_round()
        self._known: dict[tuple[Hashable, int], float] = {}
