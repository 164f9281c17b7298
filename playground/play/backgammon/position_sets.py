"""Ready questions for a class, as GNUBG IDs."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

_START = "4HPwATDgc/ABMA"
# The rolls that make a point come first, then those that players argue about.
_OPENING_ROLLS = (
    "MIEF MAEK MAEH MIEO MAEX MAET MAEP MAEL MIES MIEK MIEG MAEO MAEG MIEJ MAEF"  # 3-1 … 2-1
)
_CLASSICS = (
    "0HPkATDgc/ABMA:MIEFAAAAAAAE",  # hit a slotted checker, or make the five point
    "4NvgATDgc/ABMA:MAESAAAAAAAE",  # take an anchor
    "4HPiASHgc/ABMA:MIENAAAAAAAE",  # point on a blot
    "4PPgASTgc/ABMA:MIEWAAAAAAAE",  # start a blitz
    "trsDADC2uwMAAA:MIEGAAAAAAAE",  # bear off past an anchor
    "bLttAABs9zYAAA:MAEAAAAAAAAE",  # double in a race
    "AwAAEAEAAAAAAA:MAEAAAAAAAAE",  # double on the last roll
    "PwAAgB8AAAAAAA:cBEAAAAAAAAE",  # take with three rolls each
)


def position_sets() -> dict[str, tuple[str, Sequence[str]]]:
    openings = [f"{_START}:{roll}AAAAAAAE" for roll in _OPENING_ROLLS.split()]
    return {
        "openings": (_("The 15 opening rolls"), openings),
        "classics": (_("Eight classic decisions, with the cube"), _CLASSICS),
    }
