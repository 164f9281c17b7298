"""The kernels that take a group of positions through the trunk, and its gradient back.

They compute `architecture.residual_trunk`. Matrices are flat, and laid out as `plans` says.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from agents.klent.kernels.instructions import TILE_COLUMNS, TILE_ROWS, add_tile, narrowed
from agents.klent.kernels.plans import Plan
from games.core.kernels import lean_decorators

Floats = NDArray[np.float32]
Factors = NDArray[Any]
"""float32, or bfloat16 as int16."""

_kernel, _inner, _, _ = lean_decorators("agents.klent.kernels")
_ZERO = np.float32(0)


class Weights(NamedTuple):
    stem: Factors
    layers: Factors  # two for each block
    biases: Floats  # the stem's, and then each layer's
    news: Floats  # by block


class Activations(NamedTuple):
    """What `forward` leaves for `backward`."""

    planes: Factors
    inputs: Factors  # by layer; one will do if no gradient follows
    means: Floats  # by block


class Scratch(NamedTuple):
    board: Floats
    inner: Floats
    by_position: Floats


class Gradients(NamedTuple):
    stem: Floats
    layers: Floats
    sums: Floats  # like the biases, but by position


@_inner
def _add_product(out: Floats, left: Factors, right: Factors, plan: Plan, width: int) -> None:
    terms, bounds, step = plan
    for tile in range(len(bounds) - 1):
        row, first, end = tile * TILE_ROWS, bounds[tile], bounds[tile + 1]
        for part in range(width // TILE_COLUMNS):
            add_tile(out, left, right, terms, row, part * TILE_COLUMNS, width, step, first, end)


@_kernel
def multiply(out: Floats, left: Factors, right: Factors, plan: Plan, width: int) -> None:
    """One product by itself, added to `out`."""
    _add_product(out, left, right, plan, width)


@_inner
def _add(out: Floats, values: Floats) -> None:
    for index in range(len(values)):
        out[index] += values[index]


@_inner
def _clear(out: Factors) -> None:
    for index in range(len(out)):
        out[index] = 0


@_inner
def _copy(out: Floats, values: Floats) -> None:
    for index in range(len(values)):
        out[index] = values[index]


@_inner
def _repeat(out: Floats, values: Floats, times: int) -> None:
    for time in range(times):
        _copy(out[time * len(values) :], values)


@_inner
def _narrow(out: Factors, values: Floats, least: np.float32, width: int) -> None:
    """With the row of zeros after them."""
    for index in range(len(values)):
        value = values[index]
        out[index] = narrowed(out, least if value < least else value)
    _clear(out[len(values) : len(values) + width])


@_inner
def _sum_over_cells(out: Floats, values: Floats, least: np.float32, factor: np.float32) -> None:
    _clear(out)
    for cell in range(len(values) // len(out)):
        line = values[cell * len(out) :]
        for index in range(len(out)):
            out[index] += factor * (least if line[index] < least else line[index])


@_inner
def _add_dense(out: Floats, inputs: Floats, weights: Floats, factor: np.float32) -> None:
    width = len(weights)
    for position in range(len(inputs) // width):
        line = out[position * width :]
        for source in range(width):
            scale, row = factor * inputs[position * width + source], weights[source]
            for index in range(width):
                line[index] += scale * row[index]


@_kernel
def forward(
    weights: Weights,
    stem: Plan,
    layer: Plan,
    planes: NDArray[np.uint8],
    kept: Activations,
    scratch: Scratch,
    out: Floats,
) -> None:
    """`planes` and `out` are by position, cell and channel."""
    count, cells, width = out.shape
    line, size, channels = count * width, out.size, planes.shape[2] + -planes.shape[2] % TILE_ROWS
    board, inner, offsets = scratch.board, scratch.inner, scratch.by_position[:line]
    _clear(kept.planes)
    for cell in range(cells):
        for position in range(count):
            bits, target = (
                planes[position, cell],
                kept.planes[(cell * count + position) * channels :],
            )
            for index in range(len(bits)):
                target[index] = narrowed(target, np.float32(bits[index]))
    _repeat(offsets, weights.biases[0], count)
    _repeat(board, offsets, cells)
    _add_product(board, kept.planes, weights.stem, stem, width)
    for block in range(len(weights.news)):
        inputs, means = kept.inputs[2 * block % len(kept.inputs)], kept.means[block, :line]
        _narrow(inputs, board[:size], _ZERO, width)
        _sum_over_cells(means, board[:size], _ZERO, np.float32(1 / cells))
        _repeat(offsets, weights.biases[2 * block + 1], count)
        _add_dense(offsets, means, weights.news[block], np.float32(1))
        _repeat(inner, offsets, cells)
        _add_product(inner, inputs, weights.layers[2 * block], layer, width)
        inputs = kept.inputs[(2 * block + 1) % len(kept.inputs)]
        _narrow(inputs, inner[:size], _ZERO, width)
        _repeat(offsets, weights.biases[2 * block + 2], count)
        for cell in range(cells):
            _add(board[cell * line :], offsets)
        _add_product(board, inputs, weights.layers[2 * block + 1], layer, width)
    for cell in range(cells):
        for position in range(count):
            start = cell * line + position * width
            _copy(out[position, cell], board[start : start + width])


@_inner
def _by_pairs_of_rows(values: Factors, room: Factors, rows: int, width: int) -> Factors:
    """The weights' gradient sums over rows, so there a word of bfloat16 holds two rows' values."""
    if values.itemsize == 4:
        return values
    for pair in range(rows // 2):
        start = 2 * pair * width
        upper, lower, out = values[start:], values[start + width :], room[start:]
        for index in range(width):
            out[2 * index], out[2 * index + 1] = upper[index], lower[index]
    return room


@_inner
def _add_where_active(out: Floats, values: Floats, inputs: Factors) -> None:
    for index in range(len(values)):
        value = values[index]
        out[index] += value if inputs[index] > 0 else _ZERO


@_inner
def _keep_where_active(values: Floats, inputs: Factors) -> None:
    for index in range(len(values)):
        value = values[index]
        values[index] = value if inputs[index] > 0 else _ZERO


@_kernel
def backward(
    reversed_weights: Weights,
    plans: tuple[Plan, Plan, Plan],
    given: Floats,
    kept: Activations,
    scratch: Scratch,
    room: Factors,
    gradients: Gradients,
) -> None:
    """From the gradient of `forward`'s output. Adds to the weights', and sets the sums."""
    convolution, of_stem, of_layer = plans
    count, cells, width = given.shape
    line, size, rows, lowest = count * width, given.size, count * cells, np.float32(-np.inf)
    board, inner, offsets = scratch.board[:size], scratch.inner[:size], scratch.by_position[:line]
    for cell in range(cells):
        for position in range(count):
            _copy(board[cell * line + position * width :], given[position, cell])
    for layer in range(len(reversed_weights.layers) - 1, -2, -1):
        is_first_of_block = layer % 2 == 0
        outputs, sums = inner if is_first_of_block else board, gradients.sums[layer + 1]
        _sum_over_cells(sums, outputs, lowest, np.float32(1))
        _narrow(room[0], outputs, lowest, width)
        right = _by_pairs_of_rows(room[0], room[1], rows, width)
        if layer < 0:
            left = _by_pairs_of_rows(kept.planes, room[2], rows, of_stem.left_step)
            _add_product(gradients.stem, left, right, of_stem, width)
            return
        inputs = kept.inputs[layer]
        left = _by_pairs_of_rows(inputs, room[2], rows, width)
        _add_product(gradients.layers[layer], left, right, of_layer, width)
        _clear(offsets)
        if is_first_of_block:
            _add_dense(offsets, sums, reversed_weights.news[layer // 2], np.float32(1 / cells))
        _repeat(inner, offsets, cells)
        _add_product(inner, room[0], reversed_weights.layers[layer], convolution, width)
        if is_first_of_block:
            _add_where_active(board, inner, inputs)
        else:
            _keep_where_active(inner, inputs)
