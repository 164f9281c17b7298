"""The counts by which players judge a race: Tom Keith's, and the effective pip count."""

import functools
import random
import statistics
from typing import NamedTuple

import numpy as np

from agents.backgammon import bearoff
from games.backgammon import Position, State
from games.backgammon.kernels import BAR, HOME_POINTS
from games.backgammon.position import Side, dice_to_play, pips, rearmost

PIPS_A_ROLL = 49 / 6

# Each turn deals these out to as many simulated races, so that every roll gets its due share.
_THROWS = 8 * [dice_to_play((first, second)) for first in range(1, 7) for second in range(1, 7)]
# A checker that is still outside may have to go deeper than the 6-point, which wastes pips.
_WASTAGE_OUTSIDE = 0.15


class KeithCount(NamedTuple):
    """`counts` are by side, and `on_roll` is the first of them raised by a seventh."""

    counts: list[int]
    on_roll: int
    doubles_within: int  # the most by which `on_roll` may exceed the other count
    takes_from: int  # the least by which it must, for a take
    verdict: str


class EffectivePips(NamedTuple):
    """The mean number of rolls to bear off, in pips."""

    pips: float
    is_exact: bool


def is_race(position: Position) -> bool:
    return sum(map(rearmost, position)) < BAR


def keith_count(state: State) -> KeithCount:
    """The rule is for money play without gammons."""
    ours, theirs = counts = [pips(side) + _keith_penalty(side) for side in state.position]
    on_roll = ours + ours // 7
    doubles_within, takes_from = 4 if state.cube_owner is None else 3, 2
    taken = "double_take" if on_roll - theirs >= takes_from else "double_pass"
    verdict = taken if on_roll - theirs <= doubles_within else "no_double"
    return KeithCount(counts, on_roll, doubles_within, takes_from, verdict)


def _keith_penalty(side: Side) -> int:
    stacked = 2 * max(side[1] - 1, 0) + max(side[2] - 1, 0) + max(side[3] - 3, 0)
    return stacked + side[4 : HOME_POINTS + 1].count(0)


def effective_pips(side: Side) -> EffectivePips:
    """Exact once all checkers are home.

    Until then it is the pip count plus the pips that simulated races waste, on their way and by
    the home board that they reach. That varies far less than the number of their rolls.
    """
    if rearmost(side) <= HOME_POINTS:
        return EffectivePips(_effective_at_home(side[1 : HOME_POINTS + 1]), is_exact=True)
    chance, sides = random.Random(0), [side] * len(_THROWS)
    count = float(pips(side))
    while going := [at for at, each in enumerate(sides) if rearmost(each) > HOME_POINTS]:
        throws = chance.sample(_THROWS, len(_THROWS))
        for at, dice in zip(going, throws, strict=False):
            after = _best_play(sides[at], dice)
            count += (sum(dice) + pips(after) - pips(sides[at])) / len(sides)
            sides[at] = after
    wastage = (_effective_at_home(each[1 : HOME_POINTS + 1]) - pips(each) for each in sides)
    return EffectivePips(count + statistics.fmean(wastage), is_exact=False)


def _best_play(side: Side, dice: tuple[int, ...]) -> Side:
    orders = dice, dice[::-1]
    return min((functools.reduce(_best_step, order, side) for order in orders), key=_outlook)


@functools.lru_cache(maxsize=4096)
def _best_step(side: Side, die: int) -> Side:
    if not (rear := rearmost(side)):
        return side
    if rear > HOME_POINTS:
        origins = range(rear, HOME_POINTS, -1)
    else:
        origins = range(rear, min(die, rear) - 1, -1)
    return min((_stepped(side, origin, die) for origin in origins if side[origin]), key=_outlook)


def _stepped(side: Side, origin: int, die: int) -> Side:
    after = list(side)
    after[origin] -= 1
    after[max(origin - die, 0)] += 1
    return tuple(after)


def _outlook(side: Side) -> float:
    """About the effective pips: as if each checker outside came home on the 6-point."""
    outside = side[HOME_POINTS:]
    at_home = _effective_at_home((*side[1:HOME_POINTS], sum(outside)))
    return at_home + pips(outside) + _WASTAGE_OUTSIDE * sum(outside[1:])


@functools.lru_cache(maxsize=4096)
def _effective_at_home(home: tuple[int, ...]) -> float:
    rolls = bearoff.tables()[0][bearoff.rank(np.array(home, np.int8))]
    return PIPS_A_ROLL * float(rolls @ np.arange(len(rolls)))
