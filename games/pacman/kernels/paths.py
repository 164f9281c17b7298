"""Finding the way. A set of directions is a mask with one bit for each."""

import numpy as np

from games.core.kernels import int64
from games.core.splitmix import GAMMA, below
from games.pacman.kernels import inlined, inner
from games.pacman.layout import NOWHERE
from games.pacman.records import Actor, Maze, World

_MEMBERS = [[option for option in range(4) if mask >> option & 1] for mask in range(16)]
_SIZE = np.array([len(options) for options in _MEMBERS])
_NTH = np.array([[*options, *[NOWHERE] * 4][:4] for options in _MEMBERS]).ravel()


@inlined
def random_below(world: World, bound: int) -> int:
    world.random += GAMMA
    return below(world.random, bound)


@inlined
def happens(world: World, probability: float) -> bool:
    return random_below(world, int64(1 << 30)) < probability * (1 << 30)


@inlined
def first_of(options: int) -> int:
    return int64(_NTH[4 * (options & 15)])


@inlined
def any_of(world: World, options: int) -> int:
    return int64(_NTH[4 * options + random_below(world, _SIZE[options])])


@inlined
def has(options: int, direction: int) -> bool:
    return options >> direction & 1 != 0


@inlined
def exits(maze: Maze, actor: Actor) -> int:
    return int64(maze.nodes[actor.node].exits)


@inlined
def onward(maze: Maze, actor: Actor) -> int:
    """The exits that are no reversal."""
    return exits(maze, actor) & ~(1 << (int64(actor.heading) ^ 2))


@inlined
def at_junction(maze: Maze, actor: Actor) -> bool:
    return bool(maze.nodes[actor.node].junction >= 0)


@inlined
def neighbour(maze: Maze, actor: Actor, direction: int) -> int:
    return int64(maze.nodes[actor.node].neighbour[direction])


@inlined
def distance(maze: Maze, source: int, target: int) -> int:
    return int64(maze.distance[source, target])


@inlined
def walk(maze: Maze, actor: Actor, direction: int) -> None:
    actor.node = neighbour(maze, actor, direction)
    actor.heading = direction


@inlined
def lane_out(maze: Maze, actor: Actor, direction: int) -> int:
    return int64(maze.nodes[actor.node].lane[direction])


@inlined
def lane_of(maze: Maze, actor: Actor) -> int:
    """The lane of the actor's last step, which it must have made."""
    return lane_out(maze, actor, actor.heading ^ 2) ^ 1


@inlined
def steps_in(maze: Maze, actor: Actor) -> int:
    """How far the actor has come along its lane."""
    return int64(maze.nodes[actor.node].remaining[actor.heading ^ 2])


@inlined
def steps_left(maze: Maze, actor: Actor) -> int:
    return int64(maze.lanes[lane_of(maze, actor)].length) - steps_in(maze, actor)


@inlined
def has_pill(world: World, pill: int) -> bool:
    return bool(world.pills[pill >> 6] >> (pill & 63) & 1)


@inlined
def towards(maze: Maze, actor: Actor, options: int, target: int) -> int:
    return _extreme(maze, actor, options, target, int64(1))


@inlined
def away_from(maze: Maze, actor: Actor, options: int, target: int) -> int:
    return _extreme(maze, actor, options, target, int64(-1))


@inner
def _extreme(maze: Maze, actor: Actor, options: int, target: int, sign: int) -> int:
    """Ties go up, right, down, left."""
    best, least = NOWHERE, 1 << 30
    for direction in range(4):
        if has(options, direction):
            steps = sign * distance(maze, target, neighbour(maze, actor, direction))
            if steps < least:
                best, least = direction, steps
    return best
