"""What each team tells a ghost to do at a junction."""

from games.core.kernels import int64
from games.pacman.kernels.classic import classic_order
from games.pacman.kernels.jit import inlined, inner, pasted
from games.pacman.kernels.pincer import pincer_order
from games.pacman.kernels.ways import (
    any_of,
    at_junction,
    away_from,
    distance,
    first_of,
    happens,
    has,
    has_pill,
    neighbour,
    onward,
    random_below,
    towards,
)
from games.pacman.layout import NOWHERE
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
    STARTER,
    SUE,
    Actor,
    Maze,
    Play,
)

_NEAR_POWER = 15
_CROWDED = 30
_NEAR_PACMAN = 10
_PAIRS = 6


@pasted
def next_direction(play: Play, maze: Maze, number: int) -> int:
    """Where a roaming ghost steps next."""
    ghost = play.ghosts[number]
    if at_junction(maze, ghost) or ghost.heading == NOWHERE:
        return _decide(play, maze, number)
    return first_of(onward(maze, ghost))


@inner
def _decide(play: Play, maze: Maze, number: int) -> int:
    """The team's order if it is legal and no reversal, else straight on, else any turn."""
    ghost = play.ghosts[number]
    order, ways = _order(play, maze, number), onward(maze, ghost)
    if has(ways, order):
        return order
    return int64(ghost.heading) if has(ways, ghost.heading) else any_of(play, ways)


@pasted
def _order(play: Play, maze: Maze, number: int) -> int:
    ghost, team = play.ghosts[number], play.team
    if team == PINCER:
        return pincer_order(play, maze, ghost)
    if team == STARTER:
        return _hunt(play, maze, ghost, _is_threatened(play, maze, ghost), 0.1)
    if team == AGGRESSIVE:
        return _hunt(play, maze, ghost, False, 0.0)
    if team == EAGER:
        return _hunt(play, maze, ghost, ghost.edible != 0, 0.05)
    if team == LEGACY2:
        return _reckoning(play, maze, number)
    if team == CLASSIC or team == MS:  # noqa: SIM109
        return classic_order(play, maze, number)
    if team == LEGACY and number != SUE:
        return _legacy(play, maze, number)
    return random_below(play, int64(NOWHERE + 1))


@inner
def _hunt(play: Play, maze: Maze, ghost: Actor, flees: bool, randomness: float) -> int:
    ways = onward(maze, ghost)
    if flees:
        return away_from(maze, ghost, ways, play.pacman.node)
    if happens(play, randomness):
        return any_of(play, ways)
    return towards(maze, ghost, ways, play.pacman.node)


@inner
def _is_threatened(play: Play, maze: Maze, ghost: Actor) -> bool:
    for pill in range(maze.power_count):
        near = distance(maze, int64(maze.pill_node[pill]), play.pacman.node) < _NEAR_POWER
        if near and has_pill(play, pill):
            return True
    return bool(ghost.edible)


@inner
def _legacy(play: Play, maze: Maze, number: int) -> int:
    """Blinky measures by path, Inky by Manhattan and Pinky by Euclidean distance."""
    ghost, target = play.ghosts[number], maze.nodes[play.pacman.node]
    if number == BLINKY:
        return towards(maze, ghost, onward(maze, ghost), play.pacman.node)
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
def _reckoning(play: Play, maze: Maze, number: int) -> int:
    ghost = play.ghosts[number]
    if _is_crowded(play, maze) and distance(maze, play.pacman.node, ghost.node) >= _NEAR_PACMAN:
        return towards(maze, ghost, onward(maze, ghost), int64(maze.retreats[number]))
    return _hunt(play, maze, ghost, _is_threatened(play, maze, ghost), 0.0)


@inlined
def _is_crowded(play: Play, maze: Maze) -> bool:
    """As in the competition, the distance between the lair and the maze counts as -1."""
    total = 0
    for first in range(GHOSTS):
        for second in range(first):
            one, other = play.ghosts[first], play.ghosts[second]
            if one.lair == 0 and other.lair == 0:
                total += distance(maze, one.node, other.node)
            elif one.lair == 0 or other.lair == 0:
                total -= 1
    return total < _CROWDED * _PAIRS
