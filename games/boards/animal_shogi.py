"""Animal shogi. Seat 1 sees the board turned, so the mover always plays up."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from games.boards.grid.game import Cells, GridGame, Kernels, State, Symmetry
from games.boards.grid.position import (
    AROUND,
    MAX_PLIES,
    NOWHERE,
    Planes,
    Position,
    add_move,
    count_repeats,
    end_turn,
    finish,
    kernel,
    steps_from,
)
from games.core import Json
from games.core.phrases import Phrase

_ENDINGS = ("arrived", "no_move", "repetition", "move_limit")
_ARRIVED, _NO_MOVE, _REPETITION, _MOVE_LIMIT = range(1, 5)
_ROWS, _COLUMNS, _CELLS = 4, 3, 12
_LETTERS = "CEGHL"
_CHICK, _HEN, _LION = 1, 4, 5
# An action's kind is a direction to step in, or after those a piece to drop.
_FIRST_DROP, _KINDS = 8, 11
_STEPS = steps_from(_ROWS, _COLUMNS, AROUND)
# By piece, and by direction in the order of AROUND, where 7 - d is the opposite of d.
_GOES = np.array(
    [
        [0, 0, 0, 0, 0, 0, 0, 0],
        [0, 1, 0, 0, 0, 0, 0, 0],
        [1, 0, 1, 0, 0, 1, 0, 1],
        [0, 1, 0, 1, 1, 0, 1, 0],
        [1, 1, 1, 1, 1, 0, 1, 0],
        [1, 1, 1, 1, 1, 1, 1, 1],
    ],
    np.bool_,
)


@kernel
def _attackers(position: Position, cell: int, side: int) -> int:
    """How many pieces of this side, 1 or -1, could step onto the cell."""
    count = 0
    for direction in range(8):
        at = _STEPS[cell, direction]
        if at != NOWHERE and position.cells[at] * side > 0:
            count += _GOES[position.cells[at] * side, 7 - direction if side > 0 else direction]
    return count


@kernel
def _in_check(position: Position) -> bool:
    lion = 0
    while position.cells[lion] != _LION:
        lion += 1
    return _attackers(position, lion, -1) > 0


@kernel
def _offer_steps(position: Position, cell: int) -> None:
    cells, piece = position.cells, position.cells[cell]
    for direction in range(8):
        target = _STEPS[cell, direction]
        if target != NOWHERE and _GOES[piece, direction] and cells[target] <= 0:
            taken = cells[target]
            cells[cell], cells[target] = 0, piece
            if not _in_check(position):
                add_move(position, cell * _KINDS + direction)
            cells[cell], cells[target] = piece, taken


@kernel
def _list_moves(position: Position) -> None:
    # No piece slides, so no drop can answer a check.
    may_drop, has_arrived, position.move_count = not _in_check(position), False, 0
    for cell in range(_CELLS):
        piece = position.cells[cell]
        has_arrived |= piece == -_LION and cell >= _CELLS - _COLUMNS
        if piece > 0:
            _offer_steps(position, cell)
        for held in range(3):
            if piece == 0 and may_drop and position.hands[0, held]:
                add_move(position, cell * _KINDS + _FIRST_DROP + held)
    count_repeats(position)
    if has_arrived or position.move_count == 0:
        finish(position, _ARRIVED if has_arrived else _NO_MOVE, -1)
    elif position.repeats == 2 or position.plies == MAX_PLIES:
        finish(position, _REPETITION if position.repeats == 2 else _MOVE_LIMIT, 0)


@kernel
def _play(position: Position, action: int) -> None:
    cells, hands, cell, kind = position.cells, position.hands, action // _KINDS, action % _KINDS
    if kind >= _FIRST_DROP:
        cells[cell] = kind - _FIRST_DROP + 1
        hands[0, kind - _FIRST_DROP] -= 1
    else:
        piece, target = cells[cell], _STEPS[cell, kind]
        if cells[target]:
            hands[0, (_CHICK if cells[target] == -_HEN else -cells[target]) - 1] += 1
        cells[cell], cells[target] = 0, _HEN if piece == _CHICK and target < _COLUMNS else piece
    for cell in range(_CELLS // 2):
        cells[cell], cells[_CELLS - 1 - cell] = cells[_CELLS - 1 - cell], cells[cell]
    for held in range(3):
        hands[0, held], hands[1, held] = hands[1, held], hands[0, held]
    end_turn(position, action)
    _list_moves(position)


@kernel
def _observe(position: Position, planes: Planes) -> None:
    for cell in range(_CELLS):
        piece = position.cells[cell]
        planes[cell, piece + _LION] = 1
        planes[cell, 11], planes[cell, 12] = 1, position.repeats > 0
        for side in range(2):
            attackers, first = _attackers(position, cell, 1 - 2 * side), 13 + 8 * side
            planes[cell, first], planes[cell, first + 1] = attackers > 0, attackers > 1
            for held in range(3):
                planes[cell, first + 2 + held] = position.hands[side, held] > 0
                planes[cell, first + 5 + held] = position.hands[side, held] > 1


class _AnimalShogi(GridGame):
    name = "animal-shogi"
    notation = re.compile(r"([a-c][1-4]-|[CEG]\*)[a-c][1-4]")
    kernels = Kernels(_list_moves, _play, _observe)
    endings = _ENDINGS
    pieces, planes, kinds = _LETTERS + _LETTERS.lower(), 29, _KINDS
    most_moves = 56

    def opening(self, settings: Any) -> State:
        return self.arrange(["gle", ".c.", ".C.", "ELG"])

    def as_seen_by_second(self, grid: Cells) -> Cells:
        return np.rot90(grid, 2)

    def symmetries(self, grid: Cells) -> list[Symmetry]:
        mirrored = [AROUND.index((down, -right)) for down, right in AROUND]
        return [
            Symmetry(grid, range(_KINDS), range(self.planes)),
            Symmetry(grid[:, ::-1], [*mirrored, *range(_FIRST_DROP, _KINDS)], range(self.planes)),
        ]

    def move_name(self, cell: int, kind: int, names: Sequence[str]) -> str:
        if kind >= _FIRST_DROP:
            return f"{_LETTERS[kind - _FIRST_DROP]}*{names[cell]}"
        return f"{names[cell]}-{names[_STEPS[cell, kind]]}"

    def board(self, state: State) -> Json:
        hands = state.position["hands"][:: -1 if state.plies % 2 else 1].tolist()
        return super().board(state) | {
            "hands": ["".join(map(str.__mul__, _LETTERS, hand)) for hand in hands],
            "check": _in_check(state.unpacked()[0]),
        }

    def why_illegal(self, state: State, action: str) -> str:
        if _in_check(state.unpacked()[0]):
            return Phrase("your lion is attacked, and %(action)s does not save it", action=action)
        return super().why_illegal(state, action)


ANIMAL_SHOGI = _AnimalShogi()
