"""One record for a position of any game on a grid, always as the side to move sees it.

Its pieces are positive and the opponent's negative. An action is `cell * kinds + kind`, and
those that belong to no cell, such as a pass, come after them.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.core.kernels import KernelCompiler

Position = Any
Positions = NDArray[np.void]
Planes = NDArray[np.uint8]
"""What a network sees: a row of bits for each cell."""
Play = Callable[[Position, int], None]
Observe = Callable[[Position, Planes], None]

MAX_SIZE = 11
MAX_CELLS = MAX_SIZE**2
MAX_MOVES = 128
MAX_PLIES = 256
NOWHERE = -1

POSITION = np.dtype(
    [
        ("seen", np.uint64, MAX_PLIES + 1),  # a hash for each ply, where repetition matters
        ("moves", np.int16, MAX_MOVES),
        ("move_count", np.int16),
        ("plies", np.int16),
        ("last", np.int16),  # the action that led here, as its player saw it
        ("quiet", np.int16),  # passes in a row, or plies without progress
        ("ko", np.int16),
        ("rows", np.int8),
        ("columns", np.int8),
        ("ending", np.int8),  # 0 while play goes on, then its number in the game's `endings`
        ("winner", np.int8),
        ("repeats", np.int8),  # how often this position came before
        ("hands", np.int8, (2, 3)),
        ("cells", np.int8, MAX_CELLS),
        ("marks", np.int8, MAX_CELLS),  # what the game knows of each stone's group
    ],
    align=True,
)
DRAW = -1

AROUND = ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1))
_MIXER = np.uint64(0x9E3779B97F4A7C15)

kernel = KernelCompiler("games.boards", "games.core")(error_model="numpy")


def steps_from(rows: int, columns: int, offsets: Sequence[tuple[int, int]]) -> NDArray[np.int8]:
    """By cell and offset: the cell that is so many rows down and columns right, or NOWHERE."""
    table = np.full((MAX_CELLS, len(offsets)), NOWHERE, np.int8)
    for row, column in np.ndindex(rows, columns):
        for index, (down, right) in enumerate(offsets):
            if 0 <= row + down < rows and 0 <= column + right < columns:
                table[row * columns + column, index] = (row + down) * columns + column + right
    return table


def steps_by_size(offsets: Sequence[tuple[int, int]]) -> NDArray[np.int8]:
    return np.array([steps_from(size, size, offsets) for size in range(MAX_SIZE + 1)])


@kernel
def area(position: Position) -> int:
    return int(position.rows * position.columns)


@kernel
def add_move(position: Position, action: int) -> None:
    position.moves[position.move_count] = action
    position.move_count += 1


@kernel
def finish(position: Position, reason: int, lead: float) -> None:
    """`lead` is above 0 if the side to move has won, and 0 for a draw."""
    mover = position.plies % 2
    position.ending, position.move_count = reason, 0
    position.winner = DRAW if lead == 0 else mover if lead > 0 else 1 - mover


@kernel
def end_turn(position: Position, action: int) -> None:
    """End a move: the opponent's pieces become the positive ones."""
    position.plies += 1
    position.last = action
    for cell in range(area(position)):
        position.cells[cell] = -position.cells[cell]


@kernel
def mixed(digest: np.uint64, value: int) -> np.uint64:
    digest = (digest + np.uint64(value + 16)) * _MIXER
    return digest ^ (digest >> np.uint64(29))


@kernel
def count_repeats(position: Position) -> None:
    """Note the position, and count its earlier visits with the same side to move."""
    digest = np.uint64(0)
    for cell in range(area(position)):
        digest = mixed(digest, position.cells[cell])
    for piece in range(3):
        digest = mixed(digest, position.hands[0, piece])
    position.seen[position.plies], position.repeats = digest, 0
    for ply in range(position.plies % 2, position.plies, 2):
        position.repeats += position.seen[ply] == digest
