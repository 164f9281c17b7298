"""Expectimax that follows only the lines which matter, over a network of risk.

It differs from `expectimax` in two ways, and so looks twice as far in the same time.

A layer holds the afterstates with one sum of tiles. A new 2 leads one layer on and a new 4 two,
so lines meet wherever they can, and the unlikely ones with many 4s end early.

Every node is valued at once, and has a weight: the chance of getting there, if the moves that look
best are the ones played. Only a layer's heaviest nodes are expanded. The rest keep their value.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agents.twenty48.bitboard import count_cells, empty_cells, first_cell, row_table, slides
from agents.twenty48.jit import Counts, Floats, Indices, Words, inlined, kernel
from agents.twenty48.network import Network, risk_of
from agents.twenty48.tuples import BATCH, Batch, new_batch, value_boards
from games.core.kernels import int64

MAX_EFFORT = 1_000_000
"""In nodes. They take 70 MB."""

_ILLEGAL = 0
"""The node behind every move that changes nothing. Its risk is 1."""
_MOST_CHILDREN = 15 * 2 * 4
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_BINS = 256  # of urgency, eight to an octave
_MAX_DEPTH = 60
_NODES_A_BRANCH = 2.2

_DOUBT, _ROOT_DOUBT = np.float32(0.1), np.float32(0.5)
"""A move whose logit is worse than the best one's by this much gets a quarter of the weight."""
_CLEAR_GAP = 1.0
_FULL_EFFORT_RISK = 0.04
_LEAST_EFFORT = 150  # Enough to look past the next tile on any board.


class Tree(NamedTuple):
    """A network, and room for one thread's search."""

    table: NDArray[np.int16]
    unit: float
    batch: Batch
    rows: Words
    # Per node.
    boards: Words
    logits: Floats
    risks: Floats
    weights: Floats
    # Per expanded node: itself, and the first of its branches with a 2 and of those with a 4.
    parents: Indices
    # Per branch: the node behind each direction.
    children: Indices
    cache: Indices  # from a hash of a board to the node last seen with it
    bins: Counts


