"""The arcade's ghosts, who steer by the straight line to a target."""

import numpy as np

from games.core.kernels import int64
from games.pacman.kernels.jit import inlined, inner
from games.pacman.kernels.ways import any_of, has, onward
from games.pacman.layout import DOWN, LEFT, OFFSETS, RIGHT, TILE, UP
from games.pacman.records import BLINKY, INKY, MS, PINKY, SUE, TICKS_A_SECOND, Actor, Maze, Play

_RIGHT, _DOWN = np.array(OFFSETS).T.copy()
_PREFERENCE = (UP, LEFT, DOWN, RIGHT)
_MODE_ENDS = TICKS_A_SECOND * np.cumsum([7, 20, 7, 20, 5, 20, 5])
_SHY_WITHIN = 8 * TILE


@inner
def mode_of(play: Play) -> int:
    """Even modes scatter and odd ones chase. The last chase has no end."""
    mode = 0
    while mode < len(_MODE_ENDS) and play.mode_tick >= _MODE_ENDS[mode]:
        mode += 1
    return mode


@inner
def classic_order(play: Play, maze: Maze, number: int) -> int:
    ghost, scatters = play.ghosts[number], mode_of(play) % 2 == 0
    if ghost.edible or (scatters and play.team == MS and number <= PINKY):
        return any_of(play, onward(maze, ghost))
    x, y = _corner(maze, number) if scatters else _quarry(play, maze, number)
    return _nearest_tile(maze, ghost, x, y)


@inlined
def _corner(maze: Maze, number: int) -> tuple[int, int]:
    right, low = number == BLINKY or number == INKY, number >= INKY  # noqa: SIM109
    return maze.width if right else 0, maze.height + TILE if low else -TILE


@inlined
def _quarry(play: Play, maze: Maze, number: int) -> tuple[int, int]:
    if number == PINKY:
        return _ahead(play, maze, int64(4))
    if number == INKY:
        x, y = _ahead(play, maze, int64(2))
        blinky = maze.nodes[play.ghosts[BLINKY].node]
        return 2 * x - blinky.x, 2 * y - blinky.y
    x, y = _ahead(play, maze, int64(0))
    own = maze.nodes[play.ghosts[number].node]
    if number == SUE and (own.x - x) ** 2 + (own.y - y) ** 2 < _SHY_WITHIN**2:
        return _corner(maze, number)
    return x, y


@inlined
def _ahead(play: Play, maze: Maze, tiles: int) -> tuple[int, int]:
    """When she faces up, "ahead" is as far to the left too, as in the arcade."""
    node, heading = maze.nodes[play.pacman.node], play.pacman.heading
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
