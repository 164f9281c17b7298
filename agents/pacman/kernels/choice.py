"""The move that a finished search makes."""

from agents.pacman.kernels.baselines import nearest_pill
from agents.pacman.kernels.jit import inner, kernel
from agents.pacman.kernels.tree import value_of
from agents.pacman.records import PILLS, SURVIVAL, Search
from games.core.kernels import int64
from games.pacman.kernels.ways import distance
from games.pacman.records import Box, Maze


@kernel
def best_child(searches: Box, mazes: Box, index: int) -> int:
    """Falls back from ghosts to pills, and from pills to the way towards one."""
    search, maze = searches[0], mazes[0]
    safest = _best_by(search, index, int64(SURVIVAL), 0.0)
    if safest < 0:
        return int64(search.tree[index].first_child)
    threshold = search.parameters.survival_threshold if search.parameters.tactics else 0.0
    if search.tactic == SURVIVAL or search.tree[safest].best[SURVIVAL] < threshold:
        return safest
    for tactic in (search.tactic, int64(PILLS)):
        chosen = _best_by(search, index, tactic, threshold)
        if chosen >= 0:
            return chosen
    return _towards_pills(search, maze, index, safest)


@inner
def _best_by(search: Search, index: int, tactic: int, threshold: float) -> int:
    """-1 if no child that is safe enough has any value."""
    node, chosen, highest = search.tree[index], -1, 0.0
    for number in range(node.first_child, node.first_child + node.child_count):
        child = search.tree[number]
        value = value_of(child, tactic)
        if child.direction == node.heading ^ 2:
            value *= 1 - 1e-9 if tactic == SURVIVAL else search.parameters.reversal_factor
        if child.best[SURVIVAL] >= threshold and value > highest:
            chosen, highest = number, value
    return chosen


@inner
def _towards_pills(search: Search, maze: Maze, index: int, safest: int) -> int:
    """No playout saw a pill, so the nearest lies beyond the horizon."""
    node, target = search.tree[index], nearest_pill(search.start.play, maze)
    for number in range(node.first_child, node.first_child + node.child_count):
        child = search.tree[number]
        nearer = child.steps + distance(maze, target, child.place) == distance(
            maze, target, node.place
        )
        if nearer and child.best[SURVIVAL] >= 0.9 * search.tree[safest].best[SURVIVAL]:
            return number
    return safest
