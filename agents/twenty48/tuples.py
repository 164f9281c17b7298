"""An n-tuple network: a board's value is the sum of one table entry per feature.

A feature is a tuple of cells under one of the eight symmetries, and the exponents in those cells
are the digits of its entry's index. Boards are valued in batches, so that the index arithmetic
runs on vectors and many cache misses are under way at once.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from agents.twenty48.bitboard import CELLS, TOP, exponent_at, slides
from agents.twenty48.jit import Floats, Indices, Words, inlined, kernel

Shapes = Sequence[Sequence[int]]

BASE = TOP + 1
MAX_LENGTH = 6
SYMMETRIES = 8
BATCH = 128
_VECTOR = 16
_PADDING = CELLS


class Batch(NamedTuple):
    """A network's features, and room to value up to BATCH boards. One thread uses it."""

    features: Indices
    offsets: Indices
    boards: Words
    points: Floats
    values: Floats
    digits: Indices
    indices: Indices


def table_size(shapes: Shapes) -> int:
    return sum(int(BASE ** len(shape)) for shape in shapes)


def new_batch(shapes: Shapes) -> Batch:
    square = np.arange(CELLS).reshape(4, 4)
    views = [np.rot90(side, turns).ravel() for side in (square, square.T) for turns in range(4)]
    features = [
        [_PADDING] * (MAX_LENGTH - len(shape)) + [view[cell] for cell in shape]
        for shape in shapes
        for view in views
    ]
    offsets = [table_size(shapes[:number]) for number in range(len(shapes))]
    return Batch(
        features=np.array(features, np.uint32),
        offsets=np.repeat(offsets, SYMMETRIES).astype(np.uint32),
        boards=np.zeros(BATCH, np.uint64),
        points=np.zeros(BATCH, np.float32),
        values=np.zeros(BATCH, np.float32),
        digits=np.zeros((CELLS + 1, BATCH), np.uint32),
        indices=np.zeros((len(features), BATCH + _VECTOR), np.uint32),
    )


@kernel
def index_boards(batch: Batch, count: int) -> None:
    """Fill `indices[feature, slot]` for the first `count` boards."""
    # Whole vectors are cheaper than a scalar loop over the remainder.
    slots = (count + _VECTOR - 1) // _VECTOR * _VECTOR
    digits, indices, base = batch.digits, batch.indices, np.uint32(BASE)
    for cell in range(CELLS):
        for slot in range(slots):
            digits[cell, slot] = exponent_at(batch.boards[slot], cell)
    for feature in range(len(indices)):
        cells, offset = batch.features[feature], batch.offsets[feature]
        a, b, c = digits[cells[0]], digits[cells[1]], digits[cells[2]]
        d, e, f = digits[cells[3]], digits[cells[4]], digits[cells[5]]
        out = indices[feature]
        for slot in range(slots):
            high = (a[slot] * base + b[slot]) * base + c[slot]
            out[slot] = offset + ((high * base + d[slot]) * base + e[slot]) * base + f[slot]


@inlined
def sum_symmetries(table: NDArray[Any], indices: Indices, first: int, slot: int) -> np.float32:
    total = table[indices[first, slot]]
    for symmetry in range(1, SYMMETRIES):
        total += table[indices[first + symmetry, slot]]
    return np.float32(total)


@kernel
def value_boards(table: NDArray[Any], batch: Batch, count: int) -> None:
    """Fill `values` for the first `count` boards."""
    index_boards(batch, count)
    indices, values = batch.indices, batch.values
    for slot in range(count):
        values[slot] = 0
    for first in range(0, len(indices), SYMMETRIES):
        for slot in range(count):
            values[slot] += sum_symmetries(table, indices, first, slot)


@inlined
def add_afterstates(batch: Batch, count: int, rows: Words, board: np.uint64) -> int:
    """Append the result of each legal move, and return the new count."""
    afters, points = slides(rows, board)
    for direction in range(4):
        batch.boards[count] = afters[direction]
        batch.points[count] = points[direction]
        count += afters[direction] != board
    return count
