"""UCT (Kocsis and Szepesvári, 2006): tree search by random playouts, which learns nothing.

Each playout walks down the tree, taking the move with the highest upper confidence bound

    points / visits + c·√(ln(visits of the parent) / visits)

until it meets a new position. From there it plays random moves to the end, and credits the result
to each move on its way. The most visited move is played. KLENT's networks are measured against it.
"""

import math
import time
from typing import Any

import numba
import numpy as np

from agents.core import Budget, Decision
from games.boards.grid.batches import PLAY, RECORD
from games.boards.grid.game import GridGame, State
from games.boards.grid.position import DRAW, MAX_MOVES, MAX_PLIES, Play, Position, Positions
from games.core import InputError
from games.core.kernels import KernelCompiler
from games.core.splitmix import GAMMA, below

PLAYOUTS, MAX_PLAYOUTS = 1000, 100_000
_EXPLORATION = 1.0  # for results from 0 to 1
_NODE = np.dtype([("children", "i4"), ("visits", "i4"), ("points", "f4")])

Tree = Any
"""A node's children lie side by side, in the order of its position's moves."""

_kernel = KernelCompiler("agents.klent", "games.boards", "games.core")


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
        bound = child.points / child.visits + _EXPLORATION * math.sqrt(spread / child.visits)
        if bound > top:
            best, top = slot, bound
    return best


@_kernel
def _credit(tree: Tree, path: Any, mover: int, winner: int) -> None:
    for node in path:
        tree[node].visits += 1
        tree[node].points += 0.5 if winner == DRAW else winner == mover
        mover = 1 - mover


@_kernel
def _most_visited(tree: Tree, root: Position) -> int:
    best = 1
    for child in range(2, 1 + root.move_count):
        if (tree[child].visits, tree[child].points) > (tree[best].visits, tree[best].points):
            best = child
    return best - 1


@_kernel(signature_or_function=numba.int64(PLAY, RECORD[::1], numba.int64, numba.int64))
def best_slot(play: Play, root: Positions, playouts: int, seed: int) -> int:
    """Which of the root's listed moves UCT plays."""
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
    return _most_visited(tree, root[0])


class UctAgent:
    def __init__(self, rules: GridGame, seed: int) -> None:
        self._rules, self._random = rules, np.random.default_rng(seed)

    def decide(self, state: State, budget: Budget) -> Decision:
        if state.ending:
            raise InputError("there is no move to make")
        started, playouts = time.perf_counter(), min(budget.simulations or PLAYOUTS, MAX_PLAYOUTS)
        seed = int(self._random.integers(2**63))
        slot = best_slot(self._rules.kernels.play, state.unpacked(), playouts, seed)
        action = self._rules.legal_actions(state)[slot]
        return Decision(action, positions=playouts, seconds=time.perf_counter() - started)
