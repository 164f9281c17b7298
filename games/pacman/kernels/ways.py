"""Finding the way. A set of directions is a mask with one bit for each."""

import numpy as np

from games.core.kernels import int64
from games.core.splitmix import GAMMA, below
from games.pacman.kernels.jit import inlined, inner
from games.pacman.layout import NOWHERE
from games.pacman.records import Actor, Maze, Play

_MEMBERS = [[way for way in range(4) if mask >> way & 1] for mask in range(16)]
_SIZE = np.array([len(ways) for ways in _MEMBERS])
_NTH = np.array([[*ways, *[NOWHERE] * 4][:4] for ways in _MEMBERS]).ravel()


@inlined
def random_below(play: Play, bound: int) -> int:
    play.random += GAMMA
    return below(play.random, bound)


@inlined
def happens(play: Play, probability: float) -> bool:
    return random_below(play, int64(1 << 30)) < probability * (1 << 30)


@inlined
def first_of(ways: int) -> int:
    return int64(_NTH[4 * (ways & 15)])


@inlined
def any_of(play: Play, ways: int) -> int:
    return int64(_NTH[4 * ways + random_below(play, _SIZE[ways])])


@inlined
def has(ways: int, direction: int) -> bool:
    return ways >> direction & 1 != 0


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
def has_pill(play: Play, pill: int) -> bool:
    return bool(play.pills[pill >> 6] >> (pill & 63) & 1)


@inlined
def towards(maze: Maze, actor: Actor, ways: int, target: int) -> int:
    return _extreme(maze, actor, ways, target, int64(1))


@inlined
def away_from(maze: Maze, actor: Actor, ways: int, target: int) -> int:
    return _extreme(maze, actor, ways, target, int64(-1))


@inner
def _extreme(maze: Maze, actor: Actor, ways: int, target: int, sign: int) -> int:
    """Ties go up, right, down, left."""
    best, least = NOWHERE, 1 << 30
    for direction in range(4):
        if has(ways, direction):
            steps = sign * distance(maze, target, neighbour(maze, actor, direction))
            if steps < least:
                best, least = direction, steps
    return best
