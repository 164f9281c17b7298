"""Choosing a play with the bare network."""

from typing import NamedTuple

import numpy as np

from agents.backgammon.kernels import Floats, inner, kernel
from agents.backgammon.kernels.network import OUTCOMES, Activations, Layers, evaluate
from games.backgammon.kernels import BAR, OFF, Board, Plays, generate_plays

ROLLS = np.array([(high, low) for high in range(1, 7) for low in range(1, high + 1)])
ROLL_CHANCES = np.where(ROLLS[:, 0] == ROLLS[:, 1], 1 / 36, 2 / 36).astype(np.float32)
POINTS = np.array([-3, -2, -1, 1, 2, 3], np.float32)
"""What each outcome pays in money play without a cube."""


class Choices(NamedTuple):
    """Scratch space for one roll: its plays, and each one's result and outcomes.

    Results and outcomes are the opponent's, who is then on roll.
    """

    plays: Plays
    results: Board
    outcomes: Floats


@kernel
def write_result(board: Board, plays: Plays, index: int, result: Board) -> None:
    """The board after this play, turned round for the opponent."""
    for place in range(BAR + 1):
        result[0, place], result[1, place] = board[1, place], board[0, place]
    for step in range(4):
        origin, target = plays[index, step, 0], plays[index, step, 1]
        if origin == OFF:
            break
        result[1, origin] -= 1
        result[1, target] += 1
        if target != OFF and result[0, BAR - target]:
            result[0, BAR - target] = 0
            result[0, BAR] += 1


@inner
def list_plays(board: Board, high: int, low: int, plays: Plays) -> int:
    """Fill `plays` and return their number. A roll that cannot be played has one empty play."""
    count = generate_plays(board, high, low, plays)
    if count == 0:
        count, plays[0, 0, 0] = 1, OFF
    return count


@kernel
def list_results(board: Board, high: int, low: int, choices: Choices) -> int:
    """Fill the plays and results of `choices`, and return their number."""
    count = list_plays(board, high, low, choices.plays)
    for index in range(count):
        write_result(board, choices.plays, index, choices.results[index])
    return count


@kernel
def evaluate_plays(
    layers: Layers, board: Board, high: int, low: int, units: Activations, choices: Choices
) -> int:
    """Fill `choices` and return their number."""
    count = list_results(board, high, low, choices)
    evaluate(layers, choices.results[:count], units, choices.outcomes)
    return count


@kernel
def best_choice(outcomes: Floats, count: int, payoffs: Floats) -> int:
    """The play that leaves the opponent least, given what each outcome pays the opponent."""
    best, least = 0, np.float32(0)
    for index in range(count):
        equity = np.float32(0)
        for outcome in range(OUTCOMES):
            equity += outcomes[index, outcome] * payoffs[outcome]
        if index == 0 or equity < least:
            best, least = index, equity
    return best


@kernel
def best_replies(
    layers: Layers,
    boards: Board,
    payoffs: Floats,
    units: Activations,
    choices: Choices,
    results: Board,
    outcomes: Floats,
) -> int:
    """For each board and each of ROLLS, write the best play's result and outcomes.

    `payoffs` are the opponent's. Returns the number of positions evaluated.
    """
    evaluated = 0
    for row in range(len(results)):
        at, roll = divmod(row, len(ROLLS))
        count = evaluate_plays(layers, boards[at], ROLLS[roll, 0], ROLLS[roll, 1], units, choices)
        best = best_choice(choices.outcomes, count, payoffs)
        write_result(boards[at], choices.plays, best, results[row])
        for outcome in range(OUTCOMES):
            outcomes[row, outcome] = choices.outcomes[best, outcome]
        evaluated += count
    return evaluated
