"""Values 5x5 afterstates by the network of `large_board`: their safety, out of 10,000.

A third ply costs fifty times the second here. So past the second, only the nodes are expanded that
are likely and dangerous enough, which leaves the time to the boards that need it.
"""

import math

import numpy as np
from numpy.typing import NDArray

from agents.twenty48 import grid
from agents.twenty48.expectimax import ILLEGAL, Graph, Ply
from agents.twenty48.heuristic_valuer import LEFT_OUT, HeuristicValuer
from agents.twenty48.jit import inlined, kernel
from agents.twenty48.large_board import downgrade
from agents.twenty48.network import Network, risk_of
from agents.twenty48.scaling import ScaledBoard
from agents.twenty48.tuples import BATCH, Batch, index_cells, new_batch, sum_entries

_LEAST_URGENCY = 0.004
"""A node's urgency is the chance of getting there, times the root of its risk."""
_DOUBT, _ROOT_DOUBT = 0.02, 0.1
"""A move that is riskier than the best one by this share gets half as much weight."""
_ROOT_WEIGHT = 2.0  # Enough for the two best moves.


class LargeBoardValuer(HeuristicValuer):
    name = "safety"

    def __init__(self, network: Network) -> None:
        self._network, self._batch = network, new_batch(network.patterns, network.size)

    def begin(self, graph: Graph, scaled: ScaledBoard) -> Ply:
        board, seen = np.array([scaled.exponents] * 2, np.uint8)
        downgrade(board, seen)
        return self._valued(graph, super().begin(graph, scaled._replace(exponents=seen.tolist())))

    def deepen(self, graph: Graph, scaled: ScaledBoard, ply: Ply, is_exact: bool) -> Ply:
        deeper = self._valued(graph, super().deepen(graph, scaled, ply, is_exact))
        if is_exact:
            return deeper
        return deeper._replace(empties=_choose(graph, ply.first, ply.end, deeper.end))

    def value_leaves(self, graph: Graph, scaled: ScaledBoard, ply: Ply) -> float:
        return 0.0

    def unit(self, scaled: ScaledBoard) -> float:
        return 10_000.0

    def _valued(self, graph: Graph, ply: Ply) -> Ply:
        _value(graph, self._network.table, self._network.unit, self._batch, ply.first, ply.end)
        return ply


@kernel
def _value(
    graph: Graph, table: NDArray[np.int16], unit: float, batch: Batch, first: int, end: int
) -> None:
    for start in range(first, end, BATCH):
        count = min(BATCH, end - start)
        index_cells(batch, graph.cells[start:], count)
        sum_entries(table, batch, count)
        for slot in range(count):
            graph.values[start + slot] = 1 - risk_of(unit * batch.values[slot])


@kernel
def _choose(graph: Graph, parents: int, first: int, end: int) -> int:
    """Weigh the nodes from `first` on. Return the empty cells of those that are to be expanded."""
    if parents == ILLEGAL + 1:
        _share_weight(graph, 0, _ROOT_WEIGHT, _ROOT_DOUBT)
    for parent in range(parents, first):
        for branch in range(graph.first_branches[parent], graph.first_branches[parent + 1]):
            _share_weight(graph, branch, graph.weights[parent] * graph.chances[branch], _DOUBT)
    empties = 0
    for node in range(first, end):
        if graph.weights[node] * math.sqrt(1 - graph.values[node]) < _LEAST_URGENCY:
            graph.weights[node] = LEFT_OUT
        else:
            empties += grid.count_empty(graph.cells[node])
    return empties


@inlined
def _share_weight(graph: Graph, branch: int, weight: float, doubt: float) -> None:
    best = total = 0.0
    for node in graph.children[branch]:
        best = max(best, graph.values[node])
    for node in graph.children[branch]:
        total += _share(graph.values[node], best, doubt)
    for node in graph.children[branch]:
        if node != ILLEGAL:
            graph.weights[node] += weight * _share(graph.values[node], best, doubt) / total


@inlined
def _share(value: float, best: float, doubt: float) -> float:
    gap = (best - value) / (doubt * (1 - best))
    return 1 / (1 + gap * gap)
