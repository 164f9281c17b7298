"""TD(λ) in its backward view: one eligibility trace for each output, and an update each move."""

import numpy as np

from agents.backgammon.kernels.jit import Floats, Integers
from agents.backgammon.kernels.plays import ROLLS, list_plays, write_result
from agents.backgammon.kernels.primitives import (
    LANES,
    add_scaled,
    load,
    logistic,
    multiply,
    store,
    zeros,
)
from agents.td_gammon.kernels.jit import inner, kernel
from agents.td_gammon.kernels.network import (
    HIDDEN_BIAS,
    OUTPUT_BIAS,
    OUTPUT_ROWS,
    OUTPUTS,
    Net,
    best_play,
    forward,
)
from games.backgammon.kernels import CHECKERS, OFF, Board, Plays

_PAYOFFS = np.array([[1, 1, -1, -1], [-1, -1, 1, 1]], np.float32)
_ONE_OUTPUT = np.eye(OUTPUTS, dtype=np.float32)
# Keeps old traces from sinking to denormal floats, which are slow.
_TINY = np.float32(1e-20)


@kernel
def learn_game(
    net: Net,
    boards: Board,
    colour: int,
    rolls: Integers,
    rate: float,
    trace_decay: float,
    traces: Floats,
    errors: Floats,
    plays: Plays,
) -> tuple[int, float]:
    """Play from `boards[0]`, `colour` first, until the game or the `rolls` (of ROLLS) end.

    `boards[1]` and `errors` are scratch space. Returns the turns and their squared TD errors.
    """
    squared = 0.0
    for turn in range(len(rolls)):
        board, result = boards[turn & 1], boards[1 - (turn & 1)]
        count = list_plays(board, ROLLS[rolls[turn], 0], ROLLS[rolls[turn], 1], plays)
        best = best_play(net, board, colour, plays, count, _PAYOFFS[colour])
        write_result(board, plays, best, result)
        _write_target(net, result, 1 - colour, errors)
        listed = forward(net, board, colour)
        miss = 0.0
        for output in range(OUTPUTS):
            error = errors[output] - net.outputs[output]
            miss += error * _PAYOFFS[0, output]
            errors[output] = rate * error
        squared += miss * miss
        if trace_decay:
            for output in range(OUTPUTS):
                add_gradient(net, listed, _ONE_OUTPUT[output], traces[output])
            _follow_traces(net.weights, traces, errors, np.float32(trace_decay))
        else:
            add_gradient(net, listed, errors, net.weights)
        if result[1, OFF] == CHECKERS:
            return turn + 1, squared
        colour = 1 - colour
    return len(rolls), squared


@inner
def _write_target(net: Net, board: Board, colour: int, target: Floats) -> None:
    """The next position's outputs, or the result if `colour`, who is on roll, has lost."""
    if board[1, OFF] < CHECKERS:
        forward(net, board, colour)
        for output in range(OUTPUTS):
            target[output] = net.outputs[output]
    else:
        target[2 * colour], target[2 * colour + 1] = 0, 0
        target[2 - 2 * colour], target[3 - 2 * colour] = 1, board[0, OFF] == 0


@kernel
def add_gradient(net: Net, listed: int, shares: Floats, total: Floats) -> None:
    """Add each output's gradient at the latest forward pass, times its share, to `total`."""
    width = len(net.hidden)
    for block in range(0, width, LANES):
        hidden, below = load(net.hidden, block), zeros()
        for output in range(OUTPUTS):
            slope = shares[output] * net.outputs[output] * (1 - net.outputs[output])
            at = (OUTPUT_ROWS + output) * width + block
            below = add_scaled(below, load(net.weights, at), slope)
            store(total, at, add_scaled(load(total, at), hidden, slope))
            if block == 0:
                total[OUTPUT_BIAS, output] += slope
        below = multiply(below, add_scaled(hidden, multiply(hidden, hidden), -1.0))
        at = HIDDEN_BIAS * width + block
        store(total, at, add_scaled(load(total, at), below, 1.0))
        for index in range(listed):
            at = net.rows[index] * width + block
            store(total, at, add_scaled(load(total, at), below, net.values[index]))


@inner
def _follow_traces(weights: Floats, traces: Floats, steps: Floats, decay: np.float32) -> None:
    tiny = add_scaled(zeros(), logistic(zeros()), _TINY)
    for at in range(0, weights.size, LANES):
        moved = load(weights, at)
        for output in range(OUTPUTS):
            trace = load(traces, output * weights.size + at)
            moved = add_scaled(moved, trace, steps[output])
            store(traces, output * weights.size + at, add_scaled(tiny, trace, decay))
        store(weights, at, moved)
