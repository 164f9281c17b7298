"""What changes from level to level, and where everyone starts. Levels count from 0."""

import numpy as np

from games.core.kernels import int64
from games.pacman.kernels.jit import inlined, inner, kernel
from games.pacman.kernels.ways import exits, first_of, has
from games.pacman.layout import LEFT, NOWHERE, RIGHT
from games.pacman.records import (
    CLEARED,
    GHOSTS,
    PILL_WORDS,
    STEP,
    TICKS_A_SECOND,
    Actor,
    Maze,
    Play,
)

# The competition's 0.9 is a single-precision number, which shows when times are truncated.
_DECAY = float(np.float32(0.9)) ** np.arange(6)
_EDIBLE_TICKS = 200
_LAIR_TICKS = (40, 60, 80, 100)
_ARCADE_LAIR_TICKS = (2, 50, 125, 200)
_ARCADE_EDIBLE_SECONDS = (6, 5, 4, 3, 2, 5, 2, 2, 1, 5, 2, 1, 1, 3, 1, 1, 0, 1, 0)


@inlined
def decayed(play: Play, ticks: int) -> int:
    return int(ticks * _DECAY[play.level % len(_DECAY)])


@inner
def edible_time(play: Play) -> int:
    if play.arcade:
        last = len(_ARCADE_EDIBLE_SECONDS) - 1
        return TICKS_A_SECOND * _ARCADE_EDIBLE_SECONDS[min(int64(play.level), last)]
    return decayed(play, int64(_EDIBLE_TICKS))


@inner
def send_to_lair(maze: Maze, ghost: Actor, ticks: int) -> None:
    ghost.node, ghost.heading, ghost.progress, ghost.lair = maze.door, NOWHERE, STEP - 1, ticks
    ghost.edible = ghost.eyes = ghost.turning = False


@kernel
def restart(play: Play, maze: Maze) -> None:
    """Put everyone back after a death, or into the maze of the level that has just begun."""
    new_level = play.events & CLEARED or play.tick == 0
    if new_level:
        _lay_pills(play, maze)
    for number in range(GHOSTS):
        ticks = decayed(play, (_ARCADE_LAIR_TICKS if play.arcade else _LAIR_TICKS)[number])
        # Lair timers still drop in the tick of a death.
        send_to_lair(maze, play.ghosts[number], max(1, ticks if new_level else ticks - 1))
    pacman = play.pacman
    pacman.node, pacman.progress = maze.start, STEP - 1
    ways = exits(maze, pacman)
    pacman.heading = LEFT if has(ways, int64(RIGHT)) else first_of(ways) ^ 2
    play.edible_ticks = play.mode_tick = play.fruit_points = play.freeze = 0


@inlined
def _lay_pills(play: Play, maze: Maze) -> None:
    for word in range(PILL_WORDS):
        play.pills[word] = 0
    for pill in range(maze.pill_count):
        play.pills[pill >> 6] |= 1 << (pill & 63)
    play.pills_left, play.level_tick = maze.pill_count, 0
