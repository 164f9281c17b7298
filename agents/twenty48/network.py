"""A trained n-tuple network: its file, and the int16 table that all agents of a process share."""

import functools
import itertools
import math
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agents.core.learner import Arrays
from agents.core.weights import WeightFile, cached_by_file, load_weights
from agents.twenty48.bitboard import CELLS, TOP, tile_sum
from agents.twenty48.jit import Doubles, Floats, inlined
from agents.twenty48.tuples import Pattern, Patterns, Shapes, exact_patterns, table_size
from games.core import InputError
from games.core.errors import quoted

KIND = "2048-ntuple/1"
"""Its sum is the points to come."""
RISK_KIND = "2048-risk/1"
"""Its sum is the logit of losing soon."""
SMALL_KIND = "2048-3x3/1"
"""As KIND, for the 3x3 board."""
LARGE_KIND = "2048-5x5/1"
"""Its sum is the logit of losing or crowding the 5x5 board soon."""
LARGE_TOP = 15
SHIPPED = {
    size: Path(__file__).with_name(name)
    for size, name in ((3, "3x3.npz"), (4, "weights.npz"), (5, "5x5.npz"))
}

STAGE_SUM = 512
STAGES = (2 << TOP) // STAGE_SUM + 1
_SUMS = STAGE_SUM * np.arange(STAGES + 1)
STAGE_POINTS = np.diff(sum((k - 1) * (_SUMS & 1 << k) for k in range(2, 16)) - 0.18 * _SUMS)
"""What each stage scores. A tile 2^k has scored (k − 1)·2^k, less the 4s that were given."""

_SIZES = {KIND: 4, RISK_KIND: 4, SMALL_KIND: 3, LARGE_KIND: 5}
_FINEST_UNITS = {3: 2.0, 4: 16.0}
_FINEST_RISK_UNIT = 1 / 1024
_FIRST_LOGIT = -2.0  # of a board whose entries are all 0
_MAX_SHAPES = 32
_MAX_SIZE = 32 * (TOP + 1) ** 6
_CHUNK = 1 << 18

_loading = threading.Lock()


@dataclass(frozen=True, slots=True)
class Network:
    """`table` counts in steps of `unit`."""

    patterns: Patterns
    table: NDArray[np.int16]
    unit: float
    size: int = 4
    points: Doubles | None = None
    """Only in a network of risk: the points that a game has to come if it gets through a stage."""

    def points_after(self, board: np.uint64) -> float:
        """What a game has to come if it gets through this board's stage."""
        assert self.points is not None
        return float(self.points[stage_of(board)])

    def survival(self) -> Doubles:
        """The chance of getting through each stage at 1-ply, from which `points` was made."""
        assert self.points is not None
        return np.append(1.0, (self.points - STAGE_POINTS)[:-1] / self.points[1:])


