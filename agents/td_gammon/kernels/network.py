"""TD-Gammon's network: one logistic hidden layer and four logistic outputs.

The outputs are the chances that White wins, wins a gammon, Black wins, and wins a gammon.
"""

from typing import NamedTuple

import numpy as np

from agents.backgammon.kernels import Floats, Integers
from agents.backgammon.kernels.plays import ROLLS, list_plays, write_result
from agents.backgammon.kernels.primitives import (
    LANES,
    Lanes,
    add,
    add_scaled,
    load,
    logistic,
    multiply,
    store,
    total,
    zeros,
)
from agents.backgammon.kernels.raw import make_play, unmake_play
from agents.td_gammon.kernels import inlined, inner, kernel
from agents.td_gammon.kernels.inputs import ALL_INPUTS, list_features, list_raw
from games.backgammon.kernels import CHECKERS, OFF, Board, Plays
from games.core.kernels import int64

OUTPUTS = 4
WHITE = 0

PAYOFFS = np.array([[1, 1, -1, -1], [-1, -1, 1, 1]], np.float32)
"""What each output is worth to White, and to Black."""

# The weights' rows: one for each input, the hidden biases, one for each output, the output biases.
HIDDEN_BIAS = ALL_INPUTS
OUTPUT_ROWS = HIDDEN_BIAS + 1
OUTPUT_BIAS = OUTPUT_ROWS + OUTPUTS
ROWS = OUTPUT_BIAS + 1


class Net(NamedTuple):
    """The weights, and scratch space that holds the latest forward pass."""

    weights: Floats  # [row, hidden unit], padded to whole Lanes
    present: Floats  # 1 for each real hidden unit, 0 for the padding
    features: bool
    rows: Integers
    values: Floats
    sums: Floats
    hidden: Floats
    outputs: Floats  # padded to Lanes


@inner
def forward(net: Net, board: Board, colour: int) -> int:
    """Fill the outputs, with row 0 on roll. Returns the number of inputs that it listed."""
    count = list_raw(board, colour, int64(0), net.rows, net.values)
    if net.features:
        count = list_features(board, colour, int64(0), net.rows, net.values, count)
    _activate(net, net.weights[HIDDEN_BIAS], count)
    return count


@kernel
def evaluate(net: Net, boards: Board, outputs: Floats) -> None:
    """The side on roll is taken to be White."""
    for at in range(len(boards)):
        forward(net, boards[at], int64(WHITE))
        for output in range(OUTPUTS):
            outputs[at, output] = net.outputs[output]


@inner
def best_play(
    net: Net, board: Board, colour: int, plays: Plays, count: int, payoffs: Floats
) -> int:
    """The play whose outputs pay most. Only the inputs that a play changes are summed anew."""
    if count == 1:
        return 0
    listed = list_raw(board, colour, int64(1), net.rows, net.values)
    for block in range(0, len(net.sums), LANES):
        store(net.sums, block, _summed(net, net.weights[HIDDEN_BIAS], block, listed))
    best, most = 0, np.float32(0)
    for index in range(count):
        listed, hits = make_play(board, plays, index, colour, net.rows, net.values)
        if net.features:
            listed = list_features(board, colour, int64(1), net.rows, net.values, listed)
        won = board[0, OFF] == CHECKERS
        unmake_play(board, plays, index, hits)
        if won:
            return index
        _activate(net, net.sums, listed)
        equity = np.float32(0)
        for output in range(OUTPUTS):
            equity += payoffs[output] * net.outputs[output]
        if index == 0 or equity > most:
            best, most = index, equity
    return best


@kernel
def best_replies(net: Net, boards: Board, payoffs: Floats, plays: Plays, results: Board) -> int:
    """For each board and each of ROLLS, write the result of Black's best play.

    Returns the number of positions evaluated.
    """
    evaluated = 0
    for row in range(len(results)):
        at, roll = divmod(row, len(ROLLS))
        count = list_plays(boards[at], ROLLS[roll, 0], ROLLS[roll, 1], plays)
        best = best_play(net, boards[at], int64(1 - WHITE), plays, count, payoffs)
        write_result(boards[at], plays, best, results[row])
        evaluated += count
    return evaluated


@inlined
def _summed(net: Net, start: Floats, block: int, count: int) -> Lanes:
    sums, width = load(start, block), len(net.hidden)
    for index in range(count):
        weights = load(net.weights, net.rows[index] * width + block)
        sums = add_scaled(sums, weights, net.values[index])
    return sums


@inlined
def _activate(net: Net, start: Floats, count: int) -> None:
    width = len(net.hidden)
    for block in range(0, width, LANES):
        hidden = logistic(_summed(net, start, block, count))
        store(net.hidden, block, multiply(hidden, load(net.present, block)))
    for output in range(OUTPUTS):
        products = zeros()
        for block in range(0, width, LANES):
            weights = load(net.weights, (OUTPUT_ROWS + output) * width + block)
            products = add(products, multiply(load(net.hidden, block), weights))
        net.outputs[output] = total(products)
    store(net.outputs, 0, logistic(add(load(net.outputs, 0), load(net.weights[OUTPUT_BIAS], 0))))


@kernel
def look_at(net: Net, board: Board, colour: int) -> None:
    """`forward`, for callers in Python."""
    forward(net, board, colour)


@kernel
def white_wins(
    white: Net, black: Net, boards: Board, colour: int, rolls: Integers, plays: Plays
) -> bool:
    """Play from `boards[0]`, `colour` first. If the rolls run out, White has not won."""
    for turn in range(len(rolls)):
        board, result = boards[turn & 1], boards[1 - (turn & 1)]
        count = list_plays(board, ROLLS[rolls[turn], 0], ROLLS[rolls[turn], 1], plays)
        if colour:
            best = best_play(black, board, colour, plays, count, PAYOFFS[colour])
        else:
            best = best_play(white, board, colour, plays, count, PAYOFFS[colour])
        write_result(board, plays, best, result)
        if result[1, OFF] == CHECKERS:
            return colour == 0
        colour = 1 - colour
    return False
