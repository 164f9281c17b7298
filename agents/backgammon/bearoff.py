"""The one-sided bear-off table: how many rolls each of the 54,264 home boards needs.

Each side plays to make its own mean number of rolls least. The table takes a moment to work out,
so it is computed when first needed and never stored.
"""

import functools
import itertools

import numpy as np
from numpy.typing import NDArray

from agents.backgammon.kernels import Floats, Integers
from agents.backgammon.kernels.bearoff import BINOMIALS
from agents.backgammon.kernels.plays import ROLL_CHANCES, ROLLS
from games.backgammon.kernels import CHECKERS, HOME_POINTS, Board

_MAX_ROLLS = 30  # 15 checkers on the 6-point, and nothing but 2-1
_MAX_ROLLS_TO_FIRST = 8
_POINTS = np.arange(1, HOME_POINTS + 1)
_PLACES = CHECKERS + HOME_POINTS


def rank(homes: Board) -> Integers:
    """A home board is a way to put six dividers among 15 checkers, and this is its number."""
    dividers = homes.cumsum(axis=-1, dtype=np.int8) + np.arange(HOME_POINTS, dtype=np.int8)
    return BINOMIALS[dividers, _POINTS - 1].sum(axis=-1)  # type: ignore[no-any-return]


def home_boards() -> Board:
    """By rank: the checkers on points 1 to 6."""
    dividers = np.array(list(itertools.combinations(range(_PLACES), HOME_POINTS)), np.int8)
    homes = np.diff(dividers, prepend=np.int8(-1)) - 1
    return homes[np.argsort(rank(homes))]


@functools.cache
def tables() -> tuple[Floats, Floats]:
    """By rank: chances of 0, 1, 2, ... rolls to bear off all checkers, and the first."""
    homes = home_boards()
    steps, checkers = _steps(homes), homes.sum(axis=1)
    pips = homes @ _POINTS
    return (
        _solve(steps, pips, checkers == 0, _MAX_ROLLS),
        _solve(steps, pips, checkers < CHECKERS, _MAX_ROLLS_TO_FIRST),
    )


def _steps(homes: Board) -> NDArray[np.int32]:
    """By [rank, die, point]: the rank after that step. The rearmost checker's step, which is
    always legal, stands in for each illegal one."""
    rear = ((homes > 0) * _POINTS).max(axis=1)
    steps = np.zeros((len(homes), 6, HOME_POINTS), np.int32)
    for die in range(1, 7):
        for point in _POINTS:
            legal = np.flatnonzero((homes[:, point - 1] > 0) & ((point >= die) | (point == rear)))
            after = homes[legal]
            after[:, point - 1] -= 1
            if point > die:
                after[:, point - die - 1] += 1
            steps[legal, die - 1, point - 1] = rank(after) + 1
    stand_in = steps[np.arange(len(homes)), :, rear - 1]
    return np.where(steps, steps, stand_in[:, :, None]) - 1


def _solve(steps: NDArray[np.int32], pips: Integers, done: NDArray[np.bool_], most: int) -> Floats:
    """Work up by pips, since every step lowers them."""
    chances = np.zeros((len(steps), most + 1), np.float32)
    chances[done, 0] = 1
    means = np.zeros(len(steps), np.float32)
    # By [n, rank, die]: the best rank after n + 1 steps of that die.
    best = np.tile(np.arange(len(steps), dtype=np.int32)[:, None], (4, 1, 6))
    dice, (high, low) = np.arange(6)[:, None], ROLLS.T - 1

    def least(options: NDArray[np.int32]) -> NDArray[np.int32]:
        return np.take_along_axis(options, means[options].argmin(-1)[..., None], -1)[..., 0]

    for count in np.unique(pips[~done]):
        level = np.flatnonzero((pips == count) & ~done)
        first = steps[level]
        best[0, level] = least(first)
        for more in range(1, 4):
            best[more, level] = least(best[more - 1][first, dice])
        orders = best[0][first[:, high], low[:, None]], best[0][first[:, low], high[:, None]]
        after = np.where(high == low, best[3, level][:, high], least(np.concatenate(orders, -1)))
        chances[level, 1:] = ROLL_CHANCES @ chances[after, :-1]
        means[level] = 1 + means[after] @ ROLL_CHANCES
    return chances
