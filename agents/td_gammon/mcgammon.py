"""McGammon (Van Lishout, Chaslot and Uiterwijk, 2007): Monte-Carlo tree search for backgammon.

Each simulation walks down the tree, sampling the dice and choosing among the plays by UCB
(`_descend`). It values the first new position by a random playout, or by the network, and adds that
result to every play on its way (`_back_up`). The play with the most visits is made.

An edge is one play of one roll. As in `Choices`, its outcomes are those of the opponent, who is
then on roll. The original had no cube, so cube decisions and resignations are the network's.
"""

import math
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agents.backgammon import network
from agents.backgammon.agent import BackgammonAgent, play_decision
from agents.backgammon.cube_action import DECIMALS
from agents.backgammon.kernels import Floats, Integers
from agents.backgammon.kernels.cube import SINGLE_WIN
from agents.backgammon.kernels.network import OUTCOMES, Activations, Layers
from agents.backgammon.kernels.plays import (
    ROLLS,
    Choices,
    best_choice,
    evaluate_plays,
    list_plays,
    list_results,
    write_result,
)
from agents.backgammon.levels import Level
from agents.backgammon.lookahead import RankedPlay
from agents.backgammon.stakes import stakes_of
from agents.core import Budget, Decision
from agents.td_gammon.kernels import inner, kernel
from agents.td_gammon.kernels.playouts import has_arrived, play_out, throw
from agents.td_gammon.versions import ORIGINAL_SIMULATIONS, SIMULATIONS
from games.backgammon import Phase, State
from games.backgammon.kernels import HOME_POINTS, MAX_PLAYS, OFF, Board
from games.backgammon.position import as_plays
from games.core.kernels import int64

MAX_DEPTH = 64

# The network's values scatter far less than a playout's win or loss.
_EXPLORATION = {False: 1.0, True: 0.06}
_SLICE = 250  # simulations between looks at the clock
_EDGES_A_SIMULATION = 40


class Tree(NamedTuple):
    """The root has row 0 of `replies`, and its edges start at 1. A link of 0 is not made yet."""

    visits: NDArray[np.int32]  # by edge
    sums: Floats  # [edge, outcome]
    branches: NDArray[np.int32]  # by edge: its row of `replies`
    replies: NDArray[np.int32]  # [row, roll]: the first edge of that roll's plays
    used: Integers  # how many edges, and how many rows
    depths: Integers  # by play at the root: the longest line below it
    path: Integers
    boards: Board  # the root, and two of scratch space
    result: Floats


class Policy(NamedTuple):
    by_network: bool  # whether the network values new nodes, in place of a random playout
    exploration: float
    goal: int  # a side has won once it has no checker above this place
    payoffs: Floats  # [side, outcome], where side 0 moves at the root


def _new_tree(board: Board, simulations: int) -> Tree:
    edges = simulations * _EDGES_A_SIMULATION + 2 * MAX_PLAYS + 1
    return Tree(
        visits=np.zeros(edges, np.int32),
        sums=np.zeros((edges, OUTCOMES), np.float32),
        branches=np.zeros(edges, np.int32),
        replies=np.zeros((simulations + 1, len(ROLLS)), np.int32),
        used=np.ones(2, np.int64),
        depths=np.ones(MAX_PLAYS, np.int64),
        path=np.zeros(MAX_DEPTH, np.int64),
        boards=np.array([board] * 3),
        result=np.zeros(OUTCOMES, np.float32),
    )


@kernel
def grow(
    tree: Tree,
    policy: Policy,
    roll: int,
    simulations: int,
    seed: int,
    layers: Layers,
    units: Activations,
    choices: Choices,
) -> int:
    """Returns the number of simulations made, which is lower if the tree filled up."""
    np.random.seed(seed)
    for done in range(simulations):
        if tree.used[0] + len(choices.plays) > len(tree.visits):
            return done
        _back_up(tree, _descend(tree, policy, roll, layers, units, choices))
    return simulations


@inner
def _descend(
    tree: Tree, policy: Policy, roll: int, layers: Layers, units: Activations, choices: Choices
) -> int:
    """Fill the path, and the result for its last edge. Returns the length of the path."""
    board, row = tree.boards[0], int64(0)
    for depth in range(MAX_DEPTH):
        payoffs, high, low = policy.payoffs[1 - depth % 2], ROLLS[roll, 0], ROLLS[roll, 1]
        count, first = list_plays(board, high, low, choices.plays), tree.replies[row, roll]
        if first == 0:
            first = tree.replies[row, roll] = tree.used[0]
            tree.used[0] += count
            if policy.by_network:
                evaluate_plays(layers, board, high, low, units, choices)
                _try_all(tree, first, count, choices.outcomes, payoffs)
                return depth
        edge = tree.path[depth] = _select(tree, first, count, payoffs, policy.exploration)
        write_result(board, choices.plays, edge - first, tree.boards[1 + depth % 2])
        board = tree.boards[1 + depth % 2]
        if tree.visits[edge] == 0:
            result = SINGLE_WIN - play_out(board, policy.goal)
            for outcome in range(OUTCOMES):
                tree.result[outcome] = outcome == result
            return depth + 1
        if has_arrived(board, int64(1), policy.goal):
            break
        if tree.branches[edge] == 0:
            tree.branches[edge] = tree.used[1]
            tree.used[1] += 1
        row, roll = int64(tree.branches[edge]), throw()
    for outcome in range(OUTCOMES):
        tree.result[outcome] = tree.sums[edge, outcome] / tree.visits[edge]
    return depth + 1


