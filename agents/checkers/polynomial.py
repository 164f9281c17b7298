"""The evaluation function: its terms, and the file that holds their coefficients.

Each term is counted for the side to move, less the same for the other side.
"""

import functools
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from agents.core.weights import WeightFile, load_weights
from games.boards.checkers.kernels import (
    FAR_ROW,
    SQUARES,
    STEPS,
    Board,
    able,
    count,
    empty,
    play,
    reachable,
    shifted,
    squares,
    turned,
)
from games.core import InputError
from games.core.kernels import lean_decorators
from games.core.phrases import Numeral

Coefficients = NDArray[np.float64]

KIND = "checkers-polynomial/1"
TERMS = (
    "PIECES",
    *("ADV", "CENT", "KCENT", "CNTR", "MOB", "DENY", "THRET", "BACK", "OREO", "HOLE", "NODE"),
    *("EXPOS", "GUARD", "DYKE", "POLE", "GAP", "RUN", "HUNT", "TRADE", "KINGS"),
)
PIECE_WEIGHT = 0.25
"""The one coefficient that is never learned. A man counts 2 and a king 3."""
MAN = 2 * PIECE_WEIGHT
LARGEST = 10.0
_SHIPPED = Path(__file__).with_name("weights.npz")


kernel, inner, _, _ = lean_decorators("agents.checkers", "games.boards.checkers", "games.core")


_HOME_ROW = squares(1, 2, 3, 4)
_ROWS_3_4 = squares(*range(9, 17))
_ROWS_5_6 = squares(*range(17, 25))
_CENTRE = squares(10, 11, 14, 15, 18, 19, 22, 23)
_BRIDGE = squares(1, 3)
_TRIANGLE = squares(2, 3, 7)
_FEW_PIECES = 12
_FARTHEST = 7


@inner
def _around(bits: int) -> int:
    return (bits << 4 | bits << 5 | bits >> 4 | bits >> 5) & SQUARES


@inner
def _touching_three(bits: int) -> int:
    first, second, third, fourth = bits << 4, bits << 5, bits >> 4, bits >> 5
    return first & second & (third | fourth) | third & fourth & (first | second)


@inner
def _between(one_side: int, other_side: int, step: int) -> int:
    return shifted(one_side, step) & shifted(other_side, -step)


@inner
def _threats_and_denials(board: Board) -> tuple[int, int]:
    """Squares from which a plain move would threaten, and those where it would lose the piece."""
    free, rival = empty(board), Board(board.other, board.own, board.kings)
    threats = denials = 0
    for step in STEPS:
        arrivals = shifted(able(board, step), step) & free
        kings = shifted(board.own & board.kings, step) & free
        for jump in STEPS:
            victims = board.other & shifted(free, -jump)
            threats |= (arrivals if jump > 0 else kings) & shifted(victims, -jump)
            # The rival jumps against `jump`, perhaps onto the square that the move has left.
            landings = (SQUARES if jump == step else free) & ~_guarded(board, jump)
            denials |= arrivals & _between(landings, able(rival, jump), jump)
    return threats, denials


@inner
def _guarded(board: Board, line: int) -> int:
    """Squares on which a rival that has just jumped against `line` is taken in turn."""
    found = 0
    for step in STEPS:
        beyond = SQUARES if step == line else shifted(empty(board), -step)
        found |= shifted(able(board, step), step) & beyond
    return found


@inner
def _runaways(board: Board) -> int:
    """Men with a path to the far row on which no rival stands or is next to a square ahead."""
    open_squares = empty(board) & ~(board.other >> 4 | board.other >> 5)
    path = FAR_ROW & open_squares
    for _ in range(3):
        path |= (path >> 4 | path >> 5) & open_squares
    return (path >> 4 | path >> 5) & board.own & ~board.kings


@inner
def _closeness(board: Board) -> int:
    """For each king, seven less its steps to the nearest rival."""
    total, near = 0, board.other
    for _ in range(_FARTHEST):
        total += count(near & board.own & board.kings)
        near |= _around(near)
    return total


@inner
def _side_terms(board: Board) -> tuple[int, ...]:
    """In the order of `polynomial.TERMS`."""
    own, free = board.own, empty(board)
    men, kings, rival_kings = own & ~board.kings, own & board.kings, board.other & board.kings
    mobility, (threats, denials) = reachable(board), _threats_and_denials(board)
    pieces, ahead = count(own | board.other), count(own) > count(board.other)
    return (
        2 * count(men) + 3 * count(kings),
        count(men & _ROWS_5_6) - count(men & _ROWS_3_4),
        count(men & _CENTRE),
        count(kings & _CENTRE),
        count((own | mobility) & _CENTRE),
        count(mobility),
        count(denials),
        count(threats),
        int(men & _BRIDGE == _BRIDGE and not rival_kings),
        int(men & _TRIANGLE == _TRIANGLE and not kings),
        count(free & _touching_three(own)),
        count(own & _touching_three(free)),
        count(own & (_between(free, free, 4) | _between(free, free, 5))),
        count(men & _HOME_ROW) if board.other & ~board.kings else 0,
        count(own & _between(own, own, 4)) + count(own & _between(own, own, 5)),
        count(men & free << 4 & free << 5 & free >> 4 & free >> 5),
        count(free & (_between(own, own, 4) | _between(own, own, 5))),
        count(_runaways(board)),
        _closeness(board) // 2 if ahead and kings else 0,
        max(_FEW_PIECES - pieces, 0) // 2 if ahead else 0,
        count(kings),
    )


@kernel
def measure(board: Board, terms: NDArray[np.float64]) -> None:
    own, other = _side_terms(board), _side_terms(turned(board))
    for index in range(len(own)):
        terms[index] = own[index] - other[index]


def terms_at_end(board: Board, moves: Sequence[int] = ()) -> Coefficients:
    """The terms after these moves, for the side that is to move before them."""
    for move in moves:
        board = play(board, move)
    terms = np.empty(len(TERMS))
    measure(board, terms)
    return -terms if len(moves) % 2 else terms


def material_only() -> Coefficients:
    coefficients = np.zeros(len(TERMS))
    coefficients[0] = PIECE_WEIGHT
    return coefficients


def coefficients_in(weights: WeightFile) -> Coefficients:
    found = weights.arrays.get("coefficients")
    if found is None or found.shape != (len(TERMS),) or found.dtype != np.float64:
        raise InputError("the weights must hold %s coefficients as 64-bit floats", len(TERMS))
    if not (np.abs(found) <= LARGEST).all():
        raise InputError("each coefficient must be a number within ±%s", Numeral(LARGEST, "g"))
    return found


def load_coefficients(path: Path | None) -> Coefficients:
    return _shipped() if path is None else coefficients_in(load_weights(path, KIND))


@functools.cache
def _shipped() -> Coefficients:
    return load_coefficients(_SHIPPED)