def new_tree(network: Network, effort: int) -> Tree:
    nodes = 2 * effort + 2 * _MOST_CHILDREN
    tree = Tree(
        table=network.table,
        unit=network.unit,
        batch=new_batch(network.patterns),
        rows=row_table(),
        boards=np.zeros(nodes, np.uint64),
        logits=np.zeros(nodes, np.float32),
        risks=np.zeros(nodes, np.float32),
        weights=np.zeros(nodes, np.float32),
        parents=np.zeros((nodes // 4 + 1, 3), np.uint32),
        children=np.zeros((nodes // 2, 4), np.uint32),
        cache=np.zeros(1 << (effort // 2 + 64).bit_length(), np.uint32),
        bins=np.zeros(_BINS, np.int64),
    )
    tree.risks[_ILLEGAL], tree.logits[_ILLEGAL] = 1, 1e9
    return tree


class Found(NamedTuple):
    risks: tuple[float, float, float, float]  # of N, E, S and W; infinite if illegal
    best: int
    glance: int  # the best direction at 1-ply
    depth: int
    positions: int


@kernel
def search(tree: Tree, board: np.uint64, chance_of_4: float, effort: int) -> Found:
    """Value about `effort` nodes on a dangerous board, and fewer on a safe one."""
    first = int64(_ILLEGAL + 1)
    end = count = _add_branch(tree, board, 0, first, first)
    _value(tree, first, count)
    _share_weight(tree, 0, np.float32(1), _ROOT_DOUBT)
    glance = _safest(tree)
    effort = max(int(effort * _share_of_effort(tree, glance)), min(effort, _LEAST_EFFORT))
    planned = int(effort ** (1 / 3) / 2)
    parents, branches, depth = 0, 1, 1
    # A crowded board leaves effort over, and is then searched deeper than planned.
    while depth < _MAX_DEPTH and count < (effort if depth <= planned else 0.8 * effort):
        allowed = min(int((effort - count) / _NODES_A_BRANCH), len(tree.children) - branches)
        chosen = _choose(tree, first, end, parents, allowed // max(planned + 1 - depth, 1))
        if chosen == parents and end == count:
            break
        count, branches = _expand(tree, parents, chosen, 1, 1 - chance_of_4, end, count, branches)
        first, end = end, count
        count, branches = _expand(tree, parents, chosen, 2, chance_of_4, end, count, branches)
        parents, depth = chosen, depth + 1
    _back_up(tree, parents, chance_of_4)
    risks = _root_risk(tree, 0), _root_risk(tree, 1), _root_risk(tree, 2), _root_risk(tree, 3)
    return Found(risks, _safest(tree), glance, depth, count - 1)


@inlined
def _share_of_effort(tree: Tree, best: int) -> float:
    """Little is at stake if the board is safe, or if every other move looks far worse."""
    node, rival = tree.children[0, best], np.float32(np.inf)
    for other in tree.children[0]:
        if other != node:
            rival = min(rival, tree.logits[other])
    gap = (rival - tree.logits[node]) / _CLEAR_GAP
    return float(min(1.0, tree.risks[node] / _FULL_EFFORT_RISK) / (1 + gap**4))


@inlined
def _safest(tree: Tree) -> int:
    best = 0
    for direction in range(1, 4):
        if _root_risk(tree, direction) < _root_risk(tree, best):
            best = direction
    return best


@inlined
def _root_risk(tree: Tree, direction: int) -> float:
    node = tree.children[0, direction]
    return np.inf if node == _ILLEGAL else float(tree.risks[node])


@inlined
def _add_branch(tree: Tree, board: np.uint64, branch: int, first: int, count: int) -> int:
    """Find each afterstate among the nodes from `first` on, or append it. Return the new count.

    The cache is never cleared: an entry counts only if it names such a node with this board.
    """
    afters, _ = slides(tree.rows, board)
    for direction in range(4):
        after = afters[direction]
        slot = ((after ^ after >> np.uint64(29)) * _GOLDEN) >> np.uint64(40)
        slot &= np.uint64(len(tree.cache) - 1)
        seen = tree.cache[slot]
        is_known = (seen >= first) & (seen < count) & (tree.boards[seen] == after)
        is_legal = after != board
        node = seen if is_known else np.uint32(count)
        tree.boards[np.uint64(count)] = after
        tree.cache[slot] = node if is_legal else seen
        tree.children[np.uint64(branch), direction] = node * is_legal
        count += is_legal & (not is_known)
    return count


@kernel
def _value(tree: Tree, first: int, end: int) -> None:
    batch = tree.batch
    for start in range(first, end, BATCH):
        count = min(BATCH, end - start)
        boards, logits = tree.boards[start:], tree.logits[start:]
        risks, weights = tree.risks[start:], tree.weights[start:]
        for slot in range(count):
            batch.boards[slot] = boards[slot]
        value_boards(tree.table, batch, count)
        for slot in range(count):
            logits[slot] = np.float32(tree.unit) * batch.values[slot]
            risks[slot], weights[slot] = risk_of(logits[slot]), 0


@inlined
def _share_weight(tree: Tree, branch: int, weight: np.float32, doubt: np.float32) -> None:
    """Give all of it to the best move, and less to each other one the worse that looks."""
    nodes = tree.children[np.uint64(branch)]
    best = min(tree.logits[nodes[0]], tree.logits[nodes[1]])
    best = min(best, tree.logits[nodes[2]], tree.logits[nodes[3]])
    for direction in range(4):
        gap = min((tree.logits[nodes[direction]] - best) / doubt, np.float32(1e3))
        spread = np.float32(1) + gap * gap
        tree.weights[nodes[direction]] += weight / (spread * spread)


@kernel
def _choose(tree: Tree, first: int, end: int, parents: int, allowed: int) -> int:
    """Append the heaviest nodes that have `allowed` branches between them to the parents."""
    tree.bins[:] = 0
    for node in range(first, end):
        tree.bins[_bin(tree, node)] += 2 * count_cells(empty_cells(tree.boards[node]))
    last = 0
    while last < _BINS - 1 and tree.bins[last] <= allowed:
        allowed -= tree.bins[last]
        last += 1
    for node in range(first, end):
        number = _bin(tree, node)
        if number == last < _BINS - 1:
            allowed -= 2 * count_cells(empty_cells(tree.boards[node]))
        if number < last or (number == last < _BINS - 1 and allowed >= 0):
            tree.parents[parents, 0] = node
            parents += 1
    return parents


@inlined
def _bin(tree: Tree, node: int) -> int:
    """From 0 for the most urgent. The network errs most where it is least sure of the outcome."""
    risk = tree.risks[np.uint64(node)]
    urgency = tree.weights[np.uint64(node)] * math.sqrt(risk * (np.float32(1) - risk))
    bits = int64(np.float32(urgency).view(np.int32))  # They grow with its logarithm.
    return min(max((128 << 3) - (bits >> 20), 0), _BINS - 1)


@kernel
def _expand(
    tree: Tree,
    first_parent: int,
    end_parent: int,
    exponent: int,
    chance: float,
    first: int,
    count: int,
    branches: int,
) -> tuple[int, int]:
    """Spawn this tile on each free cell, into the layer from `first`. Return the new counts."""
    valued = count
    for parent in range(first_parent, end_parent):
        tree.parents[parent, exponent] = branches
        board = tree.boards[tree.parents[parent, 0]]
        cells = empty_cells(board)
        while cells:
            cell = first_cell(cells)
            cells ^= cell
            count = _add_branch(tree, board | cell * np.uint64(exponent), branches, first, count)
            branches += 1
    _value(tree, valued, count)
    for parent in range(first_parent, end_parent):
        node, branch = tree.parents[parent, 0], tree.parents[parent, exponent]
        empties = count_cells(empty_cells(tree.boards[node]))
        weight = np.float32(tree.weights[node] * chance / empties)
        for offset in range(empties):
            _share_weight(tree, branch + offset, weight, _DOUBT)
    return count, branches


@kernel
def _back_up(tree: Tree, parents: int, chance_of_4: float) -> None:
    for parent in range(parents - 1, -1, -1):
        node, twos, fours = (
            tree.parents[parent, 0],
            tree.parents[parent, 1],
            tree.parents[parent, 2],
        )
        empties, total = count_cells(empty_cells(tree.boards[node])), 0.0
        for offset in range(empties):
            total += (1 - chance_of_4) * _least_risk(tree, twos + offset)
            total += chance_of_4 * _least_risk(tree, fours + offset)
        tree.risks[node] = total / empties


@inlined
def _least_risk(tree: Tree, branch: int) -> float:
    nodes, risks = tree.children[np.uint64(branch)], tree.risks
    return float(min(risks[nodes[0]], risks[nodes[1]], risks[nodes[2]], risks[nodes[3]]))
