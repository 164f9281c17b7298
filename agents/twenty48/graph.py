"""Expectimax's graph of afterstates, built one ply at a time.

Going by plies, not depth first, means that a position reached in several ways is searched once,
that the cost of the next ply is known before it starts, and that leaves are valued in batches.

A node is an afterstate. A branch is one tile appearing on one of its cells, and leads to a node
for each direction. Branch 0 is the board that the player faces.
"""

from typing import NamedTuple

import numpy as np

from agents.twenty48._jit import Bytes, Doubles, Floats, Indices, Words, inlined, kernel

ILLEGAL = 0
"""The node behind every move that changes nothing."""

_MAX_CACHE_BITS = 21
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


class Graph(NamedTuple):
    # Per node. A key identifies the board; `cells` holds boards that do not fit in their key.
    keys: Words
    cells: Bytes
    values: Doubles
    first_branches: Indices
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
