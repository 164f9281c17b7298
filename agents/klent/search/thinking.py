"""One search for a move: rounds of the tree search, and between them attempts at a proof."""

import math
import time
from typing import Any, NamedTuple

import numpy as np

from agents.klent import sight
from agents.klent.search import tree as puct
from agents.klent.search.evaluator import BATCH, Answers, Evaluator
from agents.klent.search.proofs import Prover, note_result
from agents.klent.search.tree import DRAWN, LOST, NONE, OPEN, WON
from games.boards.grid import batches
from games.boards.grid.position import Positions

# A round's leaves are chosen without each other's values, so a small tree takes few at once.
_VISITS_A_LEAF = 6
# Before the solver begins. Where it proves that all moves lose, the visits tell the most stubborn.
_HEAD_START = 256


class Findings(NamedTuple):
    moves: Any  # the nodes of the root's moves
    answers: Answers  # the network's for the root
    simulations: int
    depth: int

    def ranking(self) -> list[int]:
        """Best first: the quickest win, the most visited, and the slowest loss.

        A proven draw goes ahead of the open moves if the first of those is expected to lose.
        """
        results, plies, visits, values, priors = (
            self.moves[each].tolist() for each in ("result", "plies", "visits", "value", "prior")
        )
        slots = sorted(range(len(results)), key=lambda slot: (-visits[slot], -priors[slot]))
        expected = next((values[slot] for slot in slots if results[slot] == OPEN), 0)
        places = {WON: 0, DRAWN: 1 if expected < 0 else 3, OPEN: 2, LOST: 4}
        haste = {WON: 1, DRAWN: 0, OPEN: 0, LOST: -1}
        return sorted(slots, key=lambda at: (places[results[at]], haste[results[at]] * plies[at]))


def think(
    evaluator: Evaluator,
    root: Positions,
    simulations: int,
    deadline: float = math.inf,
    *,
    stops_early: bool = False,
    proves: bool = True,
) -> Findings:
    """Until the simulations are spent, `time.perf_counter` reaches the deadline, or the result is
    proven. If it `stops_early`, also once no other move can catch up with the most visited.
    """
    simulator, started = evaluator.simulator, time.perf_counter()
    rules, layout = simulator.rules, simulator.layout
    passing = layout.cells * layout.kinds if rules.extras[:1] == ("pass",) else NONE - 1
    tree = puct.new_tree(simulations, simulator.most_moves, passing)
    leaves, after_moves = puct.new_leaves(root, BATCH), sight.after_each_move(simulator, root)
    answers = evaluator(root)
    puct.expand(tree, leaves, 1, answers)
    moves, of_root = tree.nodes[1 : len(after_moves) + 1], answers[0, :, : len(after_moves)].copy()
    for slot in np.flatnonzero(after_moves["ending"]).tolist():
        note_result(tree, slot + 1, int(sight.results(after_moves)[slot]), 1)
    if moves["move"][-1] == passing and sight.loses_to_a_reply(simulator, after_moves[-1:]):
        note_result(tree, len(moves), LOST, 2)
    prover = Prover(simulator, tree, after_moves) if proves and Prover.helps(rules, root) else None
    visits, results, done = tree.nodes["visits"], tree.nodes["result"], 0
    head_start = min(simulations // 4, _HEAD_START)
    while results[0] == OPEN and done < simulations:
        if not (prover and done > head_start and prover.ask()):
            most = min(BATCH, 1 + done // _VISITS_A_LEAF, simulations - done)
            if count := puct.select(tree, leaves, most):
                positions = leaves.positions[:count]
                batches.play_all(simulator.play_pointer, positions, leaves.moves)
                puct.expand(tree, leaves, count, evaluator(positions))
        done, now = int(visits[0]) - 1, time.perf_counter()
        if done and now > deadline:
            break
        left = min(simulations - done, (done + 1) * (deadline - now) / (now - started + 1e-9))
        if stops_early and left < done and _lead(moves) > left:
            break
    if prover:
        prover.shorten(simulations, deadline)
    grown = tree.nodes[: tree.used[0]]
    return Findings(moves.copy(), of_root, done, int(grown["depth"][grown["visits"] > 0].max()))


def _lead(moves: Any) -> float:
    """Of the most visited move that is not lost, over the next."""
    visits = np.sort(moves["visits"][moves["result"] != LOST])
    return float(visits[-1] - visits[-2]) if len(visits) > 1 else math.inf
