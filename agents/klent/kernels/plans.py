"""A convolution and its weights' gradient as tiles of a matrix product.

A group of positions is a matrix with a row for each cell and position, in that order, and a row of
zeros after them. A tile's rows thus tend to be one cell's, and skip its neighbours off the board.
"""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agents.klent.kernels.instructions import TERM_LENGTH, TILE_ROWS

_NEIGHBOURS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1)]


class Plan(NamedTuple):
    terms: NDArray[np.int32]
    bounds: NDArray[np.int32]  # where each tile's terms begin, and the last one's end
    left_step: int


def _plan(terms: NDArray[np.integer], used: NDArray[np.bool_], left_step: int) -> Plan:
    """From a table of terms by tile."""
    bounds = np.append(0, used.sum(1).cumsum())
    return Plan(np.ascontiguousarray(terms[used], np.int32), bounds.astype(np.int32), left_step)


@functools.lru_cache(maxsize=512)
def convolution(rows: int, columns: int, count: int, words: int) -> Plan:
    """Inputs times weights, for `count` positions with so many words in each cell."""
    height = rows * columns * count
    own = np.arange(height + -height % TILE_ROWS).reshape(-1, 1, TILE_ROWS)
    (row, column), (down, right) = divmod(own // count, columns), np.array(_NEIGHBOURS).T[..., None]
    row, column = row + down, column + right
    exists = (own < height) & (row >= 0) & (row < rows) & (column >= 0) & (column < columns)
    terms = np.full((*exists.shape[:2], TERM_LENGTH), words)
    terms[..., :-2] = words * np.where(exists, own + (down * columns + right) * count, height)
    terms[..., -2] = words * np.arange(len(_NEIGHBOURS))
    return _plan(terms, exists.any(-1), 1)


@functools.lru_cache(maxsize=32)
def weight_gradient(rows: int, columns: int, words: int, channels: int) -> Plan:
    """Transposed inputs times the outputs' gradient, where a cell's positions fill so many words.

    Each line of the board is a term.
    """
    terms = np.zeros((len(_NEIGHBOURS), channels // TILE_ROWS, rows, TERM_LENGTH), int)
    for neighbour, (down, right) in enumerate(_NEIGHBOURS):
        for row in range(max(0, -down), rows - max(0, down)):
            cell, term = row * columns + max(0, -right), terms[neighbour, :, row]
            source = (cell + down * columns + right) * words * channels
            term[:, :-2] = source + np.arange(channels).reshape(-1, TILE_ROWS)
            term[:, -2:] = cell * words, (columns - abs(right)) * words
    by_tile = terms.reshape(-1, rows, TERM_LENGTH)
    return _plan(by_tile, by_tile[..., -1] > 0, channels)
