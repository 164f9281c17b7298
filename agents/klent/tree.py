"""The kernels of Gumbel search (Danihelka and others, 2022). They know no game.

Many trees share one table of nodes, whose first rows are the roots. Values are seat 0's.
"""

import math
from typing import NamedTuple

import numpy as np

from agents.klent.simulator import Integers
from agents.klent.update import Floats
from games.core.kernels import KernelCompiler, int64

NONE = -1
_VISIT_OFFSET, _VALUE_SCALE = 50, 0.1

_kernel = KernelCompiler("agents.klent")(error_model="numpy")


class Nodes(NamedTuple):
    signs: Floats
    values: Floats
    counts: Integers  # of moves, and 0 once the game is over
    parents: Integers
    slots: Integers  # the parent's move that leads here
    # The rest have a column for each move.
    logits: Floats
    children: Integers
    visits: Integers
    totals: Floats


def empty_nodes(count: int, moves: int) -> Nodes:
    def table(dtype: type, *shape: int) -> Floats:
        return np.zeros((count, *shape), dtype)

    by_node = (table(dtype) for dtype in (np.float32, np.float32, np.int64, np.int64, np.int64))
    by_move = (table(dtype, moves) for dtype in (np.float32, np.int32, np.int32, np.float32))
    return Nodes(*by_node, *by_move)


@_kernel
def _softmax_in_place(scores: Floats) -> None:
    top, total = -math.inf, 0.0
    for score in scores:
        top = max(top, score)
    for slot in range(len(scores)):
        scores[slot] = math.exp(scores[slot] - top)
        total += scores[slot]
    for slot in range(len(scores)):
        scores[slot] /= total


@_kernel
def _mixed_value(nodes: Nodes, node: int) -> float:
    """The network's value, blended with those of the visited moves by their priors."""
    visits, weighted, weights = 0, 0.0, 1e-30
    for slot in range(nodes.counts[node]):
        count = nodes.visits[node, slot]
        if count:
            prior = max(math.exp(nodes.logits[node, slot]), 1e-20)
            weighted += prior * nodes.totals[node, slot] / count
            visits, weights = visits + count, weights + prior
    return float((nodes.values[node] + visits * weighted / weights) / (visits + 1))


@_kernel
def improved_logits(nodes: Nodes, node: int, scores: Floats) -> None:
    """Fill in logit + σ(Q) for each move. One without visits counts as the mixed value."""
    mixed, low, high, most = _mixed_value(nodes, node), math.inf, -math.inf, 0
    for slot in range(nodes.counts[node]):
        count = nodes.visits[node, slot]
        q = nodes.signs[node] * (nodes.totals[node, slot] / count if count else mixed)
        scores[slot], low, high, most = q, min(low, q), max(high, q), max(most, count)
    scale = (_VISIT_OFFSET + most) * _VALUE_SCALE / max(high - low, 1e-6)
    for slot in range(nodes.counts[node]):
        scores[slot] = nodes.logits[node, slot] + scale * (scores[slot] - low)


@_kernel
def _most_neglected(nodes: Nodes, node: int, scores: Floats) -> int:
    """The move whose share of the visits lags furthest behind the improved policy."""
    improved_logits(nodes, node, scores)
    _softmax_in_place(scores[: nodes.counts[node]])
    total, best = 1, 0
    for slot in range(nodes.counts[node]):
        total += nodes.visits[node, slot]
    for slot in range(nodes.counts[node]):
        scores[slot] -= nodes.visits[node, slot] / total
        best = slot if scores[slot] > scores[best] else best
    return best


@_kernel
def back_up(nodes: Nodes, leaf: int) -> None:
    node = leaf
    while nodes.parents[node] != NONE:
        parent = nodes.parents[node]
        nodes.visits[parent, nodes.slots[node]] += 1
        nodes.totals[parent, nodes.slots[node]] += nodes.values[leaf]
        node = parent


@_kernel
def back_up_all(nodes: Nodes, first: int, end: int) -> None:
    for leaf in range(first, end):
        back_up(nodes, leaf)


@_kernel
def _descend(nodes: Nodes, node: int, slot: int, free: int, scores: Floats) -> int:
    """Claim the free row for a new leaf, unless the way ends with the game. Gives the next."""
    while nodes.children[node, slot]:
        node = int64(nodes.children[node, slot])
        if nodes.counts[node] == 0:
            back_up(nodes, node)
            return free
        slot = _most_neglected(nodes, node, scores)
    nodes.children[node, slot], nodes.parents[free], nodes.slots[free] = free, node, slot
    return free + 1


@_kernel
def simulate_round(nodes: Nodes, noise: Floats, widths: Integers, number: int, free: int) -> int:
    """Visit each root's best moves among those that every earlier round visited.

    Each has a subtree of its own, so the network can judge all the new leaves at once.
    """
    ranks, scores = np.empty(noise.shape[1]), np.empty(noise.shape[1])
    for root in range(len(widths)):
        improved_logits(nodes, root, ranks)
        for _ in range(widths[root]):
            best, top = 0, -math.inf
            for slot in range(nodes.counts[root]):
                if nodes.visits[root, slot] == number and ranks[slot] + noise[root, slot] > top:
                    best, top = slot, ranks[slot] + noise[root, slot]
            ranks[best] = -math.inf
            free = _descend(nodes, root, int64(best), free, scores)
    return free


@_kernel
def improve_roots(nodes: Nodes, scores: Floats) -> None:
    for root in range(len(scores)):
        improved_logits(nodes, root, scores[root])
