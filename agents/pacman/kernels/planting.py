"""Starts a tick's search: the tactic, the root, and what the last tree still knows."""

from agents.pacman.kernels.jit import copy_record, inlined, kernel
from agents.pacman.kernels.playout import has_pills, nearest_prey
from agents.pacman.kernels.simulation import count_edible
from agents.pacman.kernels.tree import clear, expand, may_expand, refresh
from agents.pacman.records import PILLS, PREY, SURVIVAL, Node, Search
from games.core.kernels import int64
from games.pacman.records import EAGER, PINCER, Box, Maze, Play


@kernel
def plant(searches: Box, mazes: Box, plays: Box, in_danger: bool, reuses: bool) -> None:
    search, maze, play = searches[0], mazes[0], plays[0]
    _take_position(search, maze, play)
    search.tactic = _tactic(search, maze, in_danger)
    # Ghost rewards are relative to one tick's edible time, so a hunt has nothing to inherit.
    reuses = reuses and search.tactic != PREY
    for index in range(search.size if reuses else 0):
        copy_record(search.old_tree[index], search.tree[index])
    root = search.tree[0]
    clear(root)
    root.place, root.heading, search.size = play.pacman.node, play.pacman.heading, 1
    expand(search, maze, int64(0))
    if reuses:
        _inherit(search, maze)


@inlined
def _take_position(search: Search, maze: Maze, play: Play) -> None:
    """The search knows neither the real team nor the game's random numbers."""
    start, random = search.start, search.start.play.random
    copy_record(start.play, play)
    start.play.random, start.play.reverses_at_random = random, False
    start.play.team = PINCER if search.parameters.ghost_rules else EAGER
    start.play.ghost_randomness = search.parameters.ghost_randomness
    start.in_tree = start.may_reverse = True
    search.edible_total = count_edible(play) * play.edible_ticks
    search.only_power_left = True
    for lane in range(maze.lane_count):
        if has_pills(play, maze, lane):
            search.only_power_left = False


@inlined
def _tactic(search: Search, maze: Maze, in_danger: bool) -> int:
    if not (search.parameters.tactics and search.parameters.three_rewards):
        return PILLS
    if in_danger:
        return SURVIVAL
    return PREY if nearest_prey(search.start.play, maze) >= 0 else PILLS


@inlined
def _inherit(search: Search, maze: Maze) -> None:
    root = search.tree[0]
    for index in range(1, 1 + root.child_count):
        search.tree[index].inherits = _predecessor(search, search.tree[index])
    index = 1
    while index < search.size:
        if search.tree[index].inherits >= 0:
            _graft(search, maze, index)
        index += 1
    for index in range(1, 1 + root.child_count):
        _add(root, search.tree[index], 1.0)
    for index in range(search.size - 1, -1, -1):
        refresh(search, search.tree[index])


@inlined
def _predecessor(search: Search, child: Node) -> int:
    """The old node for the same corridor: beside the old root, or past a junction just reached."""
    old_root = search.old_tree[0]
    for index in range(1, 1 + old_root.child_count):
        if search.old_tree[index].lane == child.lane:
            return index
    for index in range(1, 1 + old_root.child_count):
        near = search.old_tree[index]
        for further in range(near.first_child, near.first_child + near.child_count):
            if near.steps <= 2 and search.old_tree[further].lane == child.lane:
                return further
    return -1


@inlined
def _graft(search: Search, maze: Maze, index: int) -> None:
    node = search.tree[index]
    old, decay = search.old_tree[node.inherits], search.parameters.decay
    _add(node, old, decay)
    if old.child_count and may_expand(search, node):
        expand(search, maze, index)
    for heir in range(old.first_child, old.first_child + old.child_count):
        for child in range(node.first_child, node.first_child + node.child_count):
            if search.tree[child].direction == search.old_tree[heir].direction:
                search.tree[child].inherits = heir


@inlined
def _add(node: Node, other: Node, factor: float) -> None:
    node.visits += factor * other.visits
    for reward in (SURVIVAL, PILLS):
        node.sums[reward] += factor * other.sums[reward]
