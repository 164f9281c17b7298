"""Hex, with the swap. Seat 1 sees the board transposed, so the mover joins top and bottom."""

import re
from typing import Any

import numpy as np

from games.boards.grid.game import Cells, GridGame, Kernels, State, Symmetry
from games.boards.grid.position import (
    MAX_CELLS,
    NOWHERE,
    Planes,
    Position,
    add_move,
    area,
    end_turn,
    finish,
    kernel,
    steps_by_size,
)
from games.core import Json
from games.core.phrases import Phrase

_ENDINGS = ("joined",)
_JOINED = 1
_STEPS = steps_by_size(((-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)))
# A stone's mark says which of its owner's edges its group touches.
_NEAR, _FAR, _BOTH = 1, 2, 3


@kernel
def _edges_reached(position: Position, cell: int, side: int) -> int:
    """By a stone of this side, 1 or -1, on this cell."""
    line = cell // position.rows if side > 0 else cell % position.rows
    edges = _NEAR * (line == 0) + _FAR * (line == position.rows - 1)
    for direction in range(6):
        at = _STEPS[position.rows, cell, direction]
        if at != NOWHERE and position.cells[at] == side:
            edges |= position.marks[at]
    return int(edges)


@kernel
def _place(position: Position, cell: int) -> int:
    edges = _edges_reached(position, cell, 1)
    position.cells[cell], position.marks[cell] = 1, edges
    waiting = np.empty(MAX_CELLS, np.int8)
    waiting[0], count = cell, 1
    while count:
        count -= 1
        stone = waiting[count]
        for direction in range(6):
            at = _STEPS[position.rows, stone, direction]
            if at != NOWHERE and position.cells[at] > 0 and position.marks[at] != edges:
                position.marks[at], waiting[count] = edges, at
                count += 1
    return edges


@kernel
def _transpose(position: Position) -> None:
    size, cells, marks = position.rows, position.cells, position.marks
    for row in range(size):
        for column in range(row):
            one, other = row * size + column, column * size + row
            cells[one], cells[other] = cells[other], cells[one]
            marks[one], marks[other] = marks[other], marks[one]


@kernel
def _list_moves(position: Position) -> None:
    position.move_count = 0
    for cell in range(area(position)):
        if position.cells[cell] == 0:
            add_move(position, cell)
    if position.plies == 1:
        add_move(position, area(position))


@kernel
def _play(position: Position, action: int) -> None:
    cell = action
    if action == area(position):
        cell = position.last
        position.cells[:] = position.marks[:] = 0
    edges = _place(position, cell)
    _transpose(position)
    end_turn(position, action)
    _list_moves(position)
    if edges == _BOTH:
        finish(position, _JOINED, -1)


@kernel
def _observe(position: Position, planes: Planes) -> None:
    for cell in range(area(position)):
        stone = position.cells[cell]
        own = 0 if stone < 0 else _edges_reached(position, cell, 1)
        other = 0 if stone > 0 else _edges_reached(position, cell, -1)
        planes[cell, 0], planes[cell, 1], planes[cell, 2] = 1, stone > 0, stone < 0
        planes[cell, 3], planes[cell, 4] = own & _NEAR != 0, own & _FAR != 0
        planes[cell, 5], planes[cell, 6] = other & _NEAR != 0, other & _FAR != 0
        planes[cell, 7], planes[cell, 8] = position.plies == 0, position.plies == 1


class _Hex(GridGame):
    name = "hex"
    notation = re.compile(r"[a-k]([1-9]|1[01])|swap")
    kernels = Kernels(_list_moves, _play, _observe)
    endings = _ENDINGS
    pieces, planes, extras = "bw", 9, ("swap",)

    def opening(self, settings: Any) -> State:
        return self.arrange(["." * settings.size] * settings.size)

    def as_seen_by_second(self, grid: Cells) -> Cells:
        return grid.T

    def symmetries(self, grid: Cells) -> list[Symmetry]:
        return [
            Symmetry(grid, [0], range(self.planes)),
            Symmetry(np.rot90(grid, 2), [0], [0, 1, 2, 4, 3, 6, 5, 7, 8]),
        ]

    def board(self, state: State) -> Json:
        names = self.cell_names(state.position, state.plies % 2)
        chain = np.flatnonzero(state.position["marks"] == _BOTH)
        return super().board(state) | {"chain": [names[cell] for cell in chain]}

    def why_illegal(self, state: State, action: str) -> str:
        if action == "swap":
            return Phrase("only the second move can be a swap")
        return Phrase("%(action)s is not an empty cell of this board", action=action)


HEX = _Hex()
