"""Expectimax for 2048: the best move at the player's turns, and the mean over the new tiles.

The search builds a graph. A node is an afterstate: the board after a move. A branch is one tile
appearing on one of its cells, and leads to a node for each direction. Branch 0 is the board that
the player faces. A `Valuer` adds the plies and values the leaves. Then `back_up` gives each node

    value = Σ over its branches: chance · max over the directions (points + value of that node)

Going by plies, not depth first, means that a position reached in several ways is searched once,
that the cost of the next ply is known before it starts, and that leaves are valued in batches.
"""

import time
from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from agents.core import Budget, Decision
from agents.twenty48.jit import Bytes, Doubles, Floats, Indices, Words, inlined, kernel
from agents.twenty48.pace import Pace
from agents.twenty48.scaling import ScaledBoard, decision, legal_values, scale_down
from games.twenty48 import State

MAX_PLIES = 12
MAX_BRANCHES = 2_000_000
"""A search stops short of its plies rather than grow past this, which takes up to 300 MB."""

ILLEGAL = 0
"""The node behind every move that changes nothing."""

_KEPT_BRANCHES = 16_000
_TIME_MARGIN = 0.7
_TIMED_BRANCHES = 200

_MAX_CACHE_BITS = 21
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


class Graph(NamedTuple):
    # Per node. A key identifies the board; `cells` holds boards that do not fit in their key.
    keys: Words
    cells: Bytes
    values: Doubles
    first_branches: Indices
    weights: Floats  # for a valuer that expands only some nodes
    # Per branch.
    chances: Floats
    children: Indices
    points: Floats
    # From a hash of the key to the node last seen with it.
    cache: Indices


def new_graph(branches: int, cells: int) -> Graph:
    nodes = 4 * branches + 2
    graph = Graph(
        keys=np.zeros(nodes, np.uint64),
        cells=np.zeros((nodes, cells), np.uint8),
        values=np.zeros(nodes, np.float64),
        first_branches=np.zeros(nodes, np.uint32),
        weights=np.zeros(nodes, np.float32),
        chances=np.zeros(branches, np.float32),
        children=np.zeros((branches, 4), np.uint32),
        points=np.zeros((branches, 2), np.float32),
        cache=np.zeros(1 << min(nodes.bit_length(), _MAX_CACHE_BITS), np.uint32),
    )
    graph.values[ILLEGAL] = -np.inf
    return graph


def enlarged(graph: Graph, branches: int) -> Graph:
    larger = new_graph(branches, graph.cells.shape[1])
    for name, old in graph._asdict().items():
        getattr(larger, name)[: len(old)] = old
    return larger


@inlined
def add_node(graph: Graph, key: np.uint64, first: int, count: int) -> tuple[int, int]:
    """Find the key among the nodes from `first` on, or append it. Return its node and the count.

    The cache is never cleared: an entry counts only if it names a node of this ply with this key.
    """
    slot = ((key ^ key >> np.uint64(29)) * _GOLDEN) >> np.uint64(64 - _MAX_CACHE_BITS)
    slot &= np.uint64(len(graph.cache) - 1)
    seen = graph.cache[slot]
    known = (seen >= first) & (seen < count) & (graph.keys[seen] == key)
    node = np.int64(seen) if known else np.int64(count)
    graph.keys[np.uint64(count)] = key
    graph.cache[slot] = node
    return int(node), count + (not known)


@inlined
def move_value(graph: Graph, branch: int, direction: int) -> float:
    # Opposite directions merge the same pairs, so they share their points.
    return float(
        graph.points[branch, direction & 1] + graph.values[graph.children[branch, direction]]
    )


