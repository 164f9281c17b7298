"""The UCT of uct.py as kernels, for our games on a grid. KLENT is measured against it."""

import math
import time
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from agents.core import Budget, Decision
from agents.search.uct import EXPLORATION, MAX_SIMULATIONS, SIMULATIONS, decision
from games.boards.grid.batches import PLAY, RECORD
from games.boards.grid.game import GridGame, State
from games.boards.grid.position import DRAW, MAX_MOVES, MAX_PLIES, Play, Positions
from games.core import InputError
from games.core.kernels import KernelCompiler
from games.core.splitmix import GAMMA, below

_TRIAL_PLAYOUTS = 10
_NODE = np.dtype([("children", "i4"), ("visits", "i4"), ("points", "f4")])

Tree = Any
"""A node's children lie side by side, in the order of its position's moves."""

_kernel = KernelCompiler("agents.search", "games.boards", "games.core")


@_kernel
def _select(tree: Tree, node: int, count: int, counter: np.uint64) -> int:
    """By UCB1, after trying every move once from a random start."""
    first, offset = tree[node].children, below(counter, count)
    best, top, spread = 0, -1.0, math.log(tree[node].visits + 1)
    for turn in range(count):
        slot = (offset + turn) % count
        child = tree[first + slot]
        if child.visits == 0:
            return slot
        bound = child.points / child.visits + EXPLORATION * math.sqrt(spread / child.visits)
        if bound > top:
            best, top = slot, bound
    return best


@_kernel
def _credit(tree: Tree, path: Any, mover: int, winner: int) -> None:
    for node in path:
        tree[node].visits += 1
        tree[node].points += 0.5 if winner == DRAW else winner == mover
        mover = 1 - mover


@_kernel(signature_or_function=numba.float64[:, ::1](PLAY, RECORD[::1], numba.int64, numba.int64))
def _search(play: Play, root: Positions, playouts: int, seed: int) -> NDArray[np.float64]:
    """The visits and the points of each of the root's listed moves."""
    tree, path = np.zeros(1 + playouts * MAX_MOVES, _NODE), np.zeros(MAX_PLIES + 1, np.int64)
    scratch, free, counter = np.empty(1, root.dtype), 1, np.uint64(seed)
    for _ in range(playouts):
        scratch[0] = root[0]
        position, node, depth = scratch[0], 0, 1
        while not position.ending and (node == 0 or tree[node].visits):
            if not tree[node].children:
                tree[node].children, free = free, free + position.move_count
            counter += GAMMA
            slot = _select(tree, node, position.move_count, counter)
            path[depth] = node = tree[node].children + slot
            depth += 1
            play(position, position.moves[slot])
        while not position.ending:
            counter += GAMMA
            play(position, position.moves[below(counter, position.move_count)])
        _credit(tree, path[:depth], 1 - root[0].plies % 2, position.winner)
    results = np.empty((root[0].move_count, 2))
    for slot in range(len(results)):
        results[slot, 0], results[slot, 1] = tree[1 + slot].visits, tree[1 + slot].points
    return results


def best_slot(play: Play, root: Positions, playouts: int, seed: int) -> int:
    """Which of the root's listed moves UCT plays."""
    results = _search(play, root, playouts, seed).tolist()
    return int(results.index(max(results)))


class GridUct:
    def __init__(self, rules: GridGame, seed: int) -> None:
        self._rules, self._random = rules, np.random.default_rng(seed)

    def decide(self, state: State, budget: Budget) -> Decision:
        if state.ending:
            raise InputError("there is no move to make")
        started, actions = time.perf_counter(), self._rules.legal_actions(state)
        playouts = min(budget.simulations or SIMULATIONS, MAX_SIMULATIONS)
        play, seed = self._rules.kernels.play, int(self._random.integers(2**63))
        if budget.seconds is not None:
            # A kernel has no clock, so a few playouts show how many there is time for.
            _search(play, state.unpacked(), _TRIAL_PLAYOUTS, seed)
            trial = max(time.perf_counter() - started, 1e-6)
            playouts = max(1, min(playouts, int(_TRIAL_PLAYOUTS * (budget.seconds / trial - 1))))
        results = _search(play, state.unpacked(), playouts, seed).tolist()
        tried = [
            (action, int(visits), 2 * points / visits - 1)
            for action, (visits, points) in zip(actions, results, strict=True)
            if visits
        ]
        return decision(tried, time.perf_counter() - started)
