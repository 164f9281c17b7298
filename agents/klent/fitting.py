"""The network while it learns. This is the only module that uses JAX, on a GPU if there is one.

On a processor, `kernels` takes over the trunk of a residual network, which is most of the work.
"""

import functools
import os
from typing import Any, NamedTuple, cast

import jax
import jax.numpy as jnp
import numpy as np
import optax

from agents.klent.architecture import (
    Array,
    Design,
    Layers,
    Outputs,
    Parameters,
    forward,
    of_moves,
    residual_heads,
)
from agents.klent.compilation_cache import use_compilation_cache
from agents.klent.kernels.trunk import Trunk, has_kernels
from agents.klent.policy import Experience, Floats
from agents.klent.simulator import Layout, Observation
from games.core.kernels import cache_folder

# JAX reads these when it first computes. Networks this small gain little from a second thread,
# and a lab run should leave the other cores and the GPU's memory to others.
os.environ.setdefault("PJRT_NPROC", "1")
os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
_config: Any = jax.config
if not _config.jax_compilation_cache_dir and (_folder := cache_folder("agents.klent")):
    use_compilation_cache(_folder / "jax")
_config.update("jax_persistent_cache_min_compile_time_secs", 0)

_STATISTICS_KEPT = 0.9


class Objective(NamedTuple):
    """All that shapes the compiled code, apart from the board."""

    design: Design
    optimiser: str
    masks_illegal: bool
    learns_q: bool
    weight_decay: float = 0.02
    value_weight: float = 1.0
    owners_weight: float = 1.0


class TrainState(NamedTuple):
    parameters: Parameters
    moments: Any


def begin(objective: Objective, parameters: Parameters) -> TrainState:
    return TrainState(
        *jax.device_put((parameters, jax.jit(_optimiser(objective).init)(parameters)))
    )


def to_arrays(state: TrainState) -> list[Array]:
    return list(map(np.asarray, jax.tree.leaves(state)))


def from_arrays(like: TrainState, arrays: list[Array]) -> TrainState:
    state: TrainState = jax.device_put(jax.tree.unflatten(jax.tree.structure(like), arrays))
    return state


