"""Networks as arrays and files, and the scratch space that their kernels need."""

import functools
import math
from pathlib import Path

import numpy as np

from agents.backgammon.kernels.inputs import INPUTS, MAX_ACTIVE
from agents.backgammon.kernels.jit import Floats
from agents.backgammon.kernels.network import BATCH, BLOCK, OUTCOMES, Activations, Layers
from agents.backgammon.kernels.plays import Choices
from agents.backgammon.kernels.primitives import LANES
from agents.core.weights import load_weights
from games.backgammon.kernels import BAR, MAX_PLAYS, empty_plays
from games.core import InputError

KIND = "backgammon-network/1"
SHIPPED = Path(__file__).with_name("weights.npz")

_CACHE_LINE = 64
_MAX_WIDTH = 4096
_MAX_WEIGHT = 1000


def empty_layers(width: int) -> Layers:
    return Layers(*map(_aligned_zeros, _shapes(width)))


def random_layers(width: int, random: np.random.Generator) -> Layers:
    layers = empty_layers(width)
    layers.first[:] = random.normal(0, 0.08, layers.first.shape)
    layers.second[:, :-1] = random.normal(0, math.sqrt(1 / width), (2, width, LANES))
    layers.second[:, -1] = 0.1
    layers.last[:, :-1, :OUTCOMES] = random.normal(0, 0.1, (2, LANES, OUTCOMES))
    return layers


def read_layers(arrays: dict[str, Floats], prefix: str = "") -> Layers:
    """Copy layers out of a weight file. The kernels check no bounds, so this checks every shape."""
    found = [arrays.get(prefix + name, np.zeros(0, np.float32)) for name in Layers._fields]
    width = found[0].shape[-1] if found[0].ndim else 0
    if width not in range(BLOCK, _MAX_WIDTH + 1, BLOCK) or any(
        array.shape != shape or array.dtype.kind != "f"
        for array, shape in zip(found, _shapes(width), strict=True)
    ):
        raise InputError("the weight file's layers are not those of a backgammon network")
    layers = empty_layers(width)
    for layer, array in zip(layers, found, strict=True):
        layer[:] = array
    return layers


def load_layers(path: Path | None = None) -> Layers:
    """The shipped network, or the one in this file. Everyone in a process shares one copy."""
    path = path or SHIPPED
    try:
        changed = path.stat().st_mtime_ns
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    return _load(path.resolve(), changed)


def new_activations(layers: Layers) -> Activations:
    sizes = (MAX_ACTIVE, layers.first.shape[-1], LANES, LANES)
    nets, counts = np.zeros((2, BATCH), np.int64)
    rows = np.zeros((BATCH, MAX_ACTIVE), np.int64)
    return Activations(nets, counts, rows, *(_aligned_zeros((BATCH, size)) for size in sizes))


def new_choices() -> Choices:
    results = np.empty((MAX_PLAYS, 2, BAR + 1), np.int8)
    return Choices(empty_plays(), results, np.empty((MAX_PLAYS, OUTCOMES), np.float32))


@functools.lru_cache(maxsize=8)
def _load(path: Path, _changed: int) -> Layers:
    layers = read_layers(load_weights(path, KIND).arrays)
    if not all((np.abs(layer) < _MAX_WEIGHT).all() for layer in layers):
        raise InputError(f"{path} holds weights that are not numbers below {_MAX_WEIGHT}")
    return layers


def _shapes(width: int) -> list[tuple[int, ...]]:
    return [(2, INPUTS, width), (2, width + 1, LANES), (2, LANES + 1, LANES)]


def _aligned_zeros(shape: tuple[int, ...]) -> Floats:
    """A vector load that straddles two cache lines takes twice as long."""
    size = math.prod(shape)
    spare = np.zeros(size + _CACHE_LINE, np.float32)
    skip = -spare.ctypes.data % _CACHE_LINE // spare.itemsize
    return spare[skip : skip + size].reshape(shape)
