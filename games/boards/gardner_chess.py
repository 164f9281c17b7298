"""Gardner's chess on 5×5. Black sees the ranks reversed, so the mover always plays up."""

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
from games.core.kernels import int64
from games.core.phrases import Phrase

_ENDINGS = ("checkmate", "stalemate", "material", "no_progress", "repetition", "move_limit")
_CHECKMATE, _STALEMATE, _MATERIAL, _NO_PROGRESS, _REPETITION, _MOVE_LIMIT = range(1, 7)
_SIZE, _CELLS = 5, 25
_LETTERS = "PNBRQK"
_PAWN, _KNIGHT, _BISHOP, _ROOK, _QUEEN, _KING = range(1, 7)
_MAX_QUIET_PLIES = 100

# An action's kind is one of 8 directions × 4 distances, of 8 jumps, or of 3 pieces below a
# queen × 3 directions in which a pawn becomes one.
_SLIDES = [(down * far, right * far) for down, right in AROUND for far in range(1, _SIZE)]
_JUMPS = [(down, right) for down in (-2, -1, 1, 2) for right in (abs(down) - 3, 3 - abs(down))]
_OFFSETS = [*_SLIDES, *_JUMPS, *AROUND[:3] * 3]
_FIRST_JUMP, _FIRST_PROMOTION, _KINDS = 32, 40, 49
_TARGETS = steps_from(_SIZE, _SIZE, _OFFSETS)
_STRAIGHT_UP = 1
_IS_DIAGONAL = np.array([down * right != 0 for down, right in AROUND])


@kernel
def _reach(piece: int, direction: int) -> int:
    """How far a piece that plays up attacks in a direction."""
    if piece == _PAWN:
        return int(direction < 3 and direction != _STRAIGHT_UP)
    if piece == _QUEEN or piece == (_BISHOP if _IS_DIAGONAL[direction] else _ROOK):
        return _SIZE - 1
    return int(piece == _KING)


@kernel
def _attackers(position: Position, cell: int, side: int) -> int:
    """A bit for each sort of piece of this side, 1 or -1, that attacks the cell."""
    sorts = 0
    for direction in range(8):
        jump = _TARGETS[cell, _FIRST_JUMP + direction]
        if jump != NOWHERE and position.cells[jump] * side == _KNIGHT:
            sorts |= 1 << _KNIGHT
        for far in range(_SIZE - 1):
            at = _TARGETS[cell, 4 * direction + far]
            if at == NOWHERE or position.cells[at]:
                piece = 0 if at == NOWHERE else position.cells[at] * side
                if far < _reach(piece, 7 - direction if side > 0 else direction):
                    sorts |= 1 << piece
                break
    return sorts


@kernel
def _king_of(position: Position, side: int) -> int:
    king = _CELLS - 1
    while position.cells[king] != side * _KING:
        king -= 1
    return king


@kernel
def _in_check(position: Position) -> bool:
    return _attackers(position, _king_of(position, 1), -1) != 0


