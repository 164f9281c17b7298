"""How everyone moves under the arcade's rules, each at a speed of their own."""

import numpy as np

from games.core.kernels import int64
from games.pacman.kernels.classic import mode_of
from games.pacman.kernels.jit import inlined, kernel, pasted
from games.pacman.kernels.levels import send_to_lair
from games.pacman.kernels.teams import next_direction
from games.pacman.kernels.ways import exits, towards, walk
from games.pacman.layout import NOWHERE
from games.pacman.records import (
    ATE_POWER,
    BLINKY,
    CLASSIC,
    GHOSTS,
    MS,
    REVERSED,
    STEP,
    Actor,
    Box,
    Maze,
    Play,
)

REVIVAL_TICKS = 30

_PACMAN, _GHOST, _EDIBLE, _TUNNEL = range(4)
_SPEEDS = np.array([(80, 75, 50, 40), *[(90, 85, 55, 45)] * 3, (100, 95, 60, 50)])
_EYES_SPEED = 160
_SLOW_TUNNEL_LEVELS = 3
# Blinky speeds up with this many pills left, and again with half as many.
_BLINKY_HURRIES = (20, 30, 40, 40, 40, 50, 50, 50, 60, 60, 60, 80, 80, 80, 100, 100, 100, 100, 120)
_HURRY = 5


@inlined
def steps_at(actor: Actor, speed: int) -> int:
    steps, actor.progress = divmod(int64(actor.progress) + speed, STEP)
    return steps


@inlined
def _speed(play: Play, column: int) -> int:
    return int64(_SPEEDS[min(play.level, len(_SPEEDS) - 1), column])


@inlined
def pacman_speed(play: Play) -> int:
    return _speed(play, int64(_PACMAN))


@kernel
def coming_speed(plays: Box) -> int:
    """Pac-Man's speed in the next tick, under either rule set."""
    if plays[0].freeze:
        return 0
    return pacman_speed(plays[0]) if plays[0].arcade else STEP


@inlined
def _ghost_speed(play: Play, maze: Maze, number: int) -> int:
    ghost = play.ghosts[number]
    if ghost.eyes:
        return _EYES_SPEED
    if maze.nodes[ghost.node].in_tunnel and play.level < _SLOW_TUNNEL_LEVELS:
        return _speed(play, int64(_TUNNEL))
    if ghost.edible:
        return _speed(play, int64(_EDIBLE))
    speed = _speed(play, int64(_GHOST))
    if number == BLINKY:
        few = _BLINKY_HURRIES[min(int64(play.level), len(_BLINKY_HURRIES) - 1)]
        speed += _HURRY * (play.pills_left <= few) + _HURRY * (play.pills_left <= few // 2)
    return speed


@pasted
def move_ghosts(play: Play, maze: Maze) -> None:
    reverse = advance_mode(play) or play.events & ATE_POWER
    for number in range(GHOSTS):
        ghost = play.ghosts[number]
        if reverse and ghost.heading != NOWHERE and not ghost.eyes:
            ghost.turning = True
            play.events |= REVERSED
        for _ in range(steps_at(ghost, _ghost_speed(play, maze, number))):
            if ghost.lair == 0:
                _step(play, maze, number)


@inlined
def advance_mode(play: Play) -> bool:
    """Whether the arcade's teams switch modes now. Their clock waits while ghosts are edible."""
    if play.edible_ticks or not (play.team == CLASSIC or play.team == MS):
        return False
    before = mode_of(play)
    play.mode_tick += 1
    return mode_of(play) != before


@pasted
def _step(play: Play, maze: Maze, number: int) -> None:
    ghost = play.ghosts[number]
    if ghost.eyes and ghost.node == maze.door:
        send_to_lair(maze, ghost, int64(REVIVAL_TICKS))
    elif ghost.eyes:
        walk(maze, ghost, towards(maze, ghost, exits(maze, ghost), maze.door))
    elif ghost.turning:
        walk(maze, ghost, ghost.heading ^ 2)
    else:
        walk(maze, ghost, next_direction(play, maze, number))
    ghost.turning = False
