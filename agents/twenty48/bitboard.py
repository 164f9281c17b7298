"""The 4x4 board in 64 bits, for training and n-tuple search.

Cell `i`, counted row by row, holds its tile's exponent in bits 4i to 4i+3. Exponents stop at
TOP: two 16384s score 32768 but leave a 16384, which is how `pack` shows such a board anyway.
The one value left is a wall, with which a corner of the board serves as the 3x3 one.
"""

import functools
from collections.abc import Sequence

import numpy as np

from agents.twenty48.jit import Bytes, Words, inlined, kernel, random_below
from games.core.kernels import int64

TOP = 14
# A gap below 16 closes within a move or two, and downgrading across it misleads the search.
_LASTING_GAP = 4
CELLS = 16
WALL = 15
EMPTY_BOARDS = {4: np.uint64(0), 3: np.uint64(0xFFFF_F000_F000_F000)}
NO_BOARD = np.uint64(2**64 - 1)

_ROW = np.uint64(0xFFFF)
_NIBBLE = np.uint64(15)
_LOW_BITS = np.uint64(0x1111_1111_1111_1111)


def pack(exponents: Sequence[int], knows_top: bool = False) -> np.uint64 | None:
    """The board, downgraded to below TOP where it can be; None if it has too many different tiles.

    Downgrading halves every tile above the largest missing one. Equal tiles stay equal, so the
    same moves are legal, and the network meets a position like those it was trained on most.
    For a network that `knows_top`, a board is downgraded only as far as it must be.
    """
    if len(exponents) < CELLS:
        return _pack_behind_walls(exponents)
    board = packed(np.array(exponents, np.uint8), knows_top)
    return None if board == NO_BOARD else np.uint64(board)


