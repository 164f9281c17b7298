"""The networks, written once for NumPy, which plays, and for JAX, which learns.

A 3×3 convolution is stored as a matrix, with a row for each neighbour and input channel.
"""

from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
import numpy as np

from agents.klent.policy import ILLEGAL
from agents.klent.simulator import Layout

Array = Any
Parameters = dict[str, Array]

_HEAD_CHANNELS = 2
_END_CHANNELS = 16
_SUMMARY_UNITS = 64
_TINY_VARIANCE = 1e-5


class Design(msgspec.Struct, frozen=True):
    """`residual` has no dense layer on the board, so it plays every size. `paper` is KLENT's."""

    trunk: Literal["dense", "residual", "paper"]
    depth: Annotated[int, msgspec.Meta(ge=1, le=20)]  # layers, or blocks of two
    width: Annotated[int, msgspec.Meta(ge=1, le=1024)]
    has_state_value: bool = True  # Q is tanh(value + advantage), so one move teaches about all
    has_owners: bool = False  # a residual network also learns whose each cell is in the end


class Outputs(NamedTuple):
    logits: Array
    advantages: Array
    value: Array  # before tanh
    owners: Array = 0  # by cell, before tanh: 1 for the mover


class Layers:
    """Applies named layers with one library. Subclasses bring `library` and `convolve`."""

    library: Any = np

    def __init__(self, parameters: Parameters) -> None:
        self.parameters = parameters

    def convolve(self, inputs: Array, weights: Array) -> Array:
        raise NotImplementedError

    def parameter(self, name: str, shape: tuple[int, ...], spread: float, mean: float = 0) -> Array:
        """`spread` and `mean` are those of its random initial values."""
        return self.parameters[name]

    def statistics(self, name: str, inputs: Array) -> tuple[Array, Array]:
        shape = inputs.shape[-1:]
        mean = self.parameter(f"{name}.mean", shape, 0)
        return mean, self.parameter(f"{name}.variance", shape, 0, mean=1)

    def linear(self, name: str, inputs: Array, width: int, gain: float = 2, span: int = 1) -> Array:
        count = span**2 * inputs.shape[-1]
        weights = self.parameter(f"{name}.weights", (count, width), (gain / count) ** 0.5)
        if span > 1:
            outputs = self.convolve(inputs, weights)
        else:
            outputs = (inputs.reshape(-1, count) @ weights).reshape(*inputs.shape[:-1], width)
        return outputs + self.parameter(f"{name}.bias", (width,), 0)

    def normalised(self, name: str, inputs: Array) -> Array:
        (mean, variance), shape = self.statistics(name, inputs), inputs.shape[-1:]
        scale = self.parameter(f"{name}.scale", shape, 0, mean=1)
        scaled = (inputs - mean) * (scale / self.library.sqrt(variance + _TINY_VARIANCE))
        return scaled + self.parameter(f"{name}.shift", shape, 0)

    def relu(self, inputs: Array) -> Array:
        return self.library.maximum(inputs, 0)


def forward(layers: Layers, design: Design, layout: Layout, planes: Array) -> Outputs:
    """For all actions, legal or not."""
    board = planes.reshape(-1, layout.rows, layout.columns, layout.planes).astype(np.float32)
    return _TRUNKS[design.trunk](layers, design, layout, board)


def of_moves(library: Any, outputs: Outputs, moves: Array, legal: Array) -> tuple[Array, Array]:
    """The listed moves' logits and Q."""
    rows = library.arange(len(moves))[:, None]
    logits = library.where(legal, outputs.logits[rows, moves], ILLEGAL)
    return logits, library.tanh(outputs.advantages[rows, moves] + outputs.value)


def _dense(layers: Layers, design: Design, layout: Layout, board: Array) -> Outputs:
    units = layers.relu(layers.linear("stem", board.reshape(len(board), -1), design.width))
    for layer in range(1, design.depth):
        units = units + layers.relu(layers.linear(f"trunk.{layer}", units, design.width, gain=1))
    return _dense_heads(layers, design, layout, units, units)


def _dense_heads(
    layers: Layers, design: Design, layout: Layout, for_policy: Array, for_q: Array
) -> Outputs:
    return Outputs(
        layers.linear("policy", for_policy, layout.actions, gain=0),
        layers.linear("q", for_q, layout.actions, gain=0),
        layers.linear("value", for_q, 1, gain=0) if design.has_state_value else 0,
    )


def _residual(layers: Layers, design: Design, layout: Layout, board: Array) -> Outputs:
    return residual_heads(layers, design, layout, board, residual_trunk(layers, design, board))


