"""What each team tells a ghost to do at a junction."""

import numpy as np

from games.core.kernels import int64
from games.pacman.kernels import inlined, inlined_early, inner
from games.pacman.kernels.paths import (
    any_of,
    at_junction,
    away_from,
    distance,
    first_of,
    happens,
    has,
    has_pill,
    lane_of,
    lane_out,
    neighbour,
    onward,
    random_below,
    steps_in,
    steps_left,
    towards,
)
from games.pacman.layout import DOWN, LEFT, NOWHERE, OFFSETS, RIGHT, TILE, UP
from games.pacman.records import (
    AGGRESSIVE,
    BLINKY,
    CLASSIC,
    EAGER,
    GHOSTS,
    INKY,
    LEGACY,
    LEGACY2,
    MS,
    PINCER,
    PINKY,
    STARTER,
    SUE,
    TICKS_A_SECOND,
    Actor,
    Maze,
    World,
)

_NEAR_POWER = 15
_CROWDED = 30
_NEAR_PACMAN = 10
_PAIRS = 6

_RIGHT, _DOWN = np.array(OFFSETS).T.copy()
_PREFERENCE = (UP, LEFT, DOWN, RIGHT)
_MODE_ENDS = TICKS_A_SECOND * np.cumsum([7, 20, 7, 20, 5, 20, 5])
_SHY_WITHIN = 8 * TILE

_CHASE_WITHIN = 6


@inlined_early
def next_direction(world: World, maze: Maze, number: int) -> int:
    """Where a roaming ghost steps next."""
    ghost = world.ghosts[number]
    if at_junction(maze, ghost) or ghost.heading == NOWHERE:
        return _decide(world, maze, number)
    return first_of(onward(maze, ghost))


@inner
def _decide(world: World, maze: Maze, number: int) -> int:
    """The team's order if it is legal and no reversal, else straight on, else any turn."""
    ghost = world.ghosts[number]
    order, options = _order(world, maze, number), onward(maze, ghost)
    if has(options, order):
        return order
    return int64(ghost.heading) if has(options, ghost.heading) else any_of(world, options)


@inlined_early
def _order(world: World, maze: Maze, number: int) -> int:
    ghost, team = world.ghosts[number], world.team
    if team == PINCER:
        return pincer_order(world, maze, ghost)
    if team == STARTER:
        return _hunt(world, maze, ghost, _is_threatened(world, maze, ghost), 0.1)
    if team == AGGRESSIVE:
        return _hunt(world, maze, ghost, False, 0.0)
    if team == EAGER:
        return _hunt(world, maze, ghost, ghost.edible != 0, 0.05)
    if team == LEGACY2:
        return _legacy2(world, maze, number)
    if team == CLASSIC or team == MS:  # noqa: SIM109
        return classic_order(world, maze, number)
    if team == LEGACY and number != SUE:
        return _legacy(world, maze, number)
    return random_below(world, int64(NOWHERE + 1))


@inner
def _hunt(world: World, maze: Maze, ghost: Actor, flees: bool, randomness: float) -> int:
    options = onward(maze, ghost)
    if flees:
        return away_from(maze, ghost, options, world.pacman.node)
    if happens(world, randomness):
        return any_of(world, options)
    return towards(maze, ghost, options, world.pacman.node)


@inner
def _is_threatened(world: World, maze: Maze, ghost: Actor) -> bool:
    for pill in range(maze.power_count):
        near = distance(maze, int64(maze.pill_node[pill]), world.pacman.node) < _NEAR_POWER
        if near and has_pill(world, pill):
            return True
    return bool(ghost.edible)


@inner
def _legacy(world: World, maze: Maze, number: int) -> int:
    """Blinky measures by path, Inky by Manhattan and Pinky by Euclidean distance."""
    ghost, target = world.ghosts[number], maze.nodes[world.pacman.node]
    if number == BLINKY:
        return towards(maze, ghost, onward(maze, ghost), world.pacman.node)
    best, least = NOWHERE, 1 << 60
    for direction in range(4):
        if has(onward(maze, ghost), direction):
            node = maze.nodes[neighbour(maze, ghost, direction)]
            across, down = abs(node.x - target.x), abs(node.y - target.y)
            gap = across + down if number == INKY else across * across + down * down
            if gap < least:
                best, least = direction, gap
    return best


@inner
def _legacy2(world: World, maze: Maze, number: int) -> int:
    ghost = world.ghosts[number]
    if _is_crowded(world, maze) and distance(maze, world.pacman.node, ghost.node) >= _NEAR_PACMAN:
        return towards(maze, ghost, onward(maze, ghost), int64(maze.retreats[number]))
    return _hunt(world, maze, ghost, _is_threatened(world, maze, ghost), 0.0)


@inlined
def _is_crowded(world: World, maze: Maze) -> bool:
    """As in the competition, the distance between the lair and the maze counts as -1."""
    total = 0
    for first in range(GHOSTS):
        for second in range(first):
            one, other = world.ghosts[first], world.ghosts[second]
            if one.lair == 0 and other.lair == 0:
                total += distance(maze, one.node, other.node)
            elif one.lair == 0 or other.lair == 0:
                total -= 1
    return total < _CROWDED * _PAIRS


@inner
def mode_of(world: World) -> int:
    """Even modes scatter and odd ones chase. The last chase has no end."""
    mode = 0
    while mode < len(_MODE_ENDS) and world.mode_tick >= _MODE_ENDS[mode]:
        mode += 1
    return mode