@inner
def _select(tree: Tree, first: int, count: int, payoffs: Floats, exploration: float) -> int:
    """Each play once, and then the highest upper confidence bound."""
    total = 0
    for edge in range(first, first + count):
        if tree.visits[edge] == 0:
            return edge
        total += tree.visits[edge]
    best, highest, reach = int64(first), -1e9, exploration * math.sqrt(math.log(total))
    for edge in range(first, first + count):
        paid = 0.0
        for outcome in range(OUTCOMES):
            paid += tree.sums[edge, outcome] * payoffs[outcome]
        # Halving puts an equity on the scale of a win rate.
        bound = -paid / (2 * tree.visits[edge]) + reach / math.sqrt(tree.visits[edge])
        if bound > highest:
            best, highest = edge, bound
    return best


@inner
def _try_all(tree: Tree, first: int, count: int, outcomes: Floats, payoffs: Floats) -> None:
    """The network's view counts as each play's first visit, and the best one is the result."""
    best = best_choice(outcomes, count, payoffs)
    for outcome in range(OUTCOMES):
        tree.result[outcome] = outcomes[best, OUTCOMES - 1 - outcome]
        for index in range(count):
            tree.visits[first + index] = 1
            tree.sums[first + index, outcome] = outcomes[index, outcome]


@inner
def _back_up(tree: Tree, length: int) -> None:
    for above in range(length):
        edge = tree.path[length - 1 - above]
        tree.visits[edge] += 1
        for outcome in range(OUTCOMES):
            seen = OUTCOMES - 1 - outcome if above % 2 else outcome
            tree.sums[edge, outcome] += tree.result[seen]
    if length:
        tree.depths[tree.path[0] - 1] = max(tree.depths[tree.path[0] - 1], length)


class McGammon(BackgammonAgent):
    def __init__(self, by_network: bool, seed: int = 0, weights: Path | None = None) -> None:
        super().__init__(Level(plies=1), seed, weights)
        layers = network.load_layers(weights)
        self._by_network, self._choices = by_network, network.new_choices()
        self._network = Layers(*layers), network.new_activations(layers)

    def decide(self, state: State, budget: Budget) -> Decision:
        """A budget may set up to the original's number of simulations. One ply means very few."""
        if state.phase is not Phase.MOVE:
            return super().decide(state, budget)
        assert state.dice
        started, board = time.perf_counter(), state.position.board()
        count = list_results(board, *state.dice, self._choices)
        plays = as_plays(board, self._choices.plays[:count])
        # Enough to try each play once.
        least = count + 1
        wanted = budget.simulations or (_SLICE if budget.plies == 1 else SIMULATIONS)
        wanted = least if count == 1 else max(least, min(wanted, ORIGINAL_SIMULATIONS))
        tree, policy = _new_tree(board, wanted), self._policy(state, board)
        roll, chance = (
            ROLLS.tolist().index(sorted(state.dice, reverse=True)),
            self._random_for(state),
        )
        done = 0
        while size := min(max(_SLICE, least), wanted - done):
            made = grow(
                tree, policy, roll, size, chance.getrandbits(31), *self._network, self._choices
            )
            done, seconds = done + made, time.perf_counter() - started
            if made < size or (budget.seconds is not None and seconds >= budget.seconds):
                break
        visits = tree.visits[1 : count + 1]
        outcomes = tree.sums[1 : count + 1, ::-1].astype(float) / visits[:, None]
        equities = (outcomes @ policy.payoffs[0]).round(DECIMALS).tolist()
        ranked = [
            RankedPlay(
                plays[index],
                equities[index],
                equities[index],
                outcomes[index].tolist(),
                int(tree.depths[index]),
            )
            for index in sorted(range(count), key=lambda each: (-visits[each], -equities[each]))
        ]
        decision = play_decision(ranked, positions=done, seconds=time.perf_counter() - started)
        decision.details["simulated"] = "game" if policy.goal == OFF else "race"
        return decision

    def _policy(self, state: State, board: Board) -> Policy:
        """Playouts race home. Once a side is there, they race to bear off instead."""
        both_outside = board[:, HOME_POINTS + 1 :].any(axis=1).all()
        goal = HOME_POINTS if both_outside and not self._by_network else OFF
        payoffs = stakes_of(state).payoffs[:, 0].copy()
        return Policy(self._by_network, _EXPLORATION[self._by_network], goal, payoffs)
