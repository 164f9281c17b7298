"""The gradient of TD-Gammon's outputs, and its eligibility traces, in vector arithmetic."""

import numpy as np

from agents.backgammon.kernels import Floats
from agents.backgammon.kernels.primitives import (
    LANES,
    add_scaled,
    load,
    logistic,
    multiply,
    store,
    zeros,
)
from agents.td_gammon.kernels import inner, kernel
from agents.td_gammon.kernels.network import HIDDEN_BIAS, OUTPUT_BIAS, OUTPUT_ROWS, OUTPUTS, Net

# Keeps old traces from sinking to denormal floats, which are slow.
_TINY = np.float32(1e-20)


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
def follow_traces(weights: Floats, traces: Floats, steps: Floats, decay: np.float32) -> None:
    """Add each output's trace, times its step, to the weights. Then let the traces decay."""
    tiny = add_scaled(zeros(), logistic(zeros()), _TINY)
    for at in range(0, weights.size, LANES):
        moved = load(weights, at)
        for output in range(OUTPUTS):
            trace = load(traces, output * weights.size + at)
            moved = add_scaled(moved, trace, steps[output])
            store(traces, output * weights.size + at, add_scaled(tiny, trace, decay))
        store(weights, at, moved)
