"""Values afterstates for the search by an n-tuple network: the points still to come.

A network of risk searches for the chance of going on, and `unit` turns that into points.
"""

import numpy as np
from numpy.typing import NDArray

from agents.twenty48.bitboard import (
    TOP,
    count_cells,
    empty_cells,
    first_cell,
    pack,
    row_table,
    slides,
)
from agents.twenty48.expectimax import ILLEGAL, Graph, Ply, add_node
from agents.twenty48.jit import Words, inlined, kernel
from agents.twenty48.network import Network, risk_of
from agents.twenty48.scaling import ScaledBoard, Spawns
from agents.twenty48.tuples import BATCH, Batch, new_batch, value_boards


class TupleValuer:
    name = "points"
    effort = 12_000
    seconds_per_branch = 0.5e-6

    def __init__(self, network: Network) -> None:
        self._network = network
        self._batch = new_batch(network.patterns, network.size)
        self._is_risk = network.points is not None
        self._rows = row_table(has_points=not self._is_risk)
        self._root = np.uint64(0)

    def stored_cells(self, scaled: ScaledBoard) -> int:
        return 0

    def begin(self, graph: Graph, scaled: ScaledBoard) -> Ply | None:
        if scaled.size != self._network.size or scaled.spawns.exponents[-1] > TOP:
            return None
        board = pack(scaled.exponents, self._is_risk)
        if board is None:
            return None
        self._root = board
        return Ply(*_begin(graph, self._rows, board))

    def deepen(self, graph: Graph, scaled: ScaledBoard, ply: Ply, is_exact: bool) -> Ply:
        return Ply(*_deepen(graph, self._rows, scaled.spawns, ply.first, ply.end, ply.branches))

    def value_leaves(self, graph: Graph, scaled: ScaledBoard, ply: Ply) -> float:
        network = self._network
        _value(graph, network.table, network.unit, self._is_risk, self._batch, ply.first, ply.end)
        return 0.0

    def unit(self, scaled: ScaledBoard) -> float:
        return scaled.scale * (self._network.points_after(self._root) if self._is_risk else 1)


@inlined
def _branch(
    graph: Graph, rows: Words, board: np.uint64, branch: int, first: int, count: int
) -> int:
    afters, points = slides(rows, board)
    graph.points[branch, 0], graph.points[branch, 1] = points[0], points[1]
    for direction in range(4):
        node = ILLEGAL
        if afters[direction] != board:
            node, count = add_node(graph, afters[direction], first, count)
        graph.children[branch, direction] = node
    return count


@inlined
def _count_empties(graph: Graph, first: int, end: int) -> int:
    total = 0
    for key in graph.keys[first:end]:
        total += count_cells(empty_cells(key))
    return total


@kernel
def _begin(graph: Graph, rows: Words, board: np.uint64) -> tuple[int, int, int, int]:
    first = ILLEGAL + 1
    end = _branch(graph, rows, board, 0, first, first)
    return first, end, _count_empties(graph, first, end), 1


@kernel
def _deepen(
    graph: Graph, rows: Words, spawns: Spawns, first: int, end: int, branches: int
) -> tuple[int, int, int, int]:
    count = end
    for node in range(first, end):
        graph.first_branches[node] = branches
        board = graph.keys[node]
        cells = empty_cells(board)
        share = 1 / count_cells(cells)
        while cells:
            cell = first_cell(cells)
            cells ^= cell
            for kind in range(len(spawns.exponents)):
                spawned = board | cell * np.uint64(spawns.exponents[kind])
                count = _branch(graph, rows, spawned, branches, end, count)
                graph.chances[branches] = share * spawns.chances[kind]
                branches += 1
    graph.first_branches[end] = branches
    return end, count, _count_empties(graph, end, count), branches


@kernel
def _value(
    graph: Graph,
    table: NDArray[np.int16],
    unit: float,
    is_risk: bool,
    batch: Batch,
    first: int,
    end: int,
) -> None:
    for start in range(first, end, BATCH):
        count = min(BATCH, end - start)
        keys, values = graph.keys[start:], graph.values[start:]
        for slot in range(count):
            batch.boards[slot] = keys[slot]
        value_boards(table, batch, count)
        for slot in range(count):
            total = unit * batch.values[slot]
            values[slot] = 1 - risk_of(total) if is_risk else total
