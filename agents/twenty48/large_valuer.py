"""Values 5x5 afterstates by the network of `large_board`: their safety, out of 10,000."""

import numpy as np
from numpy.typing import NDArray

from agents.twenty48.expectimax import MAX_PLIES, Graph, Ply
from agents.twenty48.heuristic_valuer import HeuristicValuer
from agents.twenty48.jit import kernel
from agents.twenty48.large_board import downgrade
from agents.twenty48.network import Network, risk_of
from agents.twenty48.scaling import ScaledBoard
from agents.twenty48.tuples import BATCH, Batch, index_cells, new_batch, sum_entries

_ROOMY = 9  # empty cells


class LargeBoardValuer(HeuristicValuer):
    name = "safety"

    def __init__(self, network: Network) -> None:
        self._network, self._batch = network, new_batch(network.patterns, network.size)

    def useful_plies(self, scaled: ScaledBoard) -> int:
        return 2 if scaled.exponents.count(0) >= _ROOMY else MAX_PLIES

    def begin(self, graph: Graph, scaled: ScaledBoard) -> Ply:
        board, seen = np.array([scaled.exponents] * 2, np.uint8)
        downgrade(board, seen)
        return super().begin(graph, scaled._replace(exponents=seen.tolist()))

    def value_leaves(self, graph: Graph, scaled: ScaledBoard, ply: Ply) -> float:
        _value(graph, self._network.table, self._network.unit, self._batch, ply.first, ply.end)
        return 0.0

    def unit(self, scaled: ScaledBoard) -> float:
        return 10_000.0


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
