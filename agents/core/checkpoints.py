"""What every learner checks before it resumes from a checkpoint."""

import math
from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

from agents.core.weights import WeightFile
from games.core import InputError

Range = tuple[float, float]

COUNTS: Range = (0, 2**53)
_FINITE: Range = (-math.inf, math.inf)


def check_checkpoint(found: WeightFile, own: WeightFile, ranges: Mapping[str, Range]) -> None:
    """Raise InputError unless `found` can stand in for the learner's `own` checkpoint.

    All numbers must be finite, and those of the arrays named in `ranges` within their range.
    """
    if (found.kind, found.recipe, found.seed) != (own.kind, own.recipe, own.seed):
        raise InputError("the checkpoint belongs to another learner, recipe or seed")
    if _layout(found) != _layout(own):
        raise InputError("the checkpoint is damaged: its arrays are not this learner's")
    for name, array in found.arrays.items():
        if array.size and not _is_within(array, *ranges.get(name, _FINITE)):
            raise InputError(
                "the checkpoint is damaged: it has impossible numbers in %(name)s", name=repr(name)
            )


def _layout(weights: WeightFile) -> dict[str, object]:
    return {name: (array.shape, array.dtype) for name, array in weights.arrays.items()}


def _is_within(array: NDArray[Any], least: float, most: float) -> bool:
    """By its extremes, since a mask of a large table would take hundreds of megabytes."""
    extremes = float(array.min()), float(array.max())
    return all(math.isfinite(each) and least <= each <= most for each in extremes)
