"""The 4x4 board in 64 bits, for training and n-tuple search.

Cell `i`, counted row by row, holds its tile's exponent in bits 4i to 4i+3. Exponents stop at
TOP: two 16384s score 32768 but leave a 16384, which is how `pack` shows such a board anyway.
"""

import functools
from collections.abc import Sequence

import numpy as np

from agents.twenty48.jit import Bytes, Words, inlined, kernel, random_below

TOP = 14
# A gap below 16 closes within a move or two, and downgrading across it misleads the search.
_LASTING_GAP = 4
CELLS = 16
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
    board = packed(np.array(exponents, np.uint8), knows_top)
    return None if board == NO_BOARD else np.uint64(board)


@kernel
def packed(exponents: Bytes, knows_top: bool) -> np.uint64:
    """`pack` for kernels, with NO_BOARD for None."""
    # A tile loses one exponent for each gap below it that was closed.
    largest, lowest_gap, gaps = exponents[0], np.int64(1 << 8), 0
    for exponent in exponents:
        largest = max(largest, exponent)
    while largest - gaps >= TOP:
        missing = min(np.int64(largest), lowest_gap) - 1
        while missing > 0 and _holds(exponents, missing):
            missing -= 1
        if largest - gaps == TOP and (knows_top or missing < _LASTING_GAP):
            break
        if missing == 0:
            return NO_BOARD
        lowest_gap, gaps = missing, gaps + 1
    board = np.uint64(0)
    for cell in range(CELLS):
        exponent = lowered = np.int64(exponents[cell])
        for below in range(lowest_gap, exponent):
            lowered -= not _holds(exponents, below)
        board |= np.uint64(lowered) << np.uint64(4 * cell)
    return board


@inlined
def _holds(exponents: Bytes, wanted: int) -> bool:
    found = False
    for cell in range(CELLS):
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
        if exponent and exponent == waiting:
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