@inner
def classic_order(world: World, maze: Maze, number: int) -> int:
    """The arcade's ghosts steer by the straight line to a target."""
    ghost, scatters = world.ghosts[number], mode_of(world) % 2 == 0
    if ghost.edible or (scatters and world.team == MS and number <= PINKY):
        return any_of(world, onward(maze, ghost))
    x, y = _corner(maze, number) if scatters else _chase_target(world, maze, number)
    return _nearest_tile(maze, ghost, x, y)


@inlined
def _corner(maze: Maze, number: int) -> tuple[int, int]:
    right, low = number == BLINKY or number == INKY, number >= INKY  # noqa: SIM109
    return maze.width if right else 0, maze.height + TILE if low else -TILE


@inlined
def _chase_target(world: World, maze: Maze, number: int) -> tuple[int, int]:
    if number == PINKY:
        return _ahead(world, maze, int64(4))
    if number == INKY:
        x, y = _ahead(world, maze, int64(2))
        blinky = maze.nodes[world.ghosts[BLINKY].node]
        return 2 * x - blinky.x, 2 * y - blinky.y
    x, y = _ahead(world, maze, int64(0))
    own = maze.nodes[world.ghosts[number].node]
    if number == SUE and (own.x - x) ** 2 + (own.y - y) ** 2 < _SHY_WITHIN**2:
        return _corner(maze, number)
    return x, y


@inlined
def _ahead(world: World, maze: Maze, tiles: int) -> tuple[int, int]:
    """When she faces up, "ahead" is as far to the left too, as in the arcade."""
    node, heading = maze.nodes[world.pacman.node], world.pacman.heading
    right = -1 if heading == UP else _RIGHT[heading]
    return node.x + TILE * tiles * right, node.y + TILE * tiles * _DOWN[heading]


@inlined
def _nearest_tile(maze: Maze, ghost: Actor, x: int, y: int) -> int:
    node, best, least = maze.nodes[ghost.node], UP, 1 << 60
    for direction in _PREFERENCE:
        across, down = node.x + TILE * _RIGHT[direction] - x, node.y + TILE * _DOWN[direction] - y
        if has(onward(maze, ghost), direction) and across**2 + down**2 < least:
            best, least = direction, across**2 + down**2
    return best


@inner
def assign_ends(world: World) -> None:
    """Send each ghost to the junction in front of Pac-Man, or to the one behind her."""
    coins = random_below(world, 1 << GHOSTS)
    for number in range(GHOSTS):
        world.ghosts[number].takes_front = coins >> number & 1


@inner
def pincer_order(world: World, maze: Maze, ghost: Actor) -> int:
    """The ghosts of Pepels' playouts close both ends of Pac-Man's corridor."""
    options = onward(maze, ghost)
    if happens(world, world.ghost_randomness):
        return any_of(world, options)
    if ghost.edible:
        return away_from(maze, ghost, options, world.pacman.node)
    free = _untravelled(world, maze, ghost, options)
    direction = _attack(world, maze, ghost, options, free)
    return direction if has(free, direction) or free == 0 else any_of(world, free)


@inlined
def is_hunting(ghost: Actor) -> bool:
    """Whether the ghost is dangerous and on a lane."""
    return not (ghost.lair or ghost.edible or ghost.eyes or ghost.heading == NOWHERE)


@inlined
def _untravelled(world: World, maze: Maze, ghost: Actor, options: int) -> int:
    for number in range(GHOSTS):
        other = world.ghosts[number]
        if is_hunting(other) and other.node != ghost.node:
            lane = lane_of(maze, other)
            for direction in range(4):
                if lane_out(maze, ghost, direction) == lane:
                    options &= ~(1 << direction)
    return options


@inlined
def _attack(world: World, maze: Maze, ghost: Actor, options: int, free: int) -> int:
    pacman = world.pacman
    lane = lane_of(maze, pacman)
    front, rear = maze.lanes[lane].end, maze.lanes[lane ^ 1].end
    entrance = _entrance(maze, ghost, options, lane)
    if entrance != NOWHERE and is_blocked(world, maze, ghost.node != front):
        return entrance
    if distance(maze, pacman.node, ghost.node) <= _CHASE_WITHIN:
        return towards(maze, ghost, options, pacman.node)
    if ghost.takes_front and 0 < distance(maze, front, ghost.node) < steps_left(maze, pacman):
        return towards(maze, ghost, options, front)
    if has(free, entrance):
        return entrance
    return towards(maze, ghost, options, front if ghost.takes_front else rear)


@inlined
def _entrance(maze: Maze, ghost: Actor, options: int, lane: int) -> int:
    """The direction into the lane's corridor, from either end."""
    for direction in range(4):
        if has(options, direction) and lane_out(maze, ghost, direction) | 1 == lane | 1:
            return direction
    return NOWHERE


@inner
def is_blocked(world: World, maze: Maze, in_front: bool) -> bool:
    """Whether a ghost comes at Pac-Man along her corridor, from the front or from behind."""
    pacman = world.pacman
    lane = lane_of(maze, pacman) ^ in_front
    gap = steps_left(maze, pacman) if in_front else steps_in(maze, pacman)
    for number in range(GHOSTS):
        ghost = world.ghosts[number]
        if is_hunting(ghost) and lane_of(maze, ghost) == lane and steps_in(maze, ghost) < gap:
            return True
    return False
