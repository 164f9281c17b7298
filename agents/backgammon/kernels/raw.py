"""Tesauro's raw encoding of the checkers, as the few inputs that one play changes.

Each colour has four inputs a point: a first, second and third checker, and half for each further
one. Then come both bars, at a half a checker, and the checkers borne off, at a fifteenth.
"""

import numpy as np

from agents.backgammon.kernels import Floats, Integers, inner
from games.backgammon.kernels import BAR, CHECKERS, OFF, Board, Plays, make_step, unmake_step
from games.core.kernels import int64

_POINT_INPUTS = 4 * (BAR - 1)
RAW_INPUTS = 2 * _POINT_INPUTS + 4


def _checker_inputs() -> tuple[Integers, Floats]:
    """By [colour, place, n]: the input that the nth checker there raises, and by how much."""
    colour, place, nth = np.indices((2, BAR + 1, CHECKERS + 1))
    rows = colour * _POINT_INPUTS + 4 * (place - 1) + np.clip(nth, 1, 4) - 1
    values = np.where(nth < 4, 1.0, 0.5)
    for special, first_row, value in ((BAR, 0, 1 / 2), (OFF, 2, 1 / CHECKERS)):
        rows[:, special] = 2 * _POINT_INPUTS + first_row + colour[:, special]
        values[:, special] = value
    return rows, values.astype(np.float32)


CHECKER_ROWS, CHECKER_VALUES = _checker_inputs()


@inner
def make_play(
    board: Board, plays: Plays, index: int, colour: int, rows: Integers, values: Floats
) -> tuple[int, int]:
    """Make a play of `colour` in place and list the changes to the inputs.

    Returns their number, and a bit for each step that hit.
    """
    count = hits = 0
    for step in range(4):
        origin, target = int64(plays[index, step, 0]), int64(plays[index, step, 1])
        if origin == OFF:
            break
        left, joined = np.uint64(board[0, origin]), np.uint64(board[0, target] + 1)
        rows[count] = CHECKER_ROWS[colour, origin, left]
        values[count] = -CHECKER_VALUES[colour, origin, left]
        rows[count + 1] = CHECKER_ROWS[colour, target, joined]
        values[count + 1] = CHECKER_VALUES[colour, target, joined]
        count += 2
        if make_step(board, origin, target):
            rows[count], values[count] = CHECKER_ROWS[1 - colour, BAR - target, 1], -1.0
            rows[count + 1], values[count + 1] = CHECKER_ROWS[1 - colour, BAR, 1], 0.5
            count += 2
            hits |= 1 << step
    return count, hits


@inner
def unmake_play(board: Board, plays: Plays, index: int, hits: int) -> None:
    for step in range(4):
        origin, target = int64(plays[index, step, 0]), int64(plays[index, step, 1])
        if origin == OFF:
            break
        unmake_step(board, origin, target, hits >> step & 1 == 1)
