"""A small network that shortlists the plays of a roll, so that the large one values only a few.

Its one hidden layer sums the inputs of the board before the play, once for all 21 rolls, and the
handful of raw inputs that the play changes. A play's score is the logit of its being the best.
"""

from typing import NamedTuple

import numpy as np

from agents.backgammon.kernels import Floats, Integers, inner, kernel
from agents.backgammon.kernels.inputs import INPUTS, encode
from agents.backgammon.kernels.network import (
    BLOCK,
    OUTCOMES,
    Activations,
    Layers,
    add_rows,
    evaluate,
)
from agents.backgammon.kernels.plays import ROLLS, Choices, best_choice, list_plays, write_result
from agents.backgammon.kernels.primitives import LANES, add, load, multiply, rectify, store, total
from agents.backgammon.kernels.raw import RAW_INPUTS, make_play, unmake_play
from games.backgammon.kernels import BAR, Board, Plays
from games.core.kernels import int64

# The weights' rows: the board's inputs, the changes, and the output.
CHANGE_ROWS = INPUTS
OUTPUT_ROW = CHANGE_ROWS + RAW_INPUTS
PRUNER_SHAPE = OUTPUT_ROW + 1, BLOCK

_MOST_PLAYS = 5
_DROPPED = np.float32(-1e9)


class Pruner(NamedTuple):
    """The weights, and scratch space."""

    weights: Floats
    rows: Integers
    values: Floats
    context: Floats  # the hidden layer's sums for the board alone
    scores: Floats
    ends: Integers  # of each roll's shortlist


@inner
def read_board(pruner: Pruner, board: Board) -> int:
    """Fill the context. Returns the number of inputs listed."""
    count = encode(board, pruner.rows, pruner.values)
    a, b, c, d = add_rows(pruner.weights, int64(0), pruner.rows, pruner.values, count)
    store(pruner.context, 0, a)
    store(pruner.context, LANES, b)
    store(pruner.context, 2 * LANES, c)
    store(pruner.context, 3 * LANES, d)
    return count


@inner
def score_plays(pruner: Pruner, board: Board, plays: Plays, count: int) -> None:
    context, output = pruner.context, pruner.weights[OUTPUT_ROW]
    for index in range(count):
        changes, hits = make_play(board, plays, index, int64(0), pruner.rows, pruner.values)
        unmake_play(board, plays, index, hits)
        first = int64(CHANGE_ROWS * BLOCK)
        a, b, c, d = add_rows(pruner.weights, first, pruner.rows, pruner.values, changes)
        a = multiply(rectify(add(a, load(context, 0))), load(output, 0))
        b = multiply(rectify(add(b, load(context, LANES))), load(output, LANES))
        c = multiply(rectify(add(c, load(context, 2 * LANES))), load(output, 2 * LANES))
        d = multiply(rectify(add(d, load(context, 3 * LANES))), load(output, 3 * LANES))
        pruner.scores[index] = total(add(add(a, b), add(c, d)))


@kernel
def shortlisted_replies(
    layers: Layers,
    pruner: Pruner,
    margin: float,
    boards: Board,
    payoffs: Floats,
    units: Activations,
    choices: Choices,
    results: Board,
    outcomes: Floats,
) -> int:
    """As `best_replies`, among the few plays that score within `margin` of the highest."""
    evaluated = 0
    for at in range(len(boards)):
        board, end = boards[at], int64(0)
        read_board(pruner, board)
        for roll in range(len(ROLLS)):
            count = list_plays(board, ROLLS[roll, 0], ROLLS[roll, 1], choices.plays)
            pruner.scores[0] = 0
            if count > 1:
                score_plays(pruner, board, choices.plays, count)
            least = _DROPPED
            for _ in range(min(count, _MOST_PLAYS)):
                best, score = highest(pruner.scores, count)
                least = max(least, score - np.float32(margin))
                if score < least:
                    break
                write_result(board, choices.plays, best, choices.results[end])
                pruner.scores[best] = _DROPPED
                end += 1
            pruner.ends[roll] = end
        evaluate(layers, choices.results[:end], units, choices.outcomes)
        evaluated, start = evaluated + end, 0
        for roll in range(len(ROLLS)):
            row, end = at * len(ROLLS) + roll, pruner.ends[roll]
            best = start + best_choice(choices.outcomes[start:], end - start, payoffs)
            for side in range(2):
                for place in range(BAR + 1):
                    results[row, side, place] = choices.results[best, side, place]
            for outcome in range(OUTCOMES):
                outcomes[row, outcome] = choices.outcomes[best, outcome]
            start = end
    return evaluated


@inner
def highest(scores: Floats, count: int) -> tuple[int, np.float32]:
    best, score = 0, scores[0]
    for index in range(1, count):
        best = index if scores[index] > score else best
        score = max(score, scores[index])
    return best, score
