"""Further inputs for positions with contact: anchors, primes, builders and awkward numbers.

Only a network with rows for them sees these. Masks have bit p for the side's own place p.
"""

from agents.backgammon.kernels import Floats, Integers, inner
from agents.backgammon.kernels.inputs import ALL_POINTS, INPUTS, escapes
from agents.backgammon.kernels.primitives import (
    bit_count,
    highest_bit,
    lowest_bit,
    mirrored,
    places_above,
)
from games.backgammon.kernels import BAR, HOME_POINTS, Board

_FEATURES = 10
STRUCTURE_INPUTS = 2 * _FEATURES
ALL_INPUTS = INPUTS + STRUCTURE_INPUTS

_THEIR_BAR_POINT = BAR - HOME_POINTS - 1
_KEY_POINTS = 0b1_1111_1000  # from the 8-point to the 3-point


@inner
def encode_structure(board: Board, rows: Integers, values: Floats, count: int) -> int:
    """Add to a list of `count` inputs, and return its new length."""
    for side in range(2):
        own = places_above(board, side, 0) & ~1
        points = places_above(board, side, 1) & ALL_POINTS
        spares = own & ~points | places_above(board, side, 2) & ~1
        enemies = mirrored(places_above(board, 1 - side, 0) & ~1)
        blocks = mirrored(places_above(board, 1 - side, 1)) & ALL_POINTS
        rear, past_contact = highest_bit(own), (1 << lowest_bit(enemies)) - 1
        anchors, free = points >> _THEIR_BAR_POINT, ALL_POINTS & ~blocks
        in_the_way = blocks & (1 << rear) - 1
        safe_dice = outside_dice = 0
        for die in range(1, 7):
            safe_dice += spares >> die & (own | past_contact) & free != 0
            outside_dice += own >> HOME_POINTS + 1 << HOME_POINTS + 1 >> die & free != 0
        prime, run = 0, in_the_way
        for _ in range(6):
            prime += run != 0
            run &= run >> 1
        builders = _point_making_rolls(spares, own & ~points, _KEY_POINTS & free & ~points)
        values[count] = (7 - lowest_bit(anchors | 1 << 7)) * (1 / 7)
        values[count + 1] = bit_count(anchors >> 1) > 1
        values[count + 2] = bit_count(own & ~points & ALL_POINTS & ~past_contact) * (1 / 3)
        values[count + 3] = bit_count(points & ~past_contact) * (1 / 4)
        values[count + 4] = (6 - safe_dice) * (1 / 4)
        values[count + 5] = (6 - outside_dice) * (1 / 4)
        values[count + 6] = prime * prime * (1 / 25)
        values[count + 7] = bit_count(in_the_way << 6 >> rear) * (1 / 4)
        values[count + 8] = builders * (1 / 18)
        values[count + 9] = 1 - escapes(blocks, highest_bit(points))
        for feature in range(_FEATURES):
            rows[count + feature] = INPUTS + side * _FEATURES + feature
        count += _FEATURES
    return count


@inner
def _point_making_rolls(spares: int, blots: int, wanted: int) -> int:
    """Of the 30 rolls that are not doubles: how many make a wanted point with spare checkers."""
    rolls = 0
    for high in range(2, 7):
        for low in range(1, high):
            by_high, by_low = spares >> high, spares >> low
            covered = (by_high | by_low | by_high >> low) & blots
            rolls += 2 * ((by_high & by_low | covered) & wanted != 0)
    return rolls
