"""Checkers as a turn game. docs/board-games.md gives the rules and the notation."""

import functools
import itertools
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from games.boards.base import BoardGame, Ending
from games.boards.checkers import kernels
from games.boards.checkers.kernels import LAST_BIT, STEPS, Board, squares
from games.core import InputError, Json
from games.core.phrases import Phrase
from games.pictures import shown_as_picture

MAX_QUIET_PLIES = 80
_DRAWING_OCCURRENCE = 3
_MAX_PIECES = 12
_START = "b" * 12 + "." * 8 + "w" * 12


@shown_as_picture("checkers")
class State(NamedTuple):
    """`earlier` holds the boards since the last capture or move of a man."""

    board: Board
    plies: int = 0
    earlier: tuple[Board, ...] = ()
    last: int | None = None
    ending: Ending | None = None


def position(cells: str, turn: int = 0) -> State:
    """From 32 characters: `b` and `w` for men, capitals for kings, `.` for an empty square."""
    if not re.fullmatch(r"[bBwW.]{32}", cells) or turn not in (0, 1):
        raise InputError("a position is 32 of the characters b, B, w, W and '.', and seat 0 or 1")
    if not all(1 <= cells.lower().count(side) <= _MAX_PIECES for side in "bw"):
        raise InputError("each side has 1 to %(max_pieces)s pieces", max_pieces=_MAX_PIECES)
    if "w" in cells[:4] or "b" in cells[-4:]:
        raise InputError("a man on the far row would be a king")
    board = Board(
        *(
            squares(*(number for number, cell in enumerate(cells, 1) if cell in pieces))
            for pieces in ("bB", "wW", "BW")
        )
    )
    return _judged(kernels.turned(board) if turn else board, turn, (), None)


def cells_of(board: Board, turn: int) -> str:
    """The inverse of `position`."""
    black, white, kings = kernels.turned(board) if turn else board
    cells = (
        (bit, "b" if black & bit else "w" if white & bit else ".")
        for bit in map(squares, range(1, 33))
    )
    return "".join(cell.upper() if kings & bit else cell for bit, cell in cells)


def list_moves(board: Board) -> list[int]:
    moves = np.empty(kernels.MAX_MOVES, np.int64)
    return list(moves[: kernels.list_moves(board, moves)].tolist())


@functools.lru_cache(maxsize=4096)
def notation(move: int, turn: int) -> str:
    """Such as 11-15, or 9x18x27 with every square that a jump lands on."""
    jumps = move >> 6 & 15
    steps = [2 * STEPS[move >> (10 + 2 * jump) & 3] for jump in range(jumps)]
    path = itertools.accumulate(steps or [STEPS[move >> 10]], initial=move & 63)
    bits = (LAST_BIT - bit if turn else bit for bit in path)
    return ("x" if jumps else "-").join(str(bit + 1 - bit // 9) for bit in bits)


def _judged(board: Board, plies: int, earlier: tuple[Board, ...], last: int | None) -> State:
    ending = None
    if not (kernels.reachable(board) or kernels.jumpers(board)):
        ending = Ending(1 - plies % 2, "blocked" if board.own else "captured")
    elif earlier[-2::-2].count(board) + 1 >= _DRAWING_OCCURRENCE:
        ending = Ending(None, "repetition")
    elif len(earlier) >= MAX_QUIET_PLIES:
        ending = Ending(None, "no_progress")
    return State(board, plies, earlier, last, ending)


class _Checkers(BoardGame[State, int]):
    name = "checkers"
    notation = re.compile(r"[1-9][0-9]?(-[1-9][0-9]?|(x[1-9][0-9]?){1,12})")

    def opening(self, settings: Any) -> State:
        return position(_START)

    def moves(self, state: State) -> Mapping[str, int]:
        return {notation(move, state.plies % 2): move for move in list_moves(state.board)}

    def after(self, state: State, move: int) -> State:
        board = state.board
        earlier = (*state.earlier, board) if kernels.is_reversible(board, move) else ()
        return _judged(kernels.play(board, move), state.plies + 1, earlier, move)

    def board(self, state: State) -> Json:
        turn = state.plies % 2
        return {
            "cells": cells_of(state.board, turn),
            "last": None if state.last is None else notation(state.last, 1 - turn),
            "quiet": len(state.earlier),
        }

    def why_illegal(self, state: State, action: str) -> str:
        legal = self.legal_actions(state)
        if any(move.startswith(f"{action}x") for move in legal):
            return Phrase("%(action)s must jump on", action=action)
        if "-" in action and "x" in legal[0]:
            return Phrase("a capture is compulsory")
        return super().why_illegal(state, action)


CHECKERS = _Checkers()
