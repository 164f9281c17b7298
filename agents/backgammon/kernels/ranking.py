"""Putting the plays of a roll in order."""

from typing import Any

import numpy as np

from agents.backgammon.kernels import Doubles, Floats, Integers, inner, kernel, strict
from agents.backgammon.kernels.bearoff import any_home
from agents.backgammon.kernels.cube import Stakes, estimate_equities, take_cube_action
from agents.backgammon.kernels.network import OUTCOMES, Activations, Layers, evaluate
from agents.backgammon.kernels.plays import POINTS, Choices, list_results
from games.backgammon.kernels import BAR, HOME_POINTS, Board, Plays, Steps, write_plays
from games.core.kernels import int64

# A play's values, from the mover's view. Equities have four decimals, so that near ties are ties.
EQUITY, CUBELESS, OUTCOME, PLIES, _POINTS, _DISTANCE, COLUMNS = 0, 1, 2, 8, 9, 10, 11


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
            values[play, OUTCOME + outcome] = chance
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


@kernel
def rank_by_network(
    board: Board,
    dice: tuple[int, int],
    parts: tuple[Any, Any, Any, Any],
    by_cube: Doubles,
    order: Integers,
    values: Doubles,
) -> int:
    """The whole first ply. Returns the number of plays, or 0 if a bear-off table knows better.

    `parts` are Layers, Activations, Choices and Stakes as plain tuples, which pass in faster.
    """
    layers, units = Layers(*parts[0]), Activations(*parts[1])
    choices, stakes = Choices(*parts[2]), Stakes(*parts[3])
    count = list_results(board, dice[0], dice[1], choices)
    results = choices.results[:count]
    if any_home(results):
        return 0
    evaluate(layers, results, units, choices.outcomes)
    estimate_equities(results, choices.outcomes, stakes, int64(1), by_cube)
    for play in range(count):
        order[play] = play
    rank(order[:count], results, choices.outcomes, by_cube[:count], stakes, int64(1), values)
    return count


@kernel
def write_best(
    board: Board,
    plays: Plays,
    order: Integers,
    values: Doubles,
    count: int,
    best_values: Doubles,
    steps: Steps,
    results: Board,
) -> None:
    """Fill the last three for the first `count` plays of the order."""
    for at in range(count):
        play = order[at]
        write_plays(board, plays[play : play + 1], results[at:], steps[at:])
        for column in range(COLUMNS):
            best_values[at, column] = values[play, column]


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
