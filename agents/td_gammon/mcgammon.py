"""McGammon: Monte-Carlo tree search, by random playouts or with a network at the leaves.

The original had no cube, so cube decisions and resignations are the network's, at 1-ply.
"""

import time
from pathlib import Path

import numpy as np

from agents.backgammon import network
from agents.backgammon.agent import BackgammonAgent, play_decision
from agents.backgammon.kernels.network import OUTCOMES, Layers
from agents.backgammon.kernels.plays import ROLLS, list_results
from agents.backgammon.levels import Level
from agents.backgammon.search import DECIMALS, RankedPlay
from agents.backgammon.stakes import stakes_of
from agents.core import Budget, Decision
from agents.td_gammon.kernels.uct import MAX_DEPTH, Policy, Tree, grow
from agents.td_gammon.versions import ORIGINAL_SIMULATIONS, SIMULATIONS
from games.backgammon import Phase, State
from games.backgammon.kernels import HOME_POINTS, MAX_PLAYS, OFF, Board
from games.backgammon.position import play_steps

# The network's values scatter far less than a playout's win or loss.
_EXPLORATION = {False: 1.0, True: 0.06}
_SLICE = 250  # simulations between looks at the clock
_EDGES_A_SIMULATION = 40


class McGammon(BackgammonAgent):
    def __init__(self, by_network: bool, seed: int = 0, weights: Path | None = None) -> None:
        super().__init__(Level(plies=1, noise=0, pr=0), seed, weights)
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
        steps = self._choices.plays[:count].tolist()
        # Enough to try each play once.
        least = count + 1
        wanted = budget.simulations or (_SLICE if budget.plies == 1 else SIMULATIONS)
        wanted = least if count == 1 else max(least, min(wanted, ORIGINAL_SIMULATIONS))
        tree, policy = _new_tree(board, wanted), self._policy(state, board)
        roll, whims = ROLLS.tolist().index(sorted(state.dice, reverse=True)), self._whims(state)
        done = 0
        while size := min(max(_SLICE, least), wanted - done):
            made = grow(
                tree, policy, roll, size, whims.getrandbits(31), *self._network, self._choices
            )
            done, seconds = done + made, time.perf_counter() - started
            if made < size or (budget.seconds is not None and seconds >= budget.seconds):
                break
        visits = tree.visits[1 : count + 1]
        outcomes = tree.sums[1 : count + 1, ::-1].astype(float) / visits[:, None]
        equities = (outcomes @ policy.payoffs[0]).round(DECIMALS).tolist()
        ranked = [
            RankedPlay(
                play_steps(board, steps[index]),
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
