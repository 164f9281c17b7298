"""A trained network in NumPy and Numba, and its file. Playing needs nothing more."""

import functools
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.lib.stride_tricks import as_strided
from threadpoolctl import threadpool_limits

from agents.core.weights import load_weights
from agents.klent.architecture import (
    Array,
    Design,
    Layers,
    Outputs,
    Parameters,
    forward,
    initialisers,
    of_moves,
    residual_heads,
)
from agents.klent.kernels.trunk import Trunk, has_kernels
from agents.klent.policy import Floats
from agents.klent.simulator import Layout, Observation, Simulator, get_simulator
from games.core import InputError, Json
from games.core.shapes import read_value

KIND = "klent-network/1"
MAX_WEIGHT = 1e4
# More positions than this at once no longer fit the processor's cache.
_CHUNK = 16


@dataclass(frozen=True)
class Network:
    game: str
    settings: Json  # of the largest board that it learned on
    design: Design
    parameters: Parameters
    is_rough: bool = False  # as for `Trunk`
    idle_evaluators: dict[Layout, Any] = field(default_factory=dict, init=False, compare=False)

    def for_play(self) -> "Network":
        """In the numbers whose kernels a server compiles at its start."""
        return replace(self, is_rough=True)

    def simulator(self, settings: Json | None = None) -> Simulator:
        """Raises InputError for a board that this network cannot play."""
        own = get_simulator(self.game, self.settings)
        wanted = own if settings is None else get_simulator(self.game, settings)
        if wanted.layout != own.layout and self.design.trunk != "residual":
            side = own.layout.rows
            raise InputError(
                "this network plays %(game)s only on %(side)s×%(side)s",
                game=self.game,
                side=side,
            )
        return wanted

    def evaluate(self, layout: Layout, observation: Observation) -> tuple[Floats, Floats]:
        """The logits and Q of each listed move."""
        _keep_to_one_thread()
        size, parts = len(observation.planes) if self.design.trunk == "dense" else _CHUNK, []
        if self.trunk:
            size = self.trunk.positions_at_once(layout)
        for first in range(0, len(observation.planes), size):
            rows = slice(first, first + size)
            outputs = self._outputs(layout, observation.planes[rows])
            parts.append(of_moves(np, outputs, observation.moves[rows], observation.legal[rows]))
        logits, q = map(np.concatenate, zip(*parts, strict=True))
        return logits, q

    def _outputs(self, layout: Layout, planes: Array) -> Outputs:
        layers = NumpyLayers(self.parameters)
        if not self.trunk:
            return forward(layers, self.design, layout, planes)
        board = self.trunk.forward(layout, planes)
        return residual_heads(layers, self.design, layout, planes, board)

    @functools.cached_property
    def trunk(self) -> Trunk | None:
        if not has_kernels(self.design):
            return None
        return Trunk(self.design, self.parameters, is_rough=self.is_rough)


class _Description(msgspec.Struct):
    game: str
    settings: Json
    design: Design


def load_network(path: Path) -> Network:
    """Raises InputError."""
    weights = load_weights(path, KIND)
    try:
        about = read_value(weights.recipe, _Description)
        layout = get_simulator(about.game, about.settings).layout
    except InputError as error:
        raise InputError(
            "%(path)s does not say soundly what it plays: %(error)s", path=path, error=error
        ) from None
    shapes = {name: each.shape for name, each in initialisers(about.design, layout).items()}
    if shapes != {name: array.shape for name, array in weights.arrays.items()}:
        raise InputError("%(path)s has arrays that do not fit its design", path=path)
    for name, array in weights.arrays.items():
        if not is_sound(name, array):
            raise InputError("%(path)s has unusable numbers in %(name)s", path=path, name=name)
    parameters = {name: array.astype(np.float32) for name, array in weights.arrays.items()}
    if _overflows(about.design, layout, parameters):
        raise InputError("%(path)s has weights so large that its outputs overflow", path=path)
    return Network(about.game, about.settings, about.design, parameters)


def _overflows(design: Design, layout: Layout, parameters: Parameters) -> bool:
    """Each layer can be sound by itself, and their product not."""
    _keep_to_one_thread()
    full_board = np.ones((1, layout.cells, layout.planes), np.uint8)
    with np.errstate(all="ignore"):
        outputs = forward(NumpyLayers(parameters), design, layout, full_board)
    return not all(np.isfinite(each).all() for each in outputs)


@functools.cache
def shipped_network(game: str) -> Network:
    return load_network(Path(__file__).parent / "weights" / f"{game}.npz")


def is_sound(name: str, array: Array) -> bool:
    least = 0 if name.endswith(".variance") else -MAX_WEIGHT
    return bool(array.dtype.kind == "f" and array.min() >= least and array.max() <= MAX_WEIGHT)


class NumpyLayers(Layers):
    def convolve(self, inputs: Array, weights: Array) -> Array:
        count, rows, columns, channels = inputs.shape
        padded = np.zeros((count, rows + 2, columns + 2, channels), np.float32)
        padded[:, 1:-1, 1:-1] = inputs
        board, row, column, channel = padded.strides
        shape, strides = (count, rows, columns, 3, 3 * channels), (board, row, column, row, channel)
        windows = as_strided(padded, shape, strides).reshape(-1, 9 * channels)
        return (windows @ weights).reshape(count, rows, columns, -1)


@functools.cache
def _keep_to_one_thread() -> None:
    """These products are small, and BLAS's idle threads would spin on the other games' cores."""
    threadpool_limits(1, "blas")
