"""McGammon's random games.

Each die moves a random checker that can take it. That is many times faster than listing whole
plays, and departs from the rules only in sometimes stranding the other die.
"""

import numpy as np

from agents.backgammon.kernels.inputs import ALL_POINTS
from agents.backgammon.kernels.plays import ROLLS
from agents.backgammon.kernels.primitives import (
    bit_count,
    highest_bit,
    lowest_bit,
    mirrored,
    places_above,
)
from agents.td_gammon.kernels import inner, kernel
from games.backgammon.kernels import BAR, HOME_POINTS, OFF, Board
from games.core.kernels import int64

# Two closed boards, each with a checker on the bar, would go on for ever.
_MAX_TURNS = 10_000
_THROWS = np.repeat(np.arange(len(ROLLS)), np.where(ROLLS[:, 0] == ROLLS[:, 1], 1, 2))


@kernel
def throw() -> int:
    """One of ROLLS, each as often as two dice give it."""
    return int64(_THROWS[np.random.randint(0, len(_THROWS))])


@inner
def has_arrived(board: Board, side: int, goal: int) -> bool:
    """Whether this side has no checker above the place `goal`."""
    return places_above(board, side, 0) >> goal + 1 == 0


@inner
def play_out(board: Board, goal: int) -> int:
    """Play on in place, with row 0 on roll. Returns the row that reaches the goal first."""
    side = int64(1)
    for _ in range(_MAX_TURNS):
        if has_arrived(board, side, goal):
            break
        side, roll = 1 - side, throw()
        for step in range(4 if ROLLS[roll, 0] == ROLLS[roll, 1] else 2):
            _random_step(board, side, ROLLS[roll, step % 2])
    return side


@inner
def _random_step(board: Board, side: int, die: int) -> None:
    own = places_above(board, side, 0) & ~1
    rear, free = highest_bit(own), ALL_POINTS & ~mirrored(places_above(board, 1 - side, 1))
    origins = (1 << BAR if rear == BAR else own) & free << die
    if rear <= HOME_POINTS:
        origins |= own & 1 << min(die, rear)
    if origins == 0:
        return
    for _ in range(np.random.randint(0, bit_count(origins))):
        origins &= origins - 1
    origin = lowest_bit(origins)
    target = max(origin - die, OFF)
    board[side, origin] -= 1
    board[side, target] += 1
    if target != OFF and board[1 - side, BAR - target]:
        board[1 - side, BAR - target] = 0
        board[1 - side, BAR] += 1
