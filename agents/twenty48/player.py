"""The default agent: the selective search where it applies, and plain expectimax elsewhere."""

import functools
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from agents.core import Agent, Budget, Decision
from agents.twenty48.autoplay import Run, play_on
from agents.twenty48.bitboard import pack
from agents.twenty48.expectimax import MAX_PLIES
from agents.twenty48.jit import Words
from agents.twenty48.network import Network, load_network
from agents.twenty48.pace import Pace
from agents.twenty48.scaling import ScaledBoard, decision, scale_down
from agents.twenty48.selective import MAX_EFFORT, Tree, new_tree, search
from games.core import DrawKey, Seed
from games.twenty48 import DIRECTIONS, TWENTY48, State
from games.twenty48.state import CLASSIC_SPAWN

OWN_EFFORT = 12_000
"""In nodes, when the budget leaves it to the agent."""

_CAUTIOUS_PACE = 0.3e-6  # seconds a node, until the search has timed itself
_TIME_MARGIN = 0.85
_TIMED_NODES = 500


class Problem(NamedTuple):
    board: np.uint64
    chance_of_4: float


def problem_of(scaled: ScaledBoard) -> Problem | None:
    """None unless the board is 4x4 and, once scaled, gets only 2s and 4s."""
    exponents, chances = scaled.spawns
    if scaled.size != 4 or exponents[-1] > 2:
        return None
    board = pack(scaled.exponents, knows_top=True)
    return None if board is None else Problem(board, float(chances[-1] * (exponents[-1] == 2)))


def next_draws(state: State, seed: Seed, moves: int) -> Words:
    """For `Player.play`: the top 64 of the 256 bits that choose each of the next tiles."""
    purpose, game, side, first = TWENTY48.chance_key(state)
    keys = (DrawKey(purpose, game, side, turn) for turn in range(first, first + moves))
    return np.array([seed.word(key) >> 192 for key in keys], np.uint64)


class Player:
    """A budget of fewer than MAX_PLIES plies asks for exactly that search, and goes to `plain`."""

    def __init__(self, weights: Path | None, plain: Agent) -> None:
        """`weights` hold a network of risk, which loads with the first 4x4 board."""
        self._weights, self._plain = weights, plain
        self._tree: Tree | None = None
        self._room, self._pace = 0, Pace(_CAUTIOUS_PACE, _TIMED_NODES)

    @functools.cached_property
    def _network(self) -> Network:
        return load_network(self._weights)

    def decide(self, state: State, budget: Budget) -> Decision:
        started = time.perf_counter()
        scaled = scale_down(state)
        problem, effort = problem_of(scaled), self._effort(budget)
        if problem is None or effort is None:
            return self._plain.decide(state, budget)
        found = search(self._tree_for(effort), *problem, effort)
        points = scaled.scale * self._network.points_after(problem.board)
        risks = zip(DIRECTIONS, found.risks, strict=True)
        values = {direction: points * (1 - risk) for direction, risk in risks if risk <= 1}
        details = {"values": "points", "glance": DIRECTIONS[found.glance]}
        seconds = time.perf_counter() - started
        self._pace.record(seconds, found.positions)
        return decision(
            values,
            depth=found.depth,
            positions=found.positions,
            seconds=seconds,
            details=details | {"danger": min(found.risks[found.best], 1.0)},
        )

    def play(self, state: State, budget: Budget, draws: Words) -> Run | None:
        """`play_on` within this budget a move, or None if only `decide` can play this way."""
        scaled, effort = scale_down(state), self._effort(budget)
        if state.rules.spawn != CLASSIC_SPAWN or effort is None or problem_of(scaled) is None:
            return None
        started = time.perf_counter()
        run = play_on(self._tree_for(effort), effort, scaled.exponents, draws)
        self._pace.record(time.perf_counter() - started, int(run.positions.sum()) if effort else 0)
        return run

    def _effort(self, budget: Budget) -> int | None:
        if budget.plies == 1:
            return 0
        if budget.plies is not None and budget.plies < MAX_PLIES:
            return None
        effort = OWN_EFFORT if budget.plies is None else MAX_EFFORT
        if budget.seconds is None:
            return effort
        return int(min(effort, _TIME_MARGIN * budget.seconds / self._pace.seconds))

    def _tree_for(self, effort: int) -> Tree:
        """It shrinks again, since a server holds many players."""
        if self._tree is None or not effort <= self._room <= 4 * max(effort, OWN_EFFORT):
            self._room = min(2 * max(effort, OWN_EFFORT), MAX_EFFORT)
            self._tree = new_tree(self._network, self._room)
        return self._tree