def evaluate(
    parameters: Parameters, design: Design, layout: Layout, chunk: int, observation: Observation
) -> tuple[Floats, Floats]:
    """The logits and Q of each listed move. Chunks of one size are compiled only once."""
    count = len(observation.planes)
    rows = np.arange(-(-count // chunk) * chunk).reshape(-1, chunk) % count
    parts = [
        _evaluate(design, layout, parameters, *(array[each] for array in observation[:3]))
        for each in rows
    ]
    logits, q = np.concatenate([np.asarray(part) for part in parts], axis=1)[:, :count]
    return logits, q


@functools.partial(jax.jit, static_argnums=(0, 1))
def _evaluate(
    design: Design,
    layout: Layout,
    parameters: Parameters,
    planes: Array,
    moves: Array,
    legal: Array,
) -> Array:
    outputs = forward(_JaxLayers(parameters), design, layout, planes)
    return jnp.stack(of_moves(jnp, outputs, moves, legal))


def uses_kernels(design: Design) -> bool:
    return has_kernels(design) and jax.default_backend() == "cpu"


def step(
    objective: Objective, layout: Layout, state: TrainState, batch: Experience, rate: float
) -> TrainState:
    if uses_kernels(objective.design):
        trunk = Trunk(objective.design, state.parameters, is_rough=True)
        if len(batch.planes) % trunk.positions_at_once(layout) == 0:
            gradients = gradients_by_kernels(objective, layout, trunk, state.parameters, batch)
            return cast(TrainState, _update(objective, state, gradients, {}, rate))
    return cast(TrainState, step_by_jax(objective, layout, state, batch, rate))


@functools.partial(jax.jit, static_argnums=(0, 1))
def step_by_jax(
    objective: Objective, layout: Layout, state: TrainState, batch: Experience, rate: float
) -> TrainState:
    gradient_of = jax.grad(functools.partial(loss, objective, layout), has_aux=True)
    return cast(TrainState, _update(objective, state, *gradient_of(state.parameters, batch), rate))


def gradients_by_kernels(
    objective: Objective, layout: Layout, trunk: Trunk, parameters: Parameters, batch: Experience
) -> Parameters:
    """Of `loss`. JAX differentiates the heads."""
    heads = {name: each for name, each in parameters.items() if not trunk.has(name)}
    totals = {name: np.zeros(each.shape, np.float32) for name, each in heads.items()}
    share = trunk.positions_at_once(layout) / len(batch.planes)

    def of_output(rows: slice, board: Floats) -> Floats:
        nonlocal totals
        totals, given = _through_heads(
            objective, layout, share, heads, board, batch.rows(rows), totals
        )
        return np.asarray(given)

    return trunk.gradients(layout, batch.planes, of_output) | totals


@functools.partial(jax.jit, static_argnums=(0, 1, 2))
def _through_heads(
    objective: Objective,
    layout: Layout,
    share: float,
    heads: Parameters,
    board: Array,
    batch: Experience,
    totals: Parameters,
) -> tuple[Parameters, Array]:
    def share_of_loss(heads: Parameters, board: Array) -> Array:
        outputs = residual_heads(_JaxLayers(heads), objective.design, layout, batch.planes, board)
        return share * _loss_of(objective, outputs, batch)

    of_heads, of_board = jax.grad(share_of_loss, (0, 1))(heads, board)
    return jax.tree.map(jnp.add, totals, of_heads), of_board


@functools.partial(jax.jit, static_argnums=0)
def _update(
    objective: Objective,
    state: TrainState,
    gradients: Parameters,
    statistics: Parameters,
    rate: float,
) -> TrainState:
    changes, moments = _optimiser(objective).update(gradients, state.moments, state.parameters)
    parameters = {name: old + rate * changes[name] for name, old in state.parameters.items()}
    for name, seen in statistics.items():
        parameters[name] = seen + _STATISTICS_KEPT * (parameters[name] - seen)
    return TrainState(parameters, moments)


def loss(
    objective: Objective, layout: Layout, parameters: Parameters, batch: Experience
) -> tuple[Array, Parameters]:
    """The mean of −Σ π′·log π + (Q − G)², and the batch's statistics for batch norm."""
    layers = _LearningLayers(parameters)
    outputs = forward(layers, objective.design, layout, batch.planes)
    return _loss_of(objective, outputs, batch), layers.seen


def _loss_of(objective: Objective, outputs: Outputs, batch: Experience) -> Array:
    logits, q = of_moves(jnp, outputs, batch.moves, batch.legal)
    normalised_over = logits if objective.masks_illegal else outputs.logits
    cross_entropy = jax.nn.logsumexp(normalised_over, axis=-1) - (batch.policies * logits).sum(
        axis=-1
    )
    if objective.learns_q:
        value = q[jnp.arange(len(q)), batch.chosen]
    else:
        value = jnp.tanh(outputs.value[:, 0])
    total = jnp.mean(cross_entropy + objective.value_weight * (value - batch.returns) ** 2)
    if batch.owners is None:
        return total
    # The cross-entropy of a tanh, which goes on learning where it is sure and wrong.
    errors = jnp.logaddexp(outputs.owners, -outputs.owners) - batch.owners * outputs.owners
    return total + objective.owners_weight * errors.mean()


def _optimiser(objective: Objective) -> Any:
    if objective.optimiser == "adam":
        return optax.adam(1.0)

    def matrices(parameters: Parameters) -> dict[str, Any]:
        whole = optax.contrib.MuonDimensionNumbers()
        return {
            name: whole if name.startswith(("stem", "trunk")) and name.endswith("weights") else None
            for name in parameters
        }

    return optax.contrib.muon(
        1.0,
        weight_decay=objective.weight_decay,
        muon_weight_dimension_numbers=matrices,
        consistent_rms=0.2,
    )


class _JaxLayers(Layers):
    library = jnp

    def convolve(self, inputs: Array, weights: Array) -> Array:
        kernel, order = weights.reshape(3, 3, inputs.shape[-1], -1), ("NHWC", "HWIO", "NHWC")
        return jax.lax.conv_general_dilated(inputs, kernel, (1, 1), "SAME", dimension_numbers=order)


class _LearningLayers(_JaxLayers):
    def __init__(self, parameters: Parameters) -> None:
        super().__init__(parameters)
        self.seen: Parameters = {}

    def statistics(self, name: str, inputs: Array) -> tuple[Array, Array]:
        mean, variance = inputs.mean((0, 1, 2)), inputs.var((0, 1, 2))
        self.seen |= {f"{name}.mean": mean, f"{name}.variance": variance}
        return mean, variance
