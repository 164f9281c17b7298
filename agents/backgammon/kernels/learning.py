"""Backpropagation, and the optimiser's step."""

import numpy as np

from agents.backgammon.kernels import Floats, inner, kernel
from agents.backgammon.kernels.network import BATCH, BLOCK, OUTCOMES, Activations, Layers, evaluate
from agents.backgammon.kernels.plays import POINTS
from agents.backgammon.kernels.primitives import (
    LANES,
    add_scaled,
    dot,
    load,
    lowest_bit,
    positive,
    store,
    zeros,
)
from games.backgammon.kernels import Board

_MOMENTUM, _SQUARE_MOMENTUM = np.float32(0.9), np.float32(0.999)
# Keeps the averages of unused weights from sinking to denormal floats, which are slow.
_TINY = np.float32(1e-12)


@kernel
def add_gradients(
    layers: Layers,
    boards: Board,
    targets: Floats,
    gradients: Layers,
    units: Activations,
    errors: Activations,
) -> float:
    """Add the gradients of these boards' cross-entropy. Returns the squared errors in equity."""
    squared = 0.0
    for start in range(0, len(boards), BATCH):
        evaluate(layers, boards[start : start + BATCH], units, errors.last)
        size = min(BATCH, len(boards) - start)
        for at in range(size):
            miss = 0.0
            for outcome in range(OUTCOMES):
                errors.last[at, outcome] -= targets[start + at, outcome]
                miss += errors.last[at, outcome] * POINTS[outcome]
            squared += miss * miss
        backpropagate(layers, gradients, units, errors, size)
    return squared


@inner
def backpropagate(
    layers: Layers, gradients: Layers, units: Activations, errors: Activations, size: int
) -> None:
    """From the errors in the last layer, for the first `size` boards of the latest forward pass."""
    for at in range(size):
        net, first, second = units.nets[at], errors.first[at], errors.second[at]
        _backward(layers.last[net], gradients.last[net], units.second[at], errors.last[at], second)
        _backward(layers.second[net], gradients.second[net], units.first[at], second, first)
    for block in range(0, layers.first.shape[2], BLOCK):
        _backward_first_block(gradients.first, block, units, errors.first, size)


@inner
def _backward_first_block(
    gradients: Floats, block: int, units: Activations, errors: Floats, size: int
) -> None:
    """A listed input also reaches every board that follows, so it takes their errors too."""
    a = b = c = d = zeros()
    width, followed = gradients.shape[2], np.float32(0)
    for at in range(size - 1, -1, -1):
        gradient, offset = gradients[units.nets[at]], at * width + block
        a = add_scaled(load(errors, offset), a, followed)
        b = add_scaled(load(errors, offset + LANES), b, followed)
        c = add_scaled(load(errors, offset + 2 * LANES), c, followed)
        d = add_scaled(load(errors, offset + 3 * LANES), d, followed)
        followed = units.follows[at]
        for index in range(units.counts[at]):
            row, value = units.rows[at, index] * width + block, units.values[at, index]
            store(gradient, row, add_scaled(load(gradient, row), a, value))
            store(gradient, row + LANES, add_scaled(load(gradient, row + LANES), b, value))
            store(gradient, row + 2 * LANES, add_scaled(load(gradient, row + 2 * LANES), c, value))
            store(gradient, row + 3 * LANES, add_scaled(load(gradient, row + 3 * LANES), d, value))


@inner
def _backward(
    weights: Floats, gradient: Floats, below: Floats, errors: Floats, errors_below: Floats
) -> None:
    """Only the units that fired have a gradient."""
    above = load(errors, 0)
    for start in range(0, len(below), LANES):
        store(errors_below, start, zeros())
        firing = positive(load(below, start))
        while firing:
            unit = start + lowest_bit(firing)
            firing &= firing - 1
            at = unit * LANES
            store(gradient, at, add_scaled(load(gradient, at), above, below[unit]))
            errors_below[unit] = dot(load(weights, at), above)
    bias = len(below) * LANES
    store(gradient, bias, add_scaled(load(gradient, bias), above, 1.0))


@kernel
def adam_step(
    weights: Floats, gradient: Floats, mean: Floats, square: Floats, rate: float, decay: float
) -> None:
    """One step of AdamW over flat arrays, which also clears the gradient."""
    step, shrink, one = np.float32(rate), np.float32(decay), np.float32(1)
    for index in range(len(weights)):
        slope = gradient[index] + _TINY
        gradient[index] = 0
        mean[index] += (one - _MOMENTUM) * (slope - mean[index])
        square[index] += (one - _SQUARE_MOMENTUM) * (slope * slope - square[index])
        direction = mean[index] / (np.sqrt(square[index]) + np.float32(1e-4))
        weights[index] -= step * (direction + shrink * weights[index])
