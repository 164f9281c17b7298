"""Moves on bitboards, always as the side to move sees them: it starts on squares 1 to 12.

One bit is left out after every eight squares, as Samuel did. A diagonal step is then a shift by
4 or 5 from any square, and a step off the side lands on a missing bit.

A move is a number: its first bit in six bits, its count of jumps in four, and then two bits for
the direction of each step.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.core.kernels import LEAN, KernelCompiler

Moves = NDArray[np.int64]

MAX_MOVES = 128
LAST_BIT = 34
STEPS = (4, 5, -4, -5)
"""By direction. Men use the first two."""

_kernel = KernelCompiler("games.boards.checkers")(**LEAN)


def squares(*numbers: int) -> int:
    return sum(1 << (number - 1 + (number - 1) // 8) for number in set(numbers))


SQUARES = squares(*range(1, 33))
FAR_ROW = squares(29, 30, 31, 32)


class Board(NamedTuple):
    own: int
    other: int
    kings: int


@_kernel
def count(bits: int) -> int:
    bits -= bits >> 1 & 0x5555555555
    bits = (bits & 0x3333333333) + (bits >> 2 & 0x3333333333)
    bits = (bits + (bits >> 4)) & 0x0F0F0F0F0F
    return (bits + (bits >> 8) + (bits >> 16) + (bits >> 24) + (bits >> 32)) & 0xFF


@_kernel
def _mirrored(bits: int) -> int:
    low = bits & 0xFFFFFFFF
    low = (low & 0x55555555) << 1 | low >> 1 & 0x55555555
    low = (low & 0x33333333) << 2 | low >> 2 & 0x33333333
    low = (low & 0x0F0F0F0F) << 4 | low >> 4 & 0x0F0F0F0F
    low = (low & 0x00FF00FF) << 8 | low >> 8 & 0x00FF00FF
    low = (low & 0x0000FFFF) << 16 | low >> 16
    return low << 3 | bits >> 30 & 4 | bits >> 32 & 2 | bits >> 34


@_kernel
def turned(board: Board) -> Board:
    """The board as the other side sees it."""
    return Board(_mirrored(board.other), _mirrored(board.own), _mirrored(board.kings))


@_kernel
def shifted(bits: int, step: int) -> int:
    return (bits << step if step > 0 else bits >> -step) & SQUARES


@_kernel
def empty(board: Board) -> int:
    return SQUARES & ~(board.own | board.other)


@_kernel
def able(board: Board, step: int) -> int:
    """The own pieces that may go this way."""
    return board.own if step > 0 else board.own & board.kings


@_kernel
def jumpers(board: Board) -> int:
    found = 0
    for step in STEPS:
        found |= able(board, step) & shifted(board.other & shifted(empty(board), -step), -step)
    return found


@_kernel
def reachable(board: Board) -> int:
    """The squares that a plain move can reach."""
    found = 0
    for step in STEPS:
        found |= shifted(able(board, step), step)
    return found & empty(board)


@_kernel
def _follow(move: int) -> tuple[int, int]:
    """Where the piece lands, and what it takes."""
    at, taken = 1 << (move & 63), 0
    for jump in range(move >> 6 & 15):
        step = STEPS[move >> (10 + 2 * jump) & 3]
        taken |= shifted(at, step)
        at = shifted(at, 2 * step)
    return at, taken


@_kernel
def _list_jumps(board: Board, pieces: int, moves: Moves) -> int:
    """The list is its own work queue: each entry grows, or forks, until it can jump no more."""
    total = done = 0
    while pieces:
        moves[total] = count((pieces & -pieces) - 1)
        total, pieces = total + 1, pieces & (pieces - 1)
    while done < total:
        move, slot = moves[done], done
        origin, jumps = 1 << (move & 63), move >> 6 & 15
        at, taken = _follow(move)
        for direction in range(4 if origin & board.kings else 2):
            over = shifted(at, STEPS[direction]) & board.other & ~taken
            if shifted(over, STEPS[direction]) & (empty(board) | origin) and slot < MAX_MOVES:
                moves[slot] = move + (1 << 6) + (direction << (10 + 2 * jumps))
                slot = total = max(total, slot + 1)
        done += moves[done] == move
    return total


@_kernel
def list_moves(board: Board, moves: Moves) -> int:
    """Fill `moves`, which has room for MAX_MOVES, and return how many there are."""
    pieces = jumpers(board)
    if pieces:
        return _list_jumps(board, pieces, moves)
    total = 0
    for direction in range(4):
        pieces = able(board, STEPS[direction]) & shifted(empty(board), -STEPS[direction])
        while pieces:
            moves[total] = count((pieces & -pieces) - 1) | direction << 10
            total, pieces = total + 1, pieces & (pieces - 1)
    return total


@_kernel
def play(board: Board, move: int) -> Board:
    """The board after a legal move, as the next player sees it."""
    origin = 1 << (move & 63)
    at, taken = _follow(move)
    if not taken:
        at = shifted(origin, STEPS[move >> 10 & 3])
    crown = at if origin & board.kings else at & FAR_ROW
    kings = board.kings & ~(origin | taken) | crown
    return turned(Board(board.own & ~origin | at, board.other & ~taken, kings))


@_kernel
def is_reversible(board: Board, move: int) -> bool:
    """Whether a king moves without taking, so that the position can come again."""
    return move >> 6 & 15 == 0 and board.kings >> (move & 63) & 1 == 1