@kernel
def _offer_if_safe(position: Position, cell: int, kind: int) -> None:
    cells, target = position.cells, _TARGETS[cell, kind]
    piece, taken = cells[cell], cells[target]
    cells[cell], cells[target] = 0, piece
    if taken <= 0 and not _in_check(position):
        add_move(position, cell * _KINDS + kind)
        for lesser in range(3 if piece == _PAWN and target < _SIZE else 0):
            add_move(position, cell * _KINDS + _FIRST_PROMOTION + 3 * lesser + kind // 4)
    cells[cell], cells[target] = piece, taken


@kernel
def _offer_moves(position: Position, cell: int) -> None:
    piece = int64(position.cells[cell])
    for direction in range(8):
        first, count = 4 * direction, _reach(piece, direction)
        if piece == _KNIGHT:
            first, count = _FIRST_JUMP + direction, 1
        elif piece == _PAWN and direction < 3:
            target = _TARGETS[cell, first]
            count = int((position.cells[target] == 0) == (direction == _STRAIGHT_UP))
        for kind in range(first, first + count):
            if _TARGETS[cell, kind] == NOWHERE:
                break
            _offer_if_safe(position, cell, kind)
            if position.cells[_TARGETS[cell, kind]]:
                break


@kernel
def _lacks_material(position: Position) -> bool:
    """Beside the kings there is one knight, or there are only bishops on one colour."""
    others = knights = bishops = colours = 0
    for cell in range(_CELLS):
        piece = abs(position.cells[cell])
        others += piece != 0 and piece != _KING
        knights += piece == _KNIGHT
        if piece == _BISHOP:
            bishops, colours = bishops + 1, colours | 1 << cell % 2
    return others == knights == 1 or (others == bishops and colours != 3)


@kernel
def _list_moves(position: Position) -> None:
    position.move_count = 0
    for cell in range(_CELLS):
        if position.cells[cell] > 0:
            _offer_moves(position, cell)
    count_repeats(position)
    if position.move_count == 0:
        is_mate = _in_check(position)
        finish(position, _CHECKMATE if is_mate else _STALEMATE, -int(is_mate))
    elif _lacks_material(position):
        finish(position, _MATERIAL, 0)
    elif position.quiet >= _MAX_QUIET_PLIES:
        finish(position, _NO_PROGRESS, 0)
    elif position.repeats == 2 or position.plies == MAX_PLIES:
        finish(position, _REPETITION if position.repeats == 2 else _MOVE_LIMIT, 0)


@kernel
def _play(position: Position, action: int) -> None:
    cells, cell, kind = position.cells, action // _KINDS, action % _KINDS
    piece, target = cells[cell], _TARGETS[cell, kind]
    position.quiet = 0 if piece == _PAWN or cells[target] else position.quiet + 1
    if piece == _PAWN and target < _SIZE:
        piece = _QUEEN if kind < _FIRST_PROMOTION else _KNIGHT + (kind - _FIRST_PROMOTION) // 3
    cells[cell], cells[target] = 0, piece
    for cell in range(2 * _SIZE):
        facing = _CELLS - _SIZE * (cell // _SIZE + 1) + cell % _SIZE
        cells[cell], cells[facing] = cells[facing], cells[cell]
    end_turn(position, action)
    _list_moves(position)


@kernel
def _has_free_piece(position: Position, side: int) -> bool:
    """Whether this side has a piece beside the king, or a pawn with room ahead."""
    for cell in range(_CELLS):
        piece = position.cells[cell] * side
        if _PAWN < piece < _KING or (piece == _PAWN and not position.cells[cell - side * _SIZE]):
            return True
    return False


@kernel
def _attacked_from(position: Position, cell: int, piece: int) -> int:
    """A bit for each square that such a piece would attack from here, through the other king."""
    squares = 0
    for direction in range(8):
        first, count = 4 * direction, _reach(piece, direction)
        if piece == _KNIGHT:
            first, count = _FIRST_JUMP + direction, 1
        for kind in range(first, first + count):
            at = int64(_TARGETS[cell, kind])
            if at == NOWHERE:
                break
            squares |= 1 << at
            if position.cells[at] and position.cells[at] != -_KING:
                break
    return squares


@kernel
def _escapes(position: Position, side: int) -> int:
    """A bit for each square beside this side's king that is open and not attacked."""
    king, squares = _king_of(position, side), 0
    for direction in range(8):
        at = int64(_TARGETS[king, 4 * direction])
        if at != NOWHERE and position.cells[at] * side <= 0 and not _attackers(position, at, -side):
            squares |= 1 << at
    return squares


@kernel
def _observe_kings(position: Position, planes: Planes) -> None:
    """What tells a mate from a stalemate: the kings' escapes, and where a piece covers them."""
    king, own, other = _king_of(position, -1), _escapes(position, 1), _escapes(position, -1)
    is_stuck = not _has_free_piece(position, -1)
    for cell in range(_CELLS):
        planes[cell, 28], planes[cell, 29] = own >> cell & 1, other >> cell & 1
        planes[cell, 30], planes[cell, 31], planes[cell, 32] = own == 0, other == 0, is_stuck
        for piece in range(_PAWN, _KING):
            squares = _attacked_from(position, cell, piece)
            checks, covers = squares >> king & 1, squares & other == other
            planes[cell, 32 + piece], planes[cell, 37 + piece] = checks, checks and covers
            planes[cell, 42 + piece] = is_stuck and covers and not checks


@kernel
def _observe(position: Position, planes: Planes) -> None:
    for cell in range(_CELLS):
        planes[cell, position.cells[cell] + _KING] = 1
        own, other = _attackers(position, cell, 1), _attackers(position, cell, -1)
        for piece in range(_PAWN, _KING + 1):
            planes[cell, 12 + piece], planes[cell, 18 + piece] = (
                own >> piece & 1,
                other >> piece & 1,
            )
        planes[cell, 25], planes[cell, 26] = 1, position.repeats > 0
        planes[cell, 27], planes[cell, 48] = position.quiet > _MAX_QUIET_PLIES // 2, cell < _SIZE
    _observe_kings(position, planes)


class _GardnerChess(GridGame):
    name = "gardner-chess"
    notation = re.compile(r"[a-e][1-5]-[a-e][1-5](=[QRBN])?")
    kernels = Kernels(_list_moves, _play, _observe)
    endings = _ENDINGS
    pieces, planes, kinds = _LETTERS + _LETTERS.lower(), 49, _KINDS
    targets = np.maximum(_TARGETS[:_CELLS], 0).tobytes()
    counts_rows_upwards = True

    def opening(self, settings: Any) -> State:
        return self.arrange(["rnbqk", "ppppp", ".....", "PPPPP", "RNBQK"])

    def as_seen_by_second(self, grid: Cells) -> Cells:
        return grid[::-1]

    def symmetries(self, grid: Cells) -> list[Symmetry]:
        moves = [_OFFSETS.index((down, -right)) for down, right in _SLIDES + _JUMPS]
        promotions = np.arange(_FIRST_PROMOTION, _KINDS).reshape(3, 3)[:, ::-1].ravel()
        return [
            Symmetry(grid, range(_KINDS), range(self.planes)),
            Symmetry(grid[:, ::-1], [*moves, *promotions], range(self.planes)),
        ]

    def move_name(self, cell: int, kind: int, names: Sequence[str]) -> str:
        move = f"{names[cell]}-{names[_TARGETS[cell, kind]]}"
        if kind < _FIRST_PROMOTION:
            return move
        return f"{move}={_LETTERS[_KNIGHT - 1 + (kind - _FIRST_PROMOTION) // 3]}"

    def moves(self, state: State) -> dict[str, int]:
        # Only its lesser twins show that a step up the board makes a queen.
        moves = super().moves(state)
        return {f"{name}=Q" if f"{name}=R" in moves else name: moves[name] for name in moves}

    def board(self, state: State) -> Json:
        return super().board(state) | {"check": _in_check(state.unpacked()[0])}

    def why_illegal(self, state: State, action: str) -> str:
        if f"{action}=Q" in self.moves(state):
            return Phrase("say what the pawn becomes, as in %(action)s=Q", action=action)
        if _in_check(state.unpacked()[0]):
            return Phrase("you are in check, and %(action)s does not end it", action=action)
        return super().why_illegal(state, action)


GARDNER_CHESS = _GardnerChess()
