"""Putting the plays of a roll in order."""

import numpy as np

from agents.backgammon.kernels import Doubles, Floats, Integers, inner, kernel, strict
from agents.backgammon.kernels.cube import Stakes, take_cube_action
from agents.backgammon.kernels.network import OUTCOMES
from agents.backgammon.kernels.plays import POINTS
from games.backgammon.kernels import BAR, HOME_POINTS, Board
from games.core.kernels import int64

# A play's values, from the mover's view. Equities have four decimals, so that near ties are ties.
EQUITY, CUBELESS, FIRST_OUTCOME, PLIES, _POINTS, _DISTANCE, COLUMNS = 0, 1, 2, 8, 9, 10, 11


@kernel
def rank(
    order: Integers,
    results: Board,
    outcomes: Floats,
    by_cube: Doubles,
    stakes: Stakes,
    plies: int,
    values: Doubles,
) -> None:
    """Write the `values` of the plays that `order` names, and sort it, best first.

    `outcomes` and `by_cube` are the opponent's, and have a row for each entry of `order`.
    """
    take_cube_action(stakes, int64(1), by_cube)
    for at in range(len(order)):
        play, cubeless, points, distance = order[at], 0.0, 0.0, 0
        for outcome in range(OUTCOMES):
            chance = np.float64(outcomes[at, OUTCOMES - 1 - outcome])
            values[play, FIRST_OUTCOME + outcome] = chance
            cubeless += chance * stakes.payoffs[0, 0, outcome]
            points += chance * POINTS[outcome]
        for place in range(1, BAR + 1):
            distance += results[play, 1, place] * (1 + max(place - HOME_POINTS, 0))
        values[play, EQUITY], values[play, PLIES] = _rounded(-by_cube[at, 0, 0]), plies
        values[play, CUBELESS], values[play, _POINTS] = _rounded(cubeless), _rounded(points)
        values[play, _DISTANCE] = distance
        slot = at
        while slot and _is_better(values, play, order[slot - 1]):
            order[slot] = order[slot - 1]
            slot -= 1
        order[slot] = play


@strict
def _rounded(value: float) -> float:
    return float(np.rint(value * 1e4) / 1e4)


@inner
def _is_better(values: Doubles, play: int, other: int) -> bool:
    """Between equal equities, the natural play bears off or brings checkers home."""
    if values[play, EQUITY] != values[other, EQUITY]:
        return bool(values[play, EQUITY] > values[other, EQUITY])
    if values[play, _POINTS] != values[other, _POINTS]:
        return bool(values[play, _POINTS] > values[other, _POINTS])
    return bool(values[play, _DISTANCE] < values[other, _DISTANCE])
