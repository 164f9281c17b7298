"""Boards of any size for kernels: one exponent a byte, row by row."""

import functools

import numpy as np

from agents.twenty48.jit import Bytes, inlined
from games.twenty48 import DIRECTIONS, MAX_SIZE
from games.twenty48.board import lines

MAX_EXPONENT = 127

_TILES = 2.0 ** np.arange(MAX_EXPONENT + 1)
_CELL_KEYS = np.random.SeedSequence(2048).generate_state(MAX_SIZE**2, np.uint64) | np.uint64(1)


@functools.cache
def line_table(size: int) -> Bytes:
    """`table[direction, line]` lists a line's cells from the wall that its tiles move towards."""
    return np.array([lines(size, direction) for direction in DIRECTIONS], np.uint8)


@inlined
def slide(board: Bytes, after: Bytes, board_lines: Bytes) -> tuple[bool, float]:
    """Fill `after`. Return whether anything moved, and the points."""
    points = 0.0
    moved = False
    for line in board_lines:
        filled = waiting = 0
        for place in range(len(line)):
            # Written without jumps, which the processor could not predict here.
            exponent = np.int64(board[line[place]])
            present = exponent != 0
            merges = present & (exponent == waiting)
            target = filled - merges
            after[line[place]] = 0
            after[line[np.uint64(target)]] = exponent + merges
            points += _TILES[np.uint64(exponent + 1)] * merges
            moved |= present & (target != place)
            filled = target + present
            waiting = int(exponent * (not merges) + waiting * (not present))
    return moved, points


@inlined
def key_of(board: Bytes) -> np.uint64:
    key = np.uint64(0)
    for cell in range(len(board)):
        key += _CELL_KEYS[cell] * np.uint64(board[cell])
    return key


@inlined
def fill_empty(board: Bytes, skip: int, exponent: int) -> None:
    """Put a tile on the first empty cell after `skip` others."""
    for cell in range(len(board)):
        skip -= board[cell] == 0
        if skip < 0:
            board[cell] = exponent
            return


@inlined
def count_empty(board: Bytes) -> int:
    count = 0
    for exponent in board:
        count += exponent == 0
    return count
