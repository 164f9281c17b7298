"""The ghosts of Pepels' playouts, who close both ends of Pac-Man's corridor."""

from games.pacman.kernels.jit import inlined, inner
from games.pacman.kernels.ways import (
    any_of,
    away_from,
    distance,
    happens,
    has,
    lane_of,
    lane_out,
    onward,
    random_below,
    steps_in,
    steps_left,
    towards,
)
from games.pacman.layout import NOWHERE
from games.pacman.records import GHOSTS, Actor, Maze, Play

_CHASE_WITHIN = 6


@inner
def assign_ends(play: Play) -> None:
    """Send each ghost to the junction in front of Pac-Man, or to the one behind her."""
    coins = random_below(play, 1 << GHOSTS)
    for number in range(GHOSTS):
        play.ghosts[number].takes_front = coins >> number & 1


@inner
def pincer_order(play: Play, maze: Maze, ghost: Actor) -> int:
    ways = onward(maze, ghost)
    if happens(play, play.ghost_randomness):
        return any_of(play, ways)
    if ghost.edible:
        return away_from(maze, ghost, ways, play.pacman.node)
    free = _untravelled(play, maze, ghost, ways)
    direction = _attack(play, maze, ghost, ways, free)
    return direction if has(free, direction) or free == 0 else any_of(play, free)


@inlined
def is_hunting(ghost: Actor) -> bool:
    """Whether the ghost is dangerous and on a lane."""
    return not (ghost.lair or ghost.edible or ghost.eyes or ghost.heading == NOWHERE)


@inlined
def _untravelled(play: Play, maze: Maze, ghost: Actor, ways: int) -> int:
    for number in range(GHOSTS):
        other = play.ghosts[number]
        if is_hunting(other) and other.node != ghost.node:
            lane = lane_of(maze, other)
            for direction in range(4):
                if lane_out(maze, ghost, direction) == lane:
                    ways &= ~(1 << direction)
    return ways


@inlined
def _attack(play: Play, maze: Maze, ghost: Actor, ways: int, free: int) -> int:
    pacman = play.pacman
    lane = lane_of(maze, pacman)
    front, rear = maze.lanes[lane].end, maze.lanes[lane ^ 1].end
    entrance = _entrance(maze, ghost, ways, lane)
    if entrance != NOWHERE and is_blocked(play, maze, ghost.node != front):
        return entrance
    if distance(maze, pacman.node, ghost.node) <= _CHASE_WITHIN:
        return towards(maze, ghost, ways, pacman.node)
    if ghost.takes_front and 0 < distance(maze, front, ghost.node) < steps_left(maze, pacman):
        return towards(maze, ghost, ways, front)
    if has(free, entrance):
        return entrance
    return towards(maze, ghost, ways, front if ghost.takes_front else rear)


@inlined
def _entrance(maze: Maze, ghost: Actor, ways: int, lane: int) -> int:
    """The direction into the lane's corridor, from either end."""
    for direction in range(4):
        if has(ways, direction) and lane_out(maze, ghost, direction) | 1 == lane | 1:
            return direction
    return NOWHERE


@inner
def is_blocked(play: Play, maze: Maze, in_front: bool) -> bool:
    """Whether a ghost comes at Pac-Man along her corridor, from the front or from behind."""
    pacman = play.pacman
    lane = lane_of(maze, pacman) ^ in_front
    gap = steps_left(maze, pacman) if in_front else steps_in(maze, pacman)
    for number in range(GHOSTS):
        ghost = play.ghosts[number]
        if is_hunting(ghost) and lane_of(maze, ghost) == lane and steps_in(maze, ghost) < gap:
            return True
    return False
