"""Values afterstates of any size for the search by rules of thumb.

Each row and column should run from large to small, have room, and hold tiles that can merge.
Values are relative to the board that the player faces.
"""

from typing import NamedTuple

import numpy as np

from agents.twenty48 import grid
from agents.twenty48.expectimax import ILLEGAL, Graph, Ply, add_node
from agents.twenty48.jit import Bytes, Doubles, inlined, kernel
from agents.twenty48.scaling import ScaledBoard, Spawns

LEFT_OUT = -1
"""The weight of a node that is not to be expanded."""


class Scoring(NamedTuple):
    """By a tile's exponent: its `height` in judging a line's order, and the `penalty` for it."""

    height: Doubles
    penalty: Doubles
    pair: float
    lost: float


def _scoring(
    order: float = 4,
    order_power: float = 4,
    penalty: float = 1,
    penalty_power: float = 3.5,
    room: float = 25,
    pair: float = 60,
    lost: float = 1e5,
) -> Scoring:
    exponents = np.arange(grid.MAX_EXPONENT + 1.0)
    penalties = penalty * exponents**penalty_power + room * (exponents > 0)
    return Scoring(order * exponents**order_power, penalties, float(pair), -float(lost))


_SMALL_BOARD = _scoring()
# On a larger board, games are lost to a clutter of small tiles sooner than to a misplaced big one.
_LARGE_BOARD = _scoring(
    order=50, order_power=2.7, penalty=10, penalty_power=2.5, room=1000, pair=1500
)


class HeuristicValuer:
    name = "heuristic"
    effort = 4000
    seconds_per_branch = 2e-6

    def stored_cells(self, scaled: ScaledBoard) -> int:
        return len(scaled.exponents)

    def begin(self, graph: Graph, scaled: ScaledBoard) -> Ply:
        graph.cells[ILLEGAL] = scaled.exponents  # That node has no board of its own.
        return Ply(*_begin(graph, grid.line_table(scaled.size)))

    def deepen(self, graph: Graph, scaled: ScaledBoard, ply: Ply, is_exact: bool) -> Ply:
        lines = grid.line_table(scaled.size)
        return Ply(*_deepen(graph, lines, scaled.spawns, ply.first, ply.end, ply.branches))

    def value_leaves(self, graph: Graph, scaled: ScaledBoard, ply: Ply) -> float:
        scoring = _LARGE_BOARD if scaled.size > 4 else _SMALL_BOARD
        return _value(graph, grid.line_table(scaled.size), scoring, ply.first, ply.end)

    def unit(self, scaled: ScaledBoard) -> float:
        return 1.0


@inlined
def _branch(graph: Graph, lines: Bytes, board: Bytes, branch: int, first: int, count: int) -> int:
    for direction in range(4):
        after, node = graph.cells[count], ILLEGAL
        if grid.slide(board, after, lines[direction])[0]:
            node, count = add_node(graph, grid.key_of(after), first, count)
        graph.children[branch, direction] = node
        graph.points[branch, direction & 1] = 0
    return count


@inlined
def _count_empties(graph: Graph, first: int, end: int) -> int:
    total = 0
    for node in range(first, end):
        total += grid.count_empty(graph.cells[node])
    return total


@kernel
def _begin(graph: Graph, lines: Bytes) -> tuple[int, int, int, int]:
    first = ILLEGAL + 1
    end = _branch(graph, lines, graph.cells[ILLEGAL], 0, first, first)
    graph.weights[first:end] = 0
    return first, end, _count_empties(graph, first, end), 1


@kernel
def _deepen(
    graph: Graph, lines: Bytes, spawns: Spawns, first: int, end: int, branches: int
) -> tuple[int, int, int, int]:
    count = end
    for node in range(first, end):
        graph.first_branches[node] = branches
        if graph.weights[node] == LEFT_OUT:
            continue
        board = graph.cells[node]
        share = 1 / grid.count_empty(board)
        for cell in range(len(board)):
            if board[cell]:
                continue
            for kind in range(len(spawns.exponents)):
                board[cell] = spawns.exponents[kind]
                count = _branch(graph, lines, board, branches, end, count)
                graph.chances[branches] = share * spawns.chances[kind]
                branches += 1
            board[cell] = 0
    graph.first_branches[end] = branches
    graph.weights[end:count] = 0
    return end, count, _count_empties(graph, end, count), branches


@inlined
def _score_line(board: Bytes, line: Bytes, scoring: Scoring) -> float:
    first = previous = board[line[0]]
    height = scoring.height[first]
    penalty = scoring.penalty[first]
    travel = 0.0
    pairs = 0
    for cell in line[1:]:
        exponent = board[cell]
        travel += abs(scoring.height[exponent] - height)
        height = scoring.height[exponent]
        penalty += scoring.penalty[exponent]
        pairs += (exponent != 0) & (exponent == previous)
        previous = exponent if exponent else previous
    # An ordered line travels only from its first height to its last; more is a detour.
    detour = travel - abs(height - scoring.height[first])
    return float(scoring.pair * pairs - penalty - detour / 2)


@kernel
def _score(board: Bytes, lines: Bytes, scoring: Scoring) -> float:
    total = 0.0
    for direction in range(2):
        for line in lines[direction]:
            total += _score_line(board, line, scoring)
    return total


@kernel
def _value(graph: Graph, lines: Bytes, scoring: Scoring, first: int, end: int) -> float:
    now = _score(graph.cells[ILLEGAL], lines, scoring)
    worst = 0.0
    for node in range(first, end):
        graph.values[node] = _score(graph.cells[node], lines, scoring) - now
        worst = min(worst, graph.values[node])
    return worst + scoring.lost
