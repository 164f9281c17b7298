"""A trained n-tuple network: its file, and the int16 table that all agents of a process share."""

import functools
import itertools
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agents.core.weights import cached_by_file, load_weights
from agents.twenty48.bitboard import CELLS
from agents.twenty48.jit import Floats
from agents.twenty48.tuples import BASE, MAX_LENGTH, Shapes, table_size
from games.core import InputError

KIND = "2048-ntuple/1"
SHIPPED = Path(__file__).with_name("weights.npz")

_FINEST_UNIT = 16.0
_MAX_SHAPES = 32
_CHUNK = 1 << 18

_loading = threading.Lock()


@dataclass(frozen=True, slots=True)
class Network:
    """`table` counts in steps of `unit` points."""

    shapes: Shapes
    table: NDArray[np.int16]
    unit: float


def encode(shapes: Shapes, weights: Floats) -> dict[str, NDArray[Any]]:
    """Round the weights, and keep a bitmap plus the non-zero ones, arranged to compress well."""
    peaks = [max(part.max(), -part.min()) for part in _split(shapes, weights)]
    totals = np.bincount([_container(shapes, shape) for shape in shapes], peaks)
    unit = max(_FINEST_UNIT, totals.max() / (np.iinfo(np.int16).max - len(shapes)))
    steps = np.rint(weights / np.float32(unit)).astype(np.int16)
    present = steps != 0
    zigzag = (steps[present] << 1 ^ steps[present] >> 15).view(np.uint16)
    return {
        "shapes": np.array([sum(1 << cell for cell in shape) for shape in shapes], np.uint16),
        "unit": np.array(unit, np.float64),
        "present": np.packbits(present),
        "low": zigzag.astype(np.uint8),
        "high": (zigzag >> 8).astype(np.uint8),
    }


def load_network(path: Path | None = None) -> Network:
    """The shipped network, or the one in `path`. Raises InputError."""
    with _loading:
        return _load_other(path) if path and path != SHIPPED else _load_shipped()


@functools.cache
def _load_shipped() -> Network:
    return _load(SHIPPED)


@cached_by_file(4)
def _load_other(path: Path) -> Network:
    return _load(path)


def _load(path: Path) -> Network:
    arrays = load_weights(path, KIND).arrays
    try:
        masks, unit = arrays["shapes"], float(arrays["unit"].item())
        if not 0 < masks.size <= _MAX_SHAPES or not 0 < unit < 1e9:
            raise ValueError("size")
        shapes = [[cell for cell in range(CELLS) if mask >> cell & 1] for mask in masks.tolist()]
        if not all(0 < len(shape) <= MAX_LENGTH for shape in shapes):
            raise ValueError("shapes")
        table = _unpack(table_size(shapes), arrays["present"], arrays["low"], arrays["high"])
    except (KeyError, TypeError, ValueError):
        raise InputError("%(path)s holds a damaged n-tuple network", path=path) from None
    return _fold(shapes, table, unit)


def _unpack(
    size: int, present: NDArray[Any], low: NDArray[Any], high: NDArray[Any]
) -> NDArray[np.int16]:
    if any(each.ndim != 1 or each.dtype != np.uint8 for each in (present, low, high)):
        raise ValueError("types")
    if len(present) != (size + 7) // 8 or not len(low) == len(high) == _count_bits(present):
        raise ValueError("lengths")
    table = np.zeros(size, np.int16)
    taken = 0
    for start in range(0, size, _CHUNK):
        part = table[start : start + _CHUNK]
        places = np.flatnonzero(np.unpackbits(present[start // 8 :], count=len(part)).view(bool))
        chosen = slice(taken, taken + len(places))
        zigzag = high[chosen].astype(np.int32) << 8 | low[chosen]
        part[places] = zigzag >> 1 ^ -(zigzag & 1)
        taken += len(places)
    return table


def _count_bits(bitmap: NDArray[Any]) -> int:
    return int(np.bitwise_count(bitmap).sum())


def _fold(shapes: Shapes, table: NDArray[np.int16], unit: float) -> Network:
    """Add each trailing tuple that lies inside a larger one to that one's table.

    The small tuples help learning to generalise. Folded, they cost play nothing.
    """
    parts = _split(shapes, table)
    kept = len(shapes)
    while (container := _container(shapes, shapes[kept - 1])) < kept - 1:
        kept -= 1
        axes = [BASE if cell in shapes[kept] else 1 for cell in shapes[container]]
        grid = parts[container].reshape([BASE] * len(axes))
        grid += parts[kept].reshape(axes)
    return Network(shapes[:kept], table[: table_size(shapes[:kept])], unit)


def _container(shapes: Shapes, shape: Any) -> int:
    return next(number for number, other in enumerate(shapes) if set(shape) <= set(other))


def _split(shapes: Shapes, table: NDArray[Any]) -> list[NDArray[Any]]:
    bounds = [table_size(shapes[:number]) for number in range(len(shapes) + 1)]
    return [table[start:end] for start, end in itertools.pairwise(bounds)]
