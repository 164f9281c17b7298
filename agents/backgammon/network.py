"""Networks as arrays and files, and the scratch space that their kernels need."""

import math
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from agents.backgammon.kernels import Floats
from agents.backgammon.kernels.inputs import INPUTS, MAX_ACTIVE
from agents.backgammon.kernels.network import BATCH, BLOCK, OUTCOMES, Activations, Layers
from agents.backgammon.kernels.plays import ROLLS, Choices
from agents.backgammon.kernels.primitives import LANES
from agents.backgammon.kernels.pruning import PRUNER_SHAPE, Pruner
from agents.backgammon.kernels.structure import ALL_INPUTS, STRUCTURE_INPUTS
from agents.core.weights import cached_by_file, load_weights
from games.backgammon.kernels import BAR, MAX_PLAYS, empty_plays
from games.core import InputError
from games.core.errors import quoted
from games.core.phrases import Phrase

KIND = "backgammon-network/1"
REFINED_KIND = "backgammon-network/2"
SHIPPED = Path(__file__).with_name("weights.npz")

_CACHE_LINE = 64
_MAX_WIDTH = 4096
MAX_WEIGHT = 1000
_MAX_LISTED = 2 * (MAX_ACTIVE + STRUCTURE_INPUTS)  # those of two boards
_WRONG_LAYERS = Phrase("the weight file's layers are not those of a backgammon network")


class RefinedLayers(Layers):
    """Layers that also see the structure inputs, and that come with a pruning network."""

    pruner: Floats


def empty_layers(width: int, inputs: int = INPUTS) -> Layers:
    return Layers(*map(aligned_zeros, _shapes(width, inputs)))


def empty_refined_layers(width: int) -> RefinedLayers:
    layers = RefinedLayers(*empty_layers(width, ALL_INPUTS))
    layers.pruner = aligned_zeros(PRUNER_SHAPE)
    return layers


def named_arrays(layers: Layers) -> dict[str, Floats]:
    """The arrays themselves, by their names in a weight file."""
    pruner = {"pruner": layers.pruner} if isinstance(layers, RefinedLayers) else {}
    return layers._asdict() | pruner


def random_layers(width: int, random: np.random.Generator) -> Layers:
    layers = empty_layers(width)
    layers.first[:] = random.normal(0, 0.08, layers.first.shape)
    layers.second[:, :-1] = random.normal(0, math.sqrt(1 / width), (2, width, LANES))
    layers.second[:, -1] = 0.1
    layers.last[:, :-1, :OUTCOMES] = random.normal(0, 0.1, (2, LANES, OUTCOMES))
    return layers


def read_layers(arrays: dict[str, Floats], prefix: str = "") -> Layers:
    """Copy layers out of a weight file. The kernels check no bounds, so this checks every shape."""
    first = arrays.get(prefix + "first", np.zeros(0))
    width = first.shape[-1] if first.ndim else 0
    if width not in range(BLOCK, _MAX_WIDTH + 1, BLOCK):
        raise InputError(_WRONG_LAYERS)
    layers = empty_refined_layers(width) if prefix + "pruner" in arrays else empty_layers(width)
    for name, layer in named_arrays(layers).items():
        array = arrays.get(prefix + name)
        if array is None or array.shape != layer.shape or array.dtype.kind != "f":
            raise InputError(_WRONG_LAYERS)
        layer[:] = array
    return layers


def load_layers(path: Path | None = None) -> Layers:
    """The shipped network, or the one in this file. Everyone in a process shares one copy."""
    return _load(path or SHIPPED)


def check_numbers(path: Path, arrays: Iterable[Floats]) -> None:
    if not all((np.abs(array) < MAX_WEIGHT).all() for array in arrays):
        raise InputError(
            "%(path)s holds weights that are not numbers below %(most)s", path=path, most=MAX_WEIGHT
        )


def new_activations(layers: Layers) -> Activations:
    def by_board(size: int) -> Floats:
        return aligned_zeros((BATCH, size))

    return Activations(
        nets=np.zeros(BATCH, np.int64),
        follows=np.zeros(BATCH, np.float32),
        inputs=by_board(LANES * math.ceil(ALL_INPUTS / LANES)),
        counts=np.zeros(BATCH, np.int64),
        rows=np.zeros((BATCH, _MAX_LISTED), np.int64),
        values=by_board(_MAX_LISTED),
        first=by_board(layers.first.shape[-1]),
        second=by_board(LANES),
        last=by_board(LANES),
    )


def new_choices() -> Choices:
    results = np.empty((MAX_PLAYS, 2, BAR + 1), np.int8)
    return Choices(empty_plays(), results, np.empty((MAX_PLAYS, OUTCOMES), np.float32))


def new_pruner(weights: Floats) -> Pruner:
    rows, ends = np.zeros(MAX_ACTIVE, np.int64), np.zeros(len(ROLLS), np.int64)
    values, context, scores = (aligned_zeros((size,)) for size in (MAX_ACTIVE, BLOCK, MAX_PLAYS))
    return Pruner(weights, rows, values, context, scores, ends)


@cached_by_file(8)
def _load(path: Path) -> Layers:
    weights = load_weights(path)
    if weights.kind not in (KIND, REFINED_KIND):
        raise InputError(
            "%(path)s holds %(kind)s, not %(wanted)s or %(refined_kind)s",
            path=path,
            kind=quoted(weights.kind),
            wanted=repr(KIND),
            refined_kind=repr(REFINED_KIND),
        )
    layers = read_layers(weights.arrays)
    check_numbers(path, named_arrays(layers).values())
    return layers


def _shapes(width: int, inputs: int) -> list[tuple[int, ...]]:
    return [(2, inputs, width), (2, width + 1, LANES), (2, LANES + 1, LANES)]


def aligned_zeros(shape: tuple[int, ...]) -> Floats:
    """A vector load that straddles two cache lines takes twice as long."""
    size = math.prod(shape)
    spare = np.zeros(size + _CACHE_LINE, np.float32)
    skip = -spare.ctypes.data % _CACHE_LINE // spare.itemsize
    return spare[skip : skip + size].reshape(shape)