@kernel
def back_up(graph: Graph, first_leaf: int, lost: float) -> tuple[float, float, float, float]:
    """Value the inner nodes from the leaves. Return the value of N, E, S and W at the root."""
    for node in range(first_leaf - 1, ILLEGAL, -1):
        if graph.first_branches[node] == graph.first_branches[node + 1]:
            continue  # It was not expanded, and keeps the value that it had as a leaf.
        total = 0.0
        for branch in range(graph.first_branches[node], graph.first_branches[node + 1]):
            best = lost
            for direction in range(4):
                best = max(best, move_value(graph, branch, direction))
            total += graph.chances[branch] * best
        graph.values[node] = total
    return (
        move_value(graph, 0, 0),
        move_value(graph, 0, 1),
        move_value(graph, 0, 2),
        move_value(graph, 0, 3),
    )


class Ply(NamedTuple):
    """The deepest nodes are `first` to `end`, and those to expand have `empties` empty cells."""

    first: int
    end: int
    empties: int
    branches: int


class Valuer(Protocol):
    """A board representation with its moves, and a way to value afterstates."""

    name: str
    effort: int
    """Without a number of plies, the search goes as deep as this many branches allow."""
    seconds_per_branch: float
    """A cautious guess, until the search has timed itself."""

    def stored_cells(self, scaled: ScaledBoard) -> int:
        """How many bytes a board needs besides its key."""

    def begin(self, graph: Graph, scaled: ScaledBoard) -> Ply | None:
        """Add the first ply, or return None for a board that this valuer cannot play."""

    def deepen(self, graph: Graph, scaled: ScaledBoard, ply: Ply, is_exact: bool) -> Ply:
        """Unless a depth was asked for, it may leave out nodes that hardly matter."""

    def value_leaves(self, graph: Graph, scaled: ScaledBoard, ply: Ply) -> float:
        """Fill in the values of the ply's nodes, and return the value of a lost game."""

    def unit(self, scaled: ScaledBoard) -> float:
        """What a value is multiplied by before people see it."""


class Expectimax:
    """Searches with the first of `valuers` that can play the board."""

    def __init__(self, valuers: Sequence[Valuer], plies: int | None = None) -> None:
        self._valuers, self._plies = valuers, plies
        self._graphs: dict[int, Graph] = {}
        self._paces: dict[tuple[str, int], Pace] = {}  # by valuer and size

    def decide(self, state: State, budget: Budget) -> Decision:
        started = time.perf_counter()
        scaled = scale_down(state)
        for valuer in self._valuers:
            graph = self._graph(valuer.stored_cells(scaled))
            if ply := valuer.begin(graph, scaled):
                break
        else:
            raise ValueError("no valuer can play this board")
        untimed = Pace(valuer.seconds_per_branch, _TIMED_BRANCHES)
        pace = self._paces.setdefault((valuer.name, scaled.size), untimed)
        plies, most_branches = self._limits(valuer, budget, pace.seconds)
        depth = 1
        while depth < plies and ply.empties:
            branches = ply.branches + ply.empties * len(scaled.spawns.exponents)
            if branches > most_branches:
                break
            if branches > len(graph.chances):
                graph = enlarged(graph, branches)
            ply = valuer.deepen(graph, scaled, ply, plies < MAX_PLIES)
            depth += 1
        values = back_up(graph, ply.first, valuer.value_leaves(graph, scaled, ply))
        seconds = time.perf_counter() - started
        pace.record(seconds, ply.branches)
        return decision(
            legal_values(values, valuer.unit(scaled)),
            depth=depth,
            positions=ply.end - ILLEGAL - 1,
            seconds=seconds,
            details={"values": valuer.name},
        )

    def _limits(self, valuer: Valuer, budget: Budget, pace: float) -> tuple[int, float]:
        own_plies = self._plies if valuer is self._valuers[0] else None
        plies = own_plies if budget.plies is None else budget.plies
        branches: float = valuer.effort if plies is None else MAX_BRANCHES
        if budget.seconds is not None:
            branches = min(branches, _TIME_MARGIN * budget.seconds / pace)
        return MAX_PLIES if plies is None else min(plies, MAX_PLIES), branches

    def _graph(self, cells: int) -> Graph:
        if cells not in self._graphs:
            self._graphs[cells] = new_graph(_KEPT_BRANCHES, cells)
        return self._graphs[cells]
