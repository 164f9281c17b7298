"""What changes from level to level, and where everyone starts. Levels count from 0."""

import numpy as np

from games.core.kernels import int64
from games.pacman.kernels import inlined, inner, kernel
from games.pacman.kernels.paths import exits, first_of, has
from games.pacman.layout import LEFT, NOWHERE, RIGHT
from games.pacman.records import (
    CLEARED,
    GHOSTS,
    PILL_WORDS,
    STEP,
    TICKS_A_SECOND,
    Actor,
    Maze,
    World,
)

# The competition's 0.9 is a single-precision number, which shows when times are truncated.
_DECAY = float(np.float32(0.9)) ** np.arange(6)
_EDIBLE_TICKS = 200
_LAIR_TICKS = (40, 60, 80, 100)
_ARCADE_LAIR_TICKS = (2, 50, 125, 200)
_ARCADE_EDIBLE_SECONDS = (6, 5, 4, 3, 2, 5, 2, 2, 1, 5, 2, 1, 1, 3, 1, 1, 0, 1, 0)


@inlined
def decayed(world: World, ticks: int) -> int:
    return int(ticks * _DECAY[world.level % len(_DECAY)])


@inner
def edible_time(world: World) -> int:
    if world.arcade:
        last = len(_ARCADE_EDIBLE_SECONDS) - 1
        return TICKS_A_SECOND * _ARCADE_EDIBLE_SECONDS[min(int64(world.level), last)]
    return decayed(world, int64(_EDIBLE_TICKS))


@inner
def send_to_lair(maze: Maze, ghost: Actor, ticks: int) -> None:
    ghost.node, ghost.heading, ghost.progress, ghost.lair = maze.door, NOWHERE, STEP - 1, ticks
    ghost.edible = ghost.eyes = ghost.turning = False


@kernel
def restart(world: World, maze: Maze) -> None:
    """Put everyone back after a death, or into the maze of the level that has just begun."""
    new_level = world.events & CLEARED or world.tick == 0
    if new_level:
        _lay_pills(world, maze)
    for number in range(GHOSTS):
        ticks = decayed(world, (_ARCADE_LAIR_TICKS if world.arcade else _LAIR_TICKS)[number])
        # Lair timers still drop in the tick of a death.
        send_to_lair(maze, world.ghosts[number], max(1, ticks if new_level else ticks - 1))
    pacman = world.pacman
    pacman.node, pacman.progress = maze.start, STEP - 1
    options = exits(maze, pacman)
    pacman.heading = LEFT if has(options, int64(RIGHT)) else first_of(options) ^ 2
    world.edible_ticks = world.mode_tick = world.fruit_points = world.freeze = 0


@inlined
def _lay_pills(world: World, maze: Maze) -> None:
    for word in range(PILL_WORDS):
        world.pills[word] = 0
    for pill in range(maze.pill_count):
        world.pills[pill >> 6] |= 1 << (pill & 63)
    world.pills_left, world.level_tick = maze.pill_count, 0
