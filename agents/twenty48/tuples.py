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
from agents.twenty48.jit import Bytes, Floats, Indices, Words, inlined, kernel

Shapes = Sequence[Sequence[int]]

SYMMETRIES = 8
BATCH = 128
_VECTOR = 16
_GROUP = 4  # So many digits fit in 16 bits.


class Pattern(NamedTuple):
    """A tuple that sees exponents below `least` as `least`, and those above `most` as `most`.

    With fewer digits it can span more cells, and it learns once for all the tiles that it confuses.
    """

    cells: tuple[int, ...]
    least: int = 0
    most: int = TOP

    @property
    def base(self) -> int:
        return self.most - self.least + 1

    @property
    def size(self) -> int:
        return int(self.base ** len(self.cells))


Patterns = Sequence[Pattern]


def exact_patterns(shapes: Shapes) -> list[Pattern]:
    """Tuples that tell all tiles apart."""
    return [Pattern(tuple(shape)) for shape in shapes]


def table_size(patterns: Patterns) -> int:
    return sum(pattern.size for pattern in patterns)


class Batch(NamedTuple):
    """A network's features, and room to value up to BATCH boards. One thread uses it."""

    ranges: Bytes  # each different pair of `least` and `most`
    # Per feature: its rows of `digits` in groups, how many groups, its base and its first entry.
    features: Indices
    groups: Indices
    bases: NDArray[np.uint16]
    offsets: Indices
    # Per board.
    boards: Words
    directions: Bytes
    points: Floats
    values: Floats
    digits: NDArray[np.uint16]  # a row for each range and cell, and a last one of zeros
    indices: Indices


def _views(size: int) -> NDArray[np.int64]:
    """Under each symmetry, the cell that takes each cell's place."""
    width = max(size, 4)
    views = np.tile(np.arange(width**2).reshape(width, width), (SYMMETRIES, 1, 1))
    square = views[0, :size, :size].copy()
    views[:, :size, :size] = [np.rot90(side, n) for side in (square, square.T) for n in range(4)]
    return views.reshape(SYMMETRIES, -1)


def new_batch(patterns: Patterns, size: int = 4) -> Batch:
    ranges = sorted({(each.least, each.most) for each in patterns})
    views = _views(size)
    zeros = len(ranges) * len(views[0])
    features = np.full((len(patterns), SYMMETRIES, CELLS), zeros, np.uint32)
    groups = [-(-len(each.cells) // _GROUP) for each in patterns]
    for rows, (cells, least, most), count in zip(features, patterns, groups, strict=True):
        first, end = ranges.index((least, most)) * len(views[0]), count * _GROUP
        rows[:, end - len(cells) : end] = first + views[:, cells]
    offsets = [table_size(patterns[:number]) for number in range(len(patterns))]
    return Batch(
        ranges=np.array(ranges, np.uint8),
        features=features.reshape(-1, CELLS // _GROUP, _GROUP),
        groups=np.repeat(groups, SYMMETRIES).astype(np.uint32),
        bases=np.repeat([each.base for each in patterns], SYMMETRIES).astype(np.uint16),
        offsets=np.repeat(offsets, SYMMETRIES).astype(np.uint32),
        boards=np.zeros(BATCH, np.uint64),
        directions=np.zeros(BATCH, np.uint8),
        points=np.zeros(BATCH, np.float32),
        values=np.zeros(BATCH, np.float32),
        digits=np.zeros((zeros + 1, BATCH), np.uint16),
        indices=np.zeros((len(patterns) * SYMMETRIES, BATCH + _VECTOR), np.uint32),
    )


@inlined
def _fill_digits(batch: Batch, slots: int) -> None:
    for number in range(len(batch.ranges)):
        least, most = np.uint32(batch.ranges[number, 0]), np.uint32(batch.ranges[number, 1])
        for cell in range(CELLS):
            row = batch.digits[number * CELLS + cell]
            for slot in range(slots):
                row[slot] = min(max(exponent_at(batch.boards[slot], cell), least), most) - least


@kernel
def index_boards(batch: Batch, count: int) -> None:
    """Fill `indices[feature, slot]` for the first `count` boards."""
    _fill_digits(batch, _whole_vectors(count))
    _index_digits(batch, _whole_vectors(count))


@kernel
def index_cells(batch: Batch, boards: Bytes, count: int) -> None:
    """The same for boards of one exponent a byte."""
    cells = boards.shape[1]
    for number in range(len(batch.ranges)):
        least, most = batch.ranges[number, 0], batch.ranges[number, 1]
        for cell in range(cells):
            row = batch.digits[number * cells + cell]
            for slot in range(count):
                row[slot] = min(max(boards[slot, cell], least), most) - least
    _index_digits(batch, _whole_vectors(count))


@inlined
def _whole_vectors(count: int) -> int:
    """They are cheaper than a scalar loop over the remainder."""
    return (count + _VECTOR - 1) // _VECTOR * _VECTOR


@kernel
def _index_digits(batch: Batch, slots: int) -> None:
    digits = batch.digits
    for feature in range(len(batch.indices)):
        out, base, groups = batch.indices[feature], batch.bases[feature], batch.groups[feature]
        for group in range(groups):
            rows = batch.features[feature, group]
            a, b, c, d = digits[rows[0]], digits[rows[1]], digits[rows[2]], digits[rows[3]]
            shift = np.uint32(base * base * base * base * (group > 0))
            offset = np.uint32(batch.offsets[feature] * (group == groups - 1))
            for slot in range(slots):
                low = np.uint16(((a[slot] * base + b[slot]) * base + c[slot]) * base + d[slot])
                out[slot] = out[slot] * shift + low + offset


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
    sum_entries(table, batch, count)


@kernel
def sum_entries(table: NDArray[Any], batch: Batch, count: int) -> None:
    """Fill `values` from `indices`."""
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
        batch.directions[count], batch.points[count] = direction, points[direction]
        count += afters[direction] != board
    return count
