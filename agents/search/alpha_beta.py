"""Alpha-beta (Knuth and Moore, 1975): minimax that skips the moves which cannot matter.

Alpha is what we can already get elsewhere, and beta is what the opponent can hold us to. Once
alpha reaches beta, one of us will avoid this state, so its other moves need no look.

It skips most if good moves come first. So it remembers which moves were best, and what it has
learned of the states that several orders of moves lead to.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Any

from agents.search.deepening import DepthSearch, Path
from games.core.state_keys import table_key

_MOST_REMEMBERED = 500_000


class AlphaBeta(DepthSearch):
    remembers = True
    """If not, it tries the moves in the rules' order and searches a state each time anew."""

    def value(
        self, state: Any, depth: int, path: Path, alpha: float = -math.inf, beta: float = math.inf
    ) -> float:
        """Exact if it lies between alpha and beta. Otherwise the truth is at least as far out."""
        if self.observe:
            self.observe("enter", path, state, depth=depth, alpha=alpha, beta=beta)
        actor = self.game.actor(state)
        value = self.leaf_value(state, actor, depth)
        if value is None and self.remembers:
            value = self._with_memory(state, actor == self.seat, depth, path, alpha, beta)
        elif value is None:
            actions = self.game.legal_actions(state)
            value, _ = self._best(state, actions, actor == self.seat, depth, path, alpha, beta)
        if self.observe:
            self.observe("leave", path, state, value=value)
        return value

    def _best(
        self,
        state: Any,
        actions: Sequence[str],
        is_ours: bool,
        depth: int,
        path: Path,
        alpha: float,
        beta: float,
    ) -> tuple[float, str]:
        value, best = -math.inf if is_ours else math.inf, actions[0]
        for tried, action in enumerate(actions, start=1):
            after = self.game.apply(state, action)
            found = self.value(after, depth - 1, (*path, action), alpha, beta)
            if is_ours and found > value:
                value, best, alpha = found, action, max(alpha, found)
            elif not is_ours and found < value:
                value, best, beta = found, action, min(beta, found)
            if self.observe:
                self.observe("update", path, state, value=value, alpha=alpha, beta=beta)
            if alpha >= beta:
                if self.observe and actions[tried:]:
                    self.observe("prune", path, state, skipped=list(actions[tried:]))
                break
        return value, best

    def _with_memory(
        self, state: Any, is_ours: bool, depth: int, path: Path, alpha: float, beta: float
    ) -> float:
        key = table_key(state)
        low, high = self._bounds.get((key, depth), (-math.inf, math.inf))
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high

        merits = self._merits[len(path)]
        actions = sorted(self.game.legal_actions(state), key=merits.__getitem__, reverse=True)
        if (earlier := self._best_moves.get(key)) in actions:
            actions.remove(earlier)
            actions.insert(0, earlier)
        value, best = self._best(state, actions, is_ours, depth, path, alpha, beta)

        if len(self._bounds) < _MOST_REMEMBERED:
            low, high = value if value > alpha else low, value if value < beta else high
            self._bounds[key, depth] = low, high
            if value > alpha if is_ours else value < beta:
                self._best_moves[key] = best
                merits[best] += depth * depth
        return value

    def _begin(self, state: Any) -> None:
        super()._begin(state)
        self._best_moves: dict[Hashable, str] = {}
        self._merits: dict[int, dict[str, int]] = defaultdict(lambda: defaultdict(int))
        """By ply: how often each action was the best, in whatever state."""

    def _begin_round(self) -> None:
        super()._begin_round()
        self._bounds: dict[tuple[Hashable, int], tuple[float, float]] = {}