def stage_of(board: np.uint64) -> int:
    return min(tile_sum(board) // STAGE_SUM, STAGES - 1)


@inlined
def risk_of(total: float | np.float32) -> float:
    return 1 / (1 + math.exp(-total - _FIRST_LOGIT))


def encode(shapes: Shapes, weights: Floats, size: int = 4) -> Arrays:
    return _encode(exact_patterns(shapes), weights, _FINEST_UNITS[size])


def encode_risk(patterns: Patterns, weights: Floats, points: Doubles) -> Arrays:
    return _encode(patterns, weights, _FINEST_RISK_UNIT) | _ranges(patterns) | {"points": points}


def encode_large(patterns: Patterns, weights: Floats) -> Arrays:
    return _encode(patterns, weights, _FINEST_RISK_UNIT) | _ranges(patterns)


def _ranges(patterns: Patterns) -> Arrays:
    return {"ranges": np.array([(each.least, each.most) for each in patterns], np.uint8)}


def _encode(patterns: Patterns, weights: Floats, finest_unit: float) -> Arrays:
    """Round the weights, and keep a bitmap plus the non-zero ones, arranged to compress well."""
    peaks = [max(part.max(), -part.min()) for part in _split(patterns, weights)]
    totals = np.bincount([_container(patterns, each) for each in patterns], peaks)
    unit = max(finest_unit, totals.max() / (np.iinfo(np.int16).max - len(patterns)))
    steps = np.rint(weights / np.float32(unit)).astype(np.int16)
    present = steps != 0
    zigzag = (steps[present] << 1 ^ steps[present] >> 15).view(np.uint16)
    masks = [sum(1 << cell for cell in each.cells) for each in patterns]
    return {
        "shapes": np.array(masks, np.uint16 if max(masks) < 1 << CELLS else np.uint32),
        "unit": np.array(unit, np.float64),
        "present": np.packbits(present),
        "low": zigzag.astype(np.uint8),
        "high": (zigzag >> 8).astype(np.uint8),
    }


def load_network(path: Path | None = None) -> Network:
    """The one in `path`, or the shipped one for 4x4. Raises InputError."""
    path = path or SHIPPED[4]
    with _loading:
        return _load_shipped(path) if path in SHIPPED.values() else _load_other(path)


@functools.cache
def _load_shipped(path: Path) -> Network:
    return _load(path)


@cached_by_file(4)
def _load_other(path: Path) -> Network:
    return _load(path)


def _load(path: Path) -> Network:
    file = load_weights(path)
    if file.kind not in _SIZES:
        raise InputError(
            "%(path)s holds %(kind)s, not a network for 2048", path=path, kind=quoted(file.kind)
        )
    patterns, table, unit = decode(file, path)
    points = file.arrays["points"] if file.kind == RISK_KIND else None
    return Network(*_fold(patterns, table), unit, _SIZES[file.kind], points)


def decode(file: WeightFile, path: Path) -> tuple[list[Pattern], NDArray[np.int16], float]:
    """The patterns, their entries in steps, and the size of a step. Raises InputError."""
    arrays = file.arrays
    try:
        patterns, unit = _read_patterns(file), float(arrays["unit"].item())
        if not 0 < unit < 1e9 or table_size(patterns) > _MAX_SIZE:
            raise ValueError("size")
        if file.kind == RISK_KIND and not _are_points(arrays["points"]):
            raise ValueError("points")
        table = _unpack(table_size(patterns), arrays["present"], arrays["low"], arrays["high"])
    except (KeyError, TypeError, ValueError):
        raise InputError("%(path)s holds a damaged n-tuple network", path=path) from None
    return patterns, table, unit


def _read_patterns(file: WeightFile) -> list[Pattern]:
    masks = file.arrays["shapes"]
    if not 0 < masks.size <= _MAX_SHAPES:
        raise ValueError("shapes")
    is_exact = file.kind in (KIND, SMALL_KIND)
    ranges = np.array([(0, TOP)] * masks.size) if is_exact else file.arrays["ranges"]
    room, top = (25, LARGE_TOP) if file.kind == LARGE_KIND else (CELLS, TOP)
    if ranges.shape != (masks.size, 2) or ranges.dtype.kind not in "iu":
        raise ValueError("ranges")
    patterns = [
        Pattern(tuple(cell for cell in range(room) if mask >> cell & 1), least, most)
        for mask, (least, most) in zip(masks.tolist(), ranges.tolist(), strict=True)
    ]
    if not all(0 < len(cells) <= CELLS and 0 <= low < high <= top for cells, low, high in patterns):
        raise ValueError("patterns")
    return patterns


def _are_points(points: NDArray[Any]) -> bool:
    is_in_shape = points.shape == (STAGES,) and points.dtype == np.float64
    return is_in_shape and bool(((points > 0) & (points < 1e9)).all())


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


def _fold(patterns: Patterns, table: NDArray[np.int16]) -> tuple[Patterns, NDArray[np.int16]]:
    """Add each trailing tuple that lies inside a larger one to that one's table.

    The small tuples help learning to generalise. Folded, they cost play nothing.
    """
    parts = _split(patterns, table)
    kept = len(patterns)
    while (container := _container(patterns, patterns[kept - 1])) < kept - 1:
        kept -= 1
        small = patterns[kept]
        axes = [small.base if cell in small.cells else 1 for cell in patterns[container].cells]
        grid = parts[container].reshape([small.base] * len(axes))
        grid += parts[kept].reshape(axes)
    return patterns[:kept], table[: table_size(patterns[:kept])]


def _container(patterns: Patterns, small: Pattern) -> int:
    return next(
        number
        for number, (cells, least, most) in enumerate(patterns)
        if set(small.cells) <= set(cells) and (least, most) == (small.least, small.most)
    )


def _split(patterns: Patterns, table: NDArray[Any]) -> list[NDArray[Any]]:
    bounds = [table_size(patterns[:number]) for number in range(len(patterns) + 1)]
    return [table[start:end] for start, end in itertools.pairwise(bounds)]
