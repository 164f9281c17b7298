"""Values afterstates of any size for the search by rules of thumb.

Each row and column should run from large to small, have room, and hold tiles that can merge.
Values are relative to the board that the player faces.
"""

from typing import NamedTuple

import numpy as np

from agents.twenty48 import grid
from agents.twenty48._jit import Bytes, Doubles, inlined, kernel
from agents.twenty48.graph import ILLEGAL, Graph, add_node
from agents.twenty48.problem import Problem, Spawns
from agents.twenty48.search import Ply


class Taste(NamedTuple):
    """`height` and `burden` go by exponent: the first for order, the second for each tile."""

    height: Doubles
    burden: Doubles
    pair: float
    lost: float


def _taste(
    order: float = 4,
    order_power: float = 4,
    burden: float = 1,
    burden_power: float = 3.5,
    room: float = 25,
    pair: float = 60,
    lost: float = 1e5,
) -> Taste:
    exponents = np.arange(grid.MAX_EXPONENT + 1.0)
    burdens = burden * exponents**burden_power + room * (exponents > 0)
    return Taste(order * exponents**order_power, burdens, float(pair), -float(lost))


_CRAMPED = _taste()
# On a larger board, games are lost to a clutter of small tiles sooner than to a misplaced big one.
_ROOMY = _taste(order=50, order_power=2.7, burden=10, burden_power=2.5, room=1000, pair=1500)


class HeuristicValuer:
    name = "heuristic"
    effort = 4000
    seconds_per_branch = 2e-6

    def stored_cells(self, problem: Problem) -> int:
        return len(problem.exponents)

    def begin(self, graph: Graph, problem: Problem) -> Ply:
        graph.cells[ILLEGAL] = problem.exponents  # That node has no board of its own.
        return Ply(*_begin(graph, grid.line_table(problem.size)))

    def deepen(self, graph: Graph, problem: Problem, ply: Ply) -> Ply:
        lines = grid.line_table(problem.size)
        return Ply(*_deepen(graph, lines, problem.spawns, ply.first, ply.end, ply.branches))

    def value_leaves(self, graph: Graph, problem: Problem, ply: Ply) -> float:
        taste = _ROOMY if problem.size > 4 else _CRAMPED
        return _value(graph, grid.line_table(problem.size), taste, ply.first, ply.end)

    def unit(self, problem: Problem) -> float:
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
    return first, end, _count_empties(graph, first, end), 1


@kernel
def _deepen(
    graph: Graph, lines: Bytes, spawns: Spawns, first: int, end: int, branches: int
) -> tuple[int, int, int, int]:
    count = end
    for node in range(first, end):
        graph.first_branches[node] = branches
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
    return end, count, _count_empties(graph, end, count), branches


@inlined
def _judge_line(board: Bytes, line: Bytes, taste: Taste) -> float:
    first = previous = board[line[0]]
    height = taste.height[first]
    burden = taste.burden[first]
    travel = 0.0
    pairs = 0
    for cell in line[1:]:
        exponent = board[cell]
        travel += abs(taste.height[exponent] - height)
        height = taste.height[exponent]
        burden += taste.burden[exponent]
        pairs += (exponent != 0) & (exponent == previous)
        previous = exponent if exponent else previous
    # An ordered line travels only from its first height to its last; more is a detour.
    detour = travel - abs(height - taste.height[first])
    return float(taste.pair * pairs - burden - detour / 2)


@kernel
def _judge(board: Bytes, lines: Bytes, taste: Taste) -> float:
    total = 0.0
    for direction in range(2):
        for line in lines[direction]:
            total += _judge_line(board, line, taste)
    return total


@kernel
def _value(graph: Graph, lines: Bytes, taste: Taste, first: int, end: int) -> float:
    now = _judge(graph.cells[ILLEGAL], lines, taste)
    worst = 0.0
    for node in range(first, end):
        graph.values[node] = _judge(graph.cells[node], lines, taste) - now
        worst = min(worst, graph.values[node])
    return worst + taste.lost