def residual_trunk(layers: Layers, design: Design, planes: Array) -> Array:
    """On a processor, `kernels` computes this and its gradient."""
    width = design.width
    board = layers.linear("stem", planes, width, span=3)
    for block in range(design.depth):
        name, inputs = f"trunk.{block}", layers.relu(board)
        # Few blocks cannot see across the board, so each is told the whole board's mean.
        context = layers.linear(f"{name}.news", inputs.mean((1, 2), keepdims=True), width, gain=1)
        inner = layers.relu(layers.linear(f"{name}.first", inputs, width, span=3) + context)
        board = board + layers.linear(f"{name}.second", inner, width, gain=0.1, span=3)
    return board


def residual_heads(
    layers: Layers, design: Design, layout: Layout, planes: Array, board: Array
) -> Outputs:
    board, join = layers.relu(board), layers.library.concatenate
    pooled = join([board.mean((1, 2)), board.max((1, 2))], -1)
    summary = layers.relu(layers.linear("trunk.summary", pooled, _SUMMARY_UNITS))
    if layout.targets:
        with_planes = join([board, planes.reshape(*board.shape[:-1], -1).astype(np.float32)], -1)

    def head(name: str) -> Array:
        if layout.targets:
            return _by_both_ends(layers, name, layout, with_planes)
        by_cell = layers.linear(name, board, layout.kinds, gain=0).reshape(len(board), -1)
        if not layout.extras:
            return by_cell
        return join([by_cell, layers.linear(f"{name}.extras", summary, layout.extras, gain=0)], -1)

    value = layers.linear("value", summary, 1, gain=0) if design.has_state_value else 0
    outputs = Outputs(head("policy"), head("q"), value)
    if not design.has_owners:
        return outputs
    return outputs._replace(
        owners=layers.linear("owners", board, 1, gain=0).reshape(len(board), -1)
    )


def _by_both_ends(layers: Layers, name: str, layout: Layout, board: Array) -> Array:
    """Scores a move as the product of what its origin and its target say of themselves."""
    cells = board.reshape(len(board), layout.cells, -1)
    origins = layers.linear(f"{name}.origin", cells, _END_CHANNELS, gain=2)
    pairs = origins @ layers.linear(f"{name}.target", cells, _END_CHANNELS, gain=0).mT
    targets = np.frombuffer(layout.targets, np.uint8).reshape(layout.cells, layout.kinds)
    by_move = pairs[:, np.arange(layout.cells)[:, None], targets]
    return (by_move + layers.parameter(f"{name}.kinds", (layout.kinds,), 0)).reshape(len(board), -1)


def _paper(layers: Layers, design: Design, layout: Layout, board: Array) -> Outputs:
    def activated(name: str, inputs: Array) -> Array:
        return layers.relu(layers.normalised(f"{name}.norm", inputs))

    board = layers.linear("stem", board, design.width, span=3)
    for block in range(design.depth):
        inner = board
        for name in (f"trunk.{block}.first", f"trunk.{block}.second"):
            inner = layers.linear(name, activated(name, inner), design.width, span=3)
        board = board + inner
    board = activated("trunk", board)
    for_policy, for_q = (
        activated(name, layers.linear(name, board, _HEAD_CHANNELS)).reshape(len(board), -1)
        for name in ("policy.squeeze", "q.squeeze")
    )
    return _dense_heads(layers, design, layout, for_policy, for_q)


_TRUNKS: dict[str, Callable[[Layers, Design, Layout, Array], Outputs]] = {
    "dense": _dense,
    "residual": _residual,
    "paper": _paper,
}


class Initialiser(NamedTuple):
    shape: tuple[int, ...]
    spread: float
    mean: float


class _ShapeRecorder(Layers):
    """Runs a network without weights, and notes what it asks for."""

    def parameter(self, name: str, shape: tuple[int, ...], spread: float, mean: float = 0) -> Array:
        self.parameters[name] = Initialiser(shape, spread, mean)
        return np.broadcast_to(np.float32(mean), shape)

    def convolve(self, inputs: Array, weights: Array) -> Array:
        return np.zeros((*inputs.shape[:-1], weights.shape[-1]), np.float32)


def initialisers(design: Design, layout: Layout) -> dict[str, Initialiser]:
    recorder = _ShapeRecorder({})
    forward(recorder, design, layout, np.zeros((1, layout.cells, layout.planes), np.uint8))
    return recorder.parameters


def random_parameters(design: Design, layout: Layout, random: np.random.Generator) -> Parameters:
    return {
        name: random.normal(mean, spread, shape).astype(np.float32)
        for name, (shape, spread, mean) in initialisers(design, layout).items()
    }