def _pack_behind_walls(exponents: Sequence[int]) -> np.uint64 | None:
    if max(exponents) >= TOP:
        return None
    tiles = sum(exponent << 4 * (cell + cell // 3) for cell, exponent in enumerate(exponents))
    return EMPTY_BOARDS[3] | np.uint64(tiles)


@kernel
def packed(exponents: Bytes, knows_top: bool) -> np.uint64:
    """`pack` for kernels, with NO_BOARD for None."""
    lowest_gap = lowest_gap_to_close(exponents, TOP, 1)
    if not knows_top:
        lowest_gap = min(lowest_gap, lowest_gap_to_close(exponents, TOP - 1, _LASTING_GAP))
    board = np.uint64(0)
    for cell in range(CELLS):
        exponent = downgraded(exponents, cell, lowest_gap)
        if exponent > TOP:
            return NO_BOARD
        board |= np.uint64(exponent) << np.uint64(4 * cell)
    return board


@kernel
def lowest_gap_to_close(exponents: Bytes, top: int, least_gap: int) -> int:
    """Of the missing exponents from `least_gap` on, closing the highest first, to get to `top`."""
    largest = 0
    for exponent in exponents:
        largest = max(largest, int64(exponent))
    lowest_gap, excess = largest, largest - top
    for missing in range(largest - 1, least_gap - 1, -1):
        if excess <= 0:
            break
        if not _holds(exponents, missing):
            lowest_gap, excess = missing, excess - 1
    return lowest_gap


@kernel
def downgraded(exponents: Bytes, cell: int, lowest_gap: int) -> int:
    """A tile loses one exponent for each closed gap below it."""
    exponent = lowered = int64(exponents[cell])
    for below in range(lowest_gap, exponent):
        lowered -= not _holds(exponents, below)
    return lowered


@inlined
def _holds(exponents: Bytes, wanted: int) -> bool:
    found = False
    for cell in range(len(exponents)):
        found |= exponents[cell] == wanted
    return found


@functools.cache
def row_table(has_points: bool = True) -> Words:
    """For each row: the row slid west, the row slid east << 16, and the points << 32."""
    table = np.zeros(1 << 16, np.uint64)
    _fill_rows(table)
    return table if has_points else table & np.uint64(0xFFFF_FFFF)


@kernel
def _fill_rows(table: Words) -> None:
    for row in range(len(table)):
        west, points = _slide_west(row)
        east = _reverse(_slide_west(_reverse(row))[0])
        table[row] = west | east << 16 | points << 32


@kernel
def _reverse(row: int) -> int:
    return (row & 0xF) << 12 | (row & 0xF0) << 4 | (row >> 4) & 0xF0 | row >> 12


@kernel
def _slide_west(row: int) -> tuple[int, int]:
    slid = points = filled = waiting = 0
    for shift in range(0, 16, 4):
        exponent = (row >> shift) & 15
        if exponent == WALL:
            slid, filled, waiting = slid | WALL << shift, shift + 4, 0
        elif exponent and exponent == waiting:
            slid += (exponent < TOP) << (filled - 4)
            points += 2 << exponent
            waiting = 0
        elif exponent:
            slid |= exponent << filled
            filled += 4
            waiting = exponent
    return slid, points


@kernel
def _transpose(board: np.uint64) -> np.uint64:
    swap = (board ^ (board >> np.uint64(12))) & np.uint64(0x0000_F0F0_0000_F0F0)
    board ^= swap ^ (swap << np.uint64(12))
    swap = (board ^ (board >> np.uint64(24))) & np.uint64(0x0000_0000_FF00_FF00)
    return board ^ swap ^ (swap << np.uint64(24))


@kernel
def _slide_rows(rows: Words, board: np.uint64) -> tuple[np.uint64, np.uint64, np.float32]:
    west = east = points = np.uint64(0)
    for row in range(4):
        shift = np.uint64(16 * row)
        entry = rows[(board >> shift) & _ROW]
        west |= (entry & _ROW) << shift
        east |= ((entry >> np.uint64(16)) & _ROW) << shift
        points += entry >> np.uint64(32)
    return west, east, np.float32(np.int32(points))


@kernel
def slides(rows: Words, board: np.uint64) -> tuple[tuple[np.uint64, ...], tuple[np.float32, ...]]:
    """The boards after N, E, S and W, and the points of each."""
    west, east, across = _slide_rows(rows, board)
    north, south, down = _slide_rows(rows, _transpose(board))
    return (_transpose(north), east, _transpose(south), west), (down, across, down, across)


@kernel
def empty_cells(board: np.uint64) -> np.uint64:
    """A board with 1 in each empty cell. Multiply one of its bits by an exponent to spawn."""
    board |= board >> np.uint64(2)
    return ~(board | board >> np.uint64(1)) & _LOW_BITS


@kernel
def is_stuck(rows: Words, board: np.uint64) -> bool:
    if empty_cells(board):
        return False
    afters, _ = slides(rows, board)
    return bool(afters[0] == board and afters[1] == board)


@kernel
def count_cells(cells: np.uint64) -> int:
    # The lowest cell is counted apart, because sixteen would overflow the four bits of the sum.
    upper = ((cells >> np.uint64(4)) * _LOW_BITS) >> np.uint64(60)
    return int(np.int64(upper + (cells & np.uint64(1))))


@kernel
def first_cell(cells: np.uint64) -> np.uint64:
    return cells & (~cells + np.uint64(1))


@kernel
def spawn(board: np.uint64, random: Words) -> np.uint64:
    """Add a tile by the original game's rule."""
    cells = empty_cells(board)
    for _ in range(random_below(random, count_cells(cells))):
        cells ^= first_cell(cells)
    return board | first_cell(cells) << np.uint64(random_below(random, 10) == 0)


@kernel
def exponent_at(board: np.uint64, cell: int) -> np.uint32:
    return np.uint32((board >> np.uint64(4 * cell)) & _NIBBLE)


@kernel
def tile_sum(board: np.uint64) -> int:
    total = 0
    for cell in range(CELLS):
        total += 1 << int(np.int64(exponent_at(board, cell))) & ~1
    return total
