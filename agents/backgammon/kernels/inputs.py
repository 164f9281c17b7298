"""What the network sees: the checkers, and a few things that players count.

Inputs are sparse: a list of weight rows, each with a value. Masks have bit p for place p.
"""

import itertools

import numpy as np

from agents.backgammon.kernels import Floats, Integers, inner, kernel
from agents.backgammon.kernels.primitives import (
    bit_count,
    highest_bit,
    lowest_bit,
    mirrored,
    places_above,
)
from games.backgammon.kernels import BAR, CHECKERS, HOME_POINTS, OFF, Board
from games.core.kernels import int64

# Each side's rows: four for each place, one for each number borne off, then the counted features.
_OFF_ROWS = 4 * BAR
_FEATURE_ROWS = _OFF_ROWS + CHECKERS + 1
_RACE_FEATURES = 3
_FEATURES = 14
_SIDE_ROWS = _FEATURE_ROWS + _FEATURES
_LEAD_ROW = 2 * _SIDE_ROWS
INPUTS = _LEAD_ROW + 1
MAX_ACTIVE = 2 * (CHECKERS + 2 + _FEATURES) + 1

ALL_POINTS = (1 << BAR) - 2
_HOME = (2 << HOME_POINTS) - 2
_REACH = 12


def _escape_table() -> Floats:
    """By the blocks on the 12 points ahead: the share of rolls that one checker can play."""
    blocks = np.arange(1 << _REACH)
    free = [blocks >> (_REACH - distance) & 1 == 0 for distance in range(_REACH + 1)]
    rolls = itertools.product(range(1, 7), repeat=2)
    playable = [free[a + b] & (free[a] | free[b]) for a, b in rolls]
    return np.asarray(np.mean(playable, axis=0), np.float32)


_ESCAPES = _escape_table()


@kernel
def in_contact(board: Board) -> bool:
    return highest_bit(places_above(board, 0, 0)) + highest_bit(places_above(board, 1, 0)) > BAR


@kernel
def encode(board: Board, rows: Integers, values: Floats) -> int:
    """List the active inputs, for row 0 of the board on roll, and return how many there are."""
    contact = in_contact(board)
    count = lead = total = 0
    for side in range(2):
        count, pips = _checkers(board, side, rows, values, count)
        lead = pips - lead
        total += pips
        features = _FEATURES if contact else _RACE_FEATURES
        for feature in range(features):
            rows[count + feature] = side * _SIDE_ROWS + _FEATURE_ROWS + feature
        if contact:
            _contact_features(board, side, values, count + _RACE_FEATURES)
        count += features
    # The roll is worth four pips, and a race's spread grows with the root of its length.
    rows[count], values[count] = _LEAD_ROW, 0.3 * (lead + 4) / np.sqrt(np.float32(total + 16))
    return count + 1


@inner
def _checkers(
    board: Board, side: int, rows: Integers, values: Floats, count: int
) -> tuple[int, int]:
    """List one side's checkers, and put the race features' values after them."""
    first_row = side * _SIDE_ROWS
    pips = outside = crossovers = 0
    places = places_above(board, side, 0) & ~1
    while places:
        place = lowest_bit(places)
        places &= places - 1
        checkers = int64(board[side, place])
        row = first_row + 4 * (place - 1)
        rows[count], values[count] = row + min(checkers, 3) - 1, 1.0
        rows[count + 1], values[count + 1] = row + 3, 0.5 * (checkers - 3)
        count += 1 + (checkers > 3)
        pips += checkers * place
        outside += checkers * max(place - HOME_POINTS, 0)
        crossovers += checkers * ((place - 1) // HOME_POINTS)
    rows[count], values[count] = first_row + _OFF_ROWS + board[side, OFF], 1.0
    values[count + 1] = pips * 0.01
    values[count + 2] = outside * 0.02
    values[count + 3] = crossovers * 0.1
    return count + 1, pips


@inner
def _contact_features(board: Board, side: int, values: Floats, at: int) -> None:
    own = places_above(board, side, 0) & ~1
    enemies = mirrored(places_above(board, 1 - side, 0) & ~1)
    blocks = mirrored(places_above(board, 1 - side, 1)) & ALL_POINTS
    rear, last_enemy = highest_bit(own), lowest_bit(enemies)
    on_bar = int64(board[side, BAR])
    shots, double_shots, pips_hit = count_shots(own, on_bar, blocks, enemies & ALL_POINTS & ~blocks)
    to_pass, mobility = 0, np.float32(0)
    engaged = own >> last_enemy << last_enemy
    while engaged:
        place = lowest_bit(engaged)
        engaged &= engaged - 1
        to_pass += board[side, place] * (place - last_enemy)
        mobility += board[side, place] * (np.float32(1) - escapes(blocks, place))
    worst_escape = 1.0
    for place in range(BAR - 9, BAR + 1):
        worst_escape = min(worst_escape, escapes(blocks, place))
    closed = bit_count(blocks >> (BAR - HOME_POINTS - 1) & _HOME)
    stays_out = closed * closed * (1 / 36)
    values[at] = shots * (1 / 18)
    values[at + 1] = double_shots * (1 / 9)
    values[at + 2] = pips_hit * (1 / 216)
    values[at + 3] = 1 - escapes(blocks, rear)
    values[at + 4] = 1 - worst_escape
    values[at + 5] = mobility * 0.25
    values[at + 6] = to_pass * 0.01
    values[at + 7] = stays_out
    values[at + 8] = stays_out * min(on_bar, 3)
    values[at + 9] = rear * (1 / 24)
    values[at + 10] = highest_bit(places_above(board, side, 1) & ALL_POINTS) * (1 / 24)


@inner
def escapes(blocks: int, place: int) -> float:
    return _ESCAPES[blocks << _REACH >> place & (1 << _REACH) - 1]  # type: ignore[no-any-return]


@inner
def count_shots(own: int, on_bar: int, blocks: int, blots: int) -> tuple[int, int, int]:
    """Over the 36 rolls: how many hit, how many have two targets, and the pips they set back."""
    shots = double_shots = pips = 0
    if blots == 0:
        return shots, double_shots, pips
    free = ALL_POINTS & ~blocks
    first_movers = 1 << BAR if on_bar else own
    for high in range(1, 7):
        by_high = first_movers >> high & free
        for low in range(1, high):
            by_low = first_movers >> low & free
            reached = by_high | by_low
            if on_bar < 2:
                others = own & ALL_POINTS
                reached |= (by_high | (others if by_high else 0)) >> low
                reached |= (by_low | (others if by_low else 0)) >> high
            hits = reached & blots
            shots += 2 * (hits != 0)
            double_shots += 2 * (hits & hits - 1 != 0)
            pips += 2 * highest_bit(hits)
        reached = by_high
        for _ in range(4 - max(on_bar, 1)):
            reached |= (reached | (own if by_high else 0)) >> high & free
        hits = reached & blots
        shots += hits != 0
        double_shots += hits & hits - 1 != 0
        pips += highest_bit(hits)
    return shots, double_shots, pips
