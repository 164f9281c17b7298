"""The network while it learns. This is the only module that uses JAX, on a GPU if there is one."""

import functools
import os
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from agents.klent.architecture import Array, Design, Layers, Parameters, forward, of_moves
from agents.klent.compilation_cache import use_compilation_cache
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
_MUON_DECAY = 0.02


class Objective(NamedTuple):
    """All that shapes the compiled code, apart from the board."""

    design: Design
    optimiser: str
    masks_illegal: bool
    learns_q: bool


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


@functools.partial(jax.jit, static_argnums=(0, 1))
def step(
    objective: Objective, layout: Layout, state: TrainState, batch: Experience, rate: float
) -> TrainState:
    gradient_of = jax.grad(functools.partial(loss, objective, layout), has_aux=True)
    gradients, statistics = gradient_of(state.parameters, batch)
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
    logits, q = of_moves(jnp, outputs, batch.moves, batch.legal)
    normalised_over = logits if objective.masks_illegal else outputs.logits
    cross_entropy = jax.nn.logsumexp(normalised_over, axis=-1) - (batch.policies * logits).sum(
        axis=-1
    )
    if objective.learns_q:
        value = q[jnp.arange(len(q)), batch.chosen]
    else:
        value = jnp.tanh(outputs.value[:, 0])
    return jnp.mean(cross_entropy + (value - batch.returns) ** 2), layers.seen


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
        1.0, weight_decay=_MUON_DECAY, muon_weight_dimension_numbers=matrices, consistent_rms=0.2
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
