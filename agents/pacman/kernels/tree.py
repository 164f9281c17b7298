"""Selection, expansion and backup on the tree of junctions."""

import math

from agents.pacman.kernels.jit import inlined, inner, kernel
from agents.pacman.kernels.simulation import simulate
from agents.pacman.records import MAX_TREE, PREY, SURVIVAL, Node, Search
from games.core.kernels import int64
from games.pacman.kernels.ways import random_below
from games.pacman.records import Box, Maze

_TRUSTED_SHARE = 0.9


@kernel
def run_simulations(searches: Box, mazes: Box, count: int) -> None:
    search, maze = searches[0], mazes[0]
    for _ in range(count):
        _select(search, maze)
        simulate(search, maze)
        _back_up(search)


@inlined
def value_of(node: Node, tactic: int) -> float:
    survival: float = node.best[SURVIVAL]
    return survival if tactic == SURVIVAL else survival * node.best[tactic]


@kernel
def uncertainty(parent_visits: float, visits: float) -> float:
    """UCB's bonus, before it is weighed by the exploration constant."""
    return math.sqrt(math.log(max(parent_visits, visits)) / visits)


@inlined
def _select(search: Search, maze: Maze) -> None:
    index = depth = 0
    while True:
        node = search.tree[index]
        if node.child_count == 0 and node.visits > 0 and may_expand(search, node):
            expand(search, maze, index)
        if node.child_count == 0:
            break
        index = _choose_child(search, node)
        depth += 1
        search.path[depth] = index
    search.path_depth = depth


@inlined
def _choose_child(search: Search, node: Node) -> int:
    chosen, highest = int64(node.first_child), -1.0
    for index in range(node.first_child, node.first_child + node.child_count):
        if search.tree[index].visits < search.parameters.min_visits:
            return int64(node.first_child) + random_below(search.start.play, node.child_count)
    for index in range(node.first_child, node.first_child + node.child_count):
        child = search.tree[index]
        bonus = search.parameters.exploration * uncertainty(node.visits, child.visits)
        if value_of(child, search.tactic) + bonus > highest:
            chosen, highest = index, value_of(child, search.tactic) + bonus
    return chosen


@inlined
def may_expand(search: Search, node: Node) -> bool:
    limits = search.parameters
    within = (
        node.length <= limits.path_limit if limits.distance_limit else node.depth < limits.depth
    )
    return bool(within and search.size + 4 <= MAX_TREE)


@inner
def expand(search: Search, maze: Maze, index: int) -> None:
    """Add a child for each corridor. Only the root may reverse."""
    node = search.tree[index]
    node.first_child = search.size
    for direction in range(4):
        lane = maze.nodes[node.place].lane[direction]
        if lane < 0 or (index > 0 and direction == node.heading ^ 2):
            continue
        child = search.tree[search.size]
        clear(child)
        child.parent, child.depth = index, node.depth + 1
        child.direction, child.lane = direction, lane
        child.place, child.heading = maze.lanes[lane].end, maze.lanes[lane].heading
        child.steps = maze.nodes[node.place].remaining[direction]
        child.length = node.length + child.steps
        search.size += 1
    node.child_count = search.size - node.first_child


@inner
def clear(node: Node) -> None:
    node.child_count = node.first_child = node.depth = node.length = node.steps = 0
    node.parent = node.inherits = -1
    node.visits = node.visits_now = 0.0
    for reward in range(3):
        node.sums[reward] = node.best[reward] = 0.0


@inlined
def _back_up(search: Search) -> None:
    """A corridor in which she died is told so, and the path before it gets the second try."""
    if search.fatal:
        _visit(search, search.tree[search.path[search.fatal]], 0.0)
    for depth in range(search.reached, -1, -1):
        _visit(search, search.tree[search.path[depth]], 1.0)


@inlined
def _visit(search: Search, node: Node, share: float) -> None:
    node.visits += 1
    node.visits_now += 1
    for reward in range(3):
        node.sums[reward] += share * search.rewards[reward]
    refresh(search, node)


@inlined
def _rank(search: Search, node: Node) -> float:
    """As in the final move: safe children go first, by value, and the others by survival."""
    survival: float = node.best[SURVIVAL]
    if search.parameters.tactics and survival < search.parameters.survival_threshold:
        return survival
    return 1 + value_of(node, search.tactic) + 1e-6 * survival


@inner
def refresh(search: Search, node: Node) -> None:
    """Take the values of the best child, or the node's own means while its children know less."""
    best, highest, visits = -1, -1.0, 0.0
    for index in range(node.first_child, node.first_child + node.child_count):
        child = search.tree[index]
        visits += child.visits
        value = _rank(search, child)
        if child.visits >= search.parameters.min_visits and value > highest:
            best, highest = index, value
    trusted = search.parameters.max_backup and best >= 0 and visits >= _TRUSTED_SHARE * node.visits
    for reward in range(3):
        count = node.visits_now if reward == PREY else node.visits
        mean = node.sums[reward] / count if count > 0 else 0.0
        node.best[reward] = search.tree[best].best[reward] if trusted else mean
