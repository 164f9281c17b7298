"""Searches, in each direction, the ground that Pac-Man reaches before any ghost can."""

import kit

HORIZON = 70  # steps
MARGIN = 5


def choose(state: kit.State) -> str:
    maze, exits = state.maze, state.maze.exits(state.pacman.node)
    prey = [ghost.node for ghost in state.ghosts if ghost.edible >= 20]
    goal = maze.nearest(state.pacman.node, prey or state.pills + state.power_pills)
    return max(exits, key=lambda way: (room(state, exits[way]), -maze.distance(goal, exits[way])))


def room(state: kit.State, first: int) -> int:
    """How many steps she can run this way without being cut off."""
    seen, frontier = {state.pacman.node}, {first}
    for steps in range(1, HORIZON + 1):
        frontier = {node for node in frontier - seen if is_safe(state, node, steps)}
        if not frontier:
            return steps
        if frontier.intersection(state.power_pills):
            break
        seen |= frontier
        frontier = {other for node in frontier for other in state.maze.exits(node).values()}
    return HORIZON


def is_safe(state: kit.State, node: int, steps: int) -> bool:
    return all(
        ghost.lair + state.maze.distance(ghost.node, node) > steps + MARGIN
        for ghost in state.ghosts
        if ghost.edible < 20 and not ghost.eyes
    )
