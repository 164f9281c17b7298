"""A tree search by PUCT (Silver and others, 2017) that also proves results (Winands, 2008).

A round takes several leaves, so that the network can judge them at once. `select` walks down to
each, the caller makes its move and asks the network, and `expand` takes the answers up the tree.
Every value and result in a node is that of the player who made its move.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.boards.grid.position import DRAW, POSITION, Positions
from games.core.kernels import int64, lean_decorators

LOST, DRAWN, WON, OPEN = -1, 0, 1, 2
NONE = -1

_EXPLORATION, _EXPLORATION_GROWTH = 1.0, 2000
_UNTRIED_PENALTY = 0.05
_VIRTUAL_LOSS = 0.3

NODE = np.dtype(
    [
        ("parent", np.int32),
        ("child", np.int32),  # the newest, from which `sibling` leads to the others
        ("sibling", np.int32),
        ("row", np.int32),  # in `states`, once it is expanded
        ("first_edge", np.int32),
        ("visits", np.int32),
        ("pending", np.int32),  # this round's walks through it
        ("prior", np.float32),
        ("advantage", np.float32),  # of its move, by the parent's Q
        ("own_value", np.float32),  # the network's
        ("value", np.float32),
        ("move", np.int16),
        ("edges", np.int16),
        ("unopened", np.int16),  # how many of its edges have no node yet
        ("depth", np.int16),
        ("plies", np.int16),  # to the proven end at most, with its own move
        ("result", np.int8),
    ],
    align=True,
)
EDGE = np.dtype([("prior", np.float32), ("advantage", np.float32), ("move", np.int16)], align=True)
# A node keeps its position without the earlier hashes, which its ancestors have, and the moves.
_FIRST_WORD = POSITION.fields["move_count"][1] // 8  # type: ignore[index]
_WORDS = POSITION.itemsize // 8 - _FIRST_WORD
_NODES, _EDGES, _ROWS = range(3)

Floats = NDArray[np.float32]

_kernel, _inner, _, _ = lean_decorators("agents.klent.search.tree", "games.boards")


class Tree(NamedTuple):
    """Node 0 is the root, and its children follow in the order of its moves."""

    nodes: Any
    edges: Any
    states: NDArray[np.uint64]  # by row: a position's words, and then its hash
    used: NDArray[np.int64]
    passing: int  # the move that passes, if there is one


class Leaves(NamedTuple):
    """Those of one round."""

    nodes: NDArray[np.int64]
    moves: NDArray[np.int64]
    positions: Positions
    words: NDArray[np.uint64]  # the same memory as `positions`


def new_tree(simulations: int, most_moves: int, passing: int) -> Tree:
    rows = simulations + 1
    tree = Tree(
        np.empty(2 * rows + most_moves, NODE),
        np.empty(rows * most_moves, EDGE),
        np.empty((rows, _WORDS + 1), np.uint64),
        np.array([1, 0, 0], np.int64),
        passing,
    )
    tree.nodes[0] = 0
    for field, value in (("parent", NONE), ("child", NONE), ("result", OPEN)):
        tree.nodes[0][field] = value
    return tree


def new_leaves(root: Positions, count: int) -> Leaves:
    """At first the root is the one leaf."""
    positions = np.repeat(root, count)
    nodes, moves = np.zeros((2, count), np.int64)
    return Leaves(nodes, moves, positions, positions.view(np.uint64).reshape(count, -1))


@_inner
def _open(tree: Tree, index: int) -> None:
    """Give the likeliest move without a node one. The root takes its moves in their order."""
    parent, new = tree.nodes[index], tree.used[_NODES]
    best = parent.first_edge + parent.edges - parent.unopened
    for each in range(parent.first_edge, parent.first_edge + parent.edges if index else 0):
        if tree.edges[each].prior > tree.edges[best].prior:
            best = each
    node, edge = tree.nodes[new], tree.edges[best]
    node.parent, node.child, node.sibling, node.depth = index, NONE, parent.child, parent.depth + 1
    node.move, node.prior, node.advantage = edge.move, edge.prior, edge.advantage
    node.visits = node.pending = node.plies = node.unopened = 0
    node.result, node.value, edge.prior = OPEN, 0, -1
    parent.child, parent.unopened, tree.used[_NODES] = new, parent.unopened - 1, new + 1


@_inner
def _best_child(tree: Tree, index: int) -> int:
    """A walk that is under way counts as a visit that went a little worse than expected."""
    parent = tree.nodes[index]
    count = parent.visits + parent.pending
    reach = (_EXPLORATION + math.log(1 + count / _EXPLORATION_GROWTH)) * math.sqrt(count)
    best, top, each = int64(NONE), -math.inf, parent.child
    while each != NONE:
        node = tree.nodes[each]
        if node.result != LOST:
            value = node.value if node.visits else node.advantage - parent.value - _UNTRIED_PENALTY
            share = 1 / (1 + node.visits + node.pending)
            score = value + (reach * node.prior - _VIRTUAL_LOSS * node.pending) * share
            if best == NONE or score > top:
                best, top = int64(each), score
        each = node.sibling
    return best


@_inner
def _update(tree: Tree, index: int) -> None:
    """From its children. A move that is proven to lose does not count, since nobody makes it."""
    parent = tree.nodes[index]
    total, weight, each = float(parent.own_value), 1, parent.child
    is_open, has_draw, quickest, longest = parent.unopened > 0, False, 0, 0
    while each != NONE:
        node = tree.nodes[each]
        if node.result == LOST:
            longest = max(longest, node.plies)
        elif node.result == WON:
            quickest = min(quickest, node.plies) if quickest else int64(node.plies)
        else:
            total, weight = total - node.value * node.visits, weight + node.visits
            is_open, has_draw = is_open or node.result == OPEN, has_draw or node.result == DRAWN
        each = node.sibling
    if quickest:
        parent.result, parent.plies = LOST, quickest + 1
    elif not is_open:
        parent.result, parent.plies = DRAWN if has_draw else WON, longest + 1
    parent.value = total / weight if parent.result == OPEN else parent.result


@_kernel
def back_up(tree: Tree, index: int, visits: int) -> None:
    """After a change to this node."""
    tree.nodes[index].visits += visits
    while index:
        index = tree.nodes[index].parent
        tree.nodes[index].visits += visits
        if tree.nodes[index].result == OPEN:
            _update(tree, index)


@_inner
def _restore(tree: Tree, index: int, leaves: Leaves, slot: int) -> None:
    words, position, row = leaves.words[slot], leaves.positions[slot], tree.nodes[index].row
    for word in range(_WORDS):
        words[_FIRST_WORD + word] = tree.states[row, word]
    ply = position.plies
    while index:
        position.seen[ply] = tree.states[tree.nodes[index].row, _WORDS]
        index, ply = tree.nodes[index].parent, ply - 1


@_kernel
def select(tree: Tree, leaves: Leaves, most: int) -> int:
    """Lists up to so many leaves, each with the position before its move. Gives their number."""
    count, walks = int64(0), 0
    while count < most and walks < 2 * most and tree.nodes[0].result == OPEN:
        index, walks = int64(0), walks + 1
        while tree.nodes[index].visits and tree.nodes[index].result == OPEN:
            tree.nodes[index].pending += 1
            index = _best_child(tree, index)
        node = tree.nodes[index]
        if node.result == DRAWN:
            back_up(tree, index, int64(1))
            most -= 1
            while index:
                index = tree.nodes[index].parent
                tree.nodes[index].pending -= 1
            continue
        node.pending += 1
        if node.pending == 1:
            leaves.nodes[count], leaves.moves[count] = index, node.move
            _restore(tree, int64(node.parent), leaves, count)
            if tree.nodes[node.parent].unopened:
                _open(tree, int64(node.parent))
            count += 1
    return count


@_inner
def _add_edges(tree: Tree, index: int, position: Any, logits: Floats, q: Floats) -> None:
    node, first, count = tree.nodes[index], tree.used[_EDGES], position.move_count
    top, priors, weights, value = logits[0], 0.0, 0.0, 0.0
    for slot in range(count):
        top = max(top, logits[slot])
    for slot in range(count):
        # The policy's square root, since KLENT is far surer of itself than a search should be.
        prior = math.exp(np.float32(0.5) * (logits[slot] - top))
        tree.edges[first + slot].prior = prior
        priors, weights, value = priors + prior, weights + prior**2, value + prior**2 * q[slot]
    value /= weights
    for slot in range(count):
        edge = tree.edges[first + slot]
        edge.move, edge.advantage = position.moves[slot], q[slot] - value
        # A pass after a pass ends the game, so its result is the first thing to find out.
        is_last = edge.move == position.last == tree.passing
        edge.prior = 1 if is_last else edge.prior / priors
    node.first_edge, node.edges, node.unopened = first, count, count
    node.own_value = node.value = -value
    tree.used[_EDGES] += count


@_kernel
def expand(tree: Tree, leaves: Leaves, count: int, answers: Floats) -> None:
    """The leaves' moves have been made. `answers` has the logits and Q for each."""
    for slot in range(count):
        index, position, row = leaves.nodes[slot], leaves.positions[slot], tree.used[_ROWS]
        node = tree.nodes[index]
        if position.ending:
            has_won = position.winner != position.plies % 2
            node.result = DRAWN if position.winner == DRAW else WON if has_won else LOST
            node.value, node.plies = node.result, 1
        else:
            for word in range(_WORDS):
                tree.states[row, word] = leaves.words[slot, _FIRST_WORD + word]
            tree.states[row, _WORDS] = position.seen[position.plies]
            node.row, tree.used[_ROWS] = row, row + 1
            _add_edges(tree, index, position, answers[slot, 0], answers[slot, 1])
            for _ in range(1 if index else node.edges):
                _open(tree, index)
        back_up(tree, index, int64(1))
        while index != NONE:
            tree.nodes[index].pending = 0
            index = tree.nodes[index].parent
