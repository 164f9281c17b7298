"""Othello."""

import re
from typing import Any

from games.boards.grid.game import Cells, GridGame, Kernels, State, Symmetry, turns_and_mirrors
from games.boards.grid.position import (
    AROUND,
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
from games.core.phrases import Phrase

_ENDINGS = ("discs",)
_DISCS = 1
_STEPS = steps_by_size(AROUND)


@kernel
def _flanks(position: Position, cell: int, direction: int, side: int) -> bool:
    """Whether a disc of this side, 1 or -1, would turn any over in this direction."""
    first = at = _STEPS[position.rows, cell, direction]
    while at != NOWHERE and position.cells[at] == -side:
        at = _STEPS[position.rows, at, direction]
    return bool(at != NOWHERE and at != first and position.cells[at] == side)


@kernel
def _is_playable(position: Position, cell: int, side: int) -> bool:
    direction = 8 if position.cells[cell] else 0
    while direction < 8 and not _flanks(position, cell, direction, side):
        direction += 1
    return direction < 8


@kernel
def _list_moves(position: Position) -> None:
    own = other = position.move_count = 0
    for cell in range(area(position)):
        own += position.cells[cell] > 0
        other += position.cells[cell] < 0
        if _is_playable(position, cell, 1):
            add_move(position, cell)
    if own == 0 or own + other == area(position) or position.quiet == 2:
        finish(position, _DISCS, own - other)
    elif position.move_count == 0:
        add_move(position, area(position))


@kernel
def _play(position: Position, action: int) -> None:
    if action == area(position):
        position.quiet += 1
    else:
        position.quiet, position.cells[action] = 0, 1
        for direction in range(8):
            if _flanks(position, action, direction, 1):
                at = _STEPS[position.rows, action, direction]
                while position.cells[at] < 0:
                    position.cells[at], at = 1, _STEPS[position.rows, at, direction]
    end_turn(position, action)
    _list_moves(position)


@kernel
def _observe(position: Position, planes: Planes) -> None:
    empty = 0
    for cell in range(area(position)):
        empty += position.cells[cell] == 0
    for cell in range(area(position)):
        planes[cell, 0] = 1
        planes[cell, 1] = position.cells[cell] > 0
        planes[cell, 2] = position.cells[cell] < 0
        planes[cell, 3] = _is_playable(position, cell, 1)
        planes[cell, 4] = _is_playable(position, cell, -1)
        planes[cell, 5] = empty % 2


class _Othello(GridGame):
    name = "othello"
    notation = re.compile(r"[a-h][1-8]|pass")
    kernels = Kernels(_list_moves, _play, _observe)
    endings = _ENDINGS
    pieces, planes, extras = "bw", 6, ("pass",)

    def opening(self, settings: Any) -> State:
        margin = ["." * settings.size] * (settings.size // 2 - 1)
        middle = [pair.center(settings.size, ".") for pair in ("wb", "bw")]
        return self.arrange(margin + middle + margin)

    def symmetries(self, grid: Cells) -> list[Symmetry]:
        return turns_and_mirrors(grid, self.planes)

    def why_illegal(self, state: State, action: str) -> str:
        if action == "pass":
            return Phrase("you may pass only when you have no move")
        return Phrase("%s is not an empty square from which a disc turns another over", action)


OTHELLO = _Othello()
