"""What TD-Gammon sees: 198 raw inputs and, from version 1.0 on, a few hand-made features.

Colours are fixed, 0 for White and 1 for Black, while row 0 of a board is the side that moves.
"""

from agents.backgammon.kernels import Floats, Integers
from agents.backgammon.kernels.inputs import ALL_POINTS, count_shots, escapes, in_contact
from agents.backgammon.kernels.primitives import (
    bit_count,
    highest_bit,
    lowest_bit,
    mirrored,
    places_above,
)
from agents.backgammon.kernels.raw import CHECKER_ROWS, CHECKER_VALUES, RAW_INPUTS
from agents.td_gammon.kernels import inlined, kernel
from games.backgammon.kernels import BAR, CHECKERS, HOME_POINTS, Board
from games.core.kernels import int64

_TURN_ROW = RAW_INPUTS
PLAIN_INPUTS = _TURN_ROW + 2
_COLOUR_FEATURES = 4
ALL_INPUTS = PLAIN_INPUTS + 2 * _COLOUR_FEATURES
MAX_ACTIVE = 2 * CHECKERS + 2 * _COLOUR_FEATURES + 2


@kernel
def list_raw(board: Board, colour: int, on_roll: int, rows: Integers, values: Floats) -> int:
    """List the raw inputs that are not zero, and return how many. Row 0 has this `colour`."""
    rows[0], values[0] = _TURN_ROW + (colour ^ on_roll), 1.0
    count = 1
    for side in range(2):
        places = places_above(board, side, 0)
        while places:
            place = lowest_bit(places)
            places &= places - 1
            for nth in range(1, board[side, place] + 1):
                row = CHECKER_ROWS[colour ^ side, place, nth]
                if row != rows[count - 1]:
                    rows[count], values[count] = row, 0.0
                    count += 1
                values[count - 1] += CHECKER_VALUES[colour ^ side, place, nth]
    return count


@inlined
def list_features(
    board: Board, colour: int, on_roll: int, rows: Integers, values: Floats, count: int
) -> int:
    """Add the features to a list of `count` inputs, and return its new length.

    Each colour has the blockade and the closed points that it faces and, when it is on roll, its
    shots and a sign of contact. A race has none.
    """
    if not in_contact(board):
        return count
    for side in range(2):
        own = places_above(board, side, 0) & ~1
        blocks = mirrored(places_above(board, 1 - side, 1)) & ALL_POINTS
        closed = bit_count(blocks >> (BAR - HOME_POINTS))
        first_row = PLAIN_INPUTS + (colour ^ side) * _COLOUR_FEATURES
        rows[count], values[count] = first_row, 1 - escapes(blocks, highest_bit(own))
        rows[count + 1], values[count + 1] = first_row + 1, closed * closed * (1 / 36)
        count += 2
        if side == on_roll:
            blots = mirrored(places_above(board, 1 - side, 0)) & ALL_POINTS & ~blocks
            shots, _, _ = count_shots(own, int64(board[side, BAR]), blocks, blots)
            rows[count], values[count] = first_row + 2, shots * (1 / 18)
            rows[count + 1], values[count + 1] = first_row + 3, 1.0
            count += 2
    return count
