"""The names of the polynomial's terms, and its weight file. Loads no kernels."""

import functools
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from agents.core.weights import WeightFile, load_weights
from games.core import InputError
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


def material_only() -> Coefficients:
    coefficients = np.zeros(len(TERMS))
    coefficients[0] = PIECE_WEIGHT
    return coefficients


def coefficients_in(weights: WeightFile) -> Coefficients:
    found = weights.arrays.get("coefficients")
    if found is None or found.shape != (len(TERMS),) or found.dtype != np.float64:
        raise InputError(
            "the weights must hold %(terms)s coefficients as 64-bit floats", terms=len(TERMS)
        )
    if not (np.abs(found) <= LARGEST).all():
        raise InputError(
            "each coefficient must be a number within ±%(largest)s", largest=Numeral(LARGEST, "g")
        )
    return found


def load_coefficients(path: Path | None) -> Coefficients:
    return _shipped() if path is None else coefficients_in(load_weights(path, KIND))


@functools.cache
def _shipped() -> Coefficients:
    return load_coefficients(_SHIPPED)
