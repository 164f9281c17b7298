"""Anderson's actor and critic (1986): two small networks balance the pole, without boxes.

Each has one hidden layer, and its output also sees the inputs directly. The actor gives the chance
of a push to the right, and the critic predicts the reward: −1 when the pole falls. After each push:

    error = γ·prediction(new state) − prediction(old state)    after a fall, −1 replaces the first

The critic moves its output by the error. The actor moves towards the push that it made if the
error is positive, and away from it if not. `anderson_trial` is that loop.
"""

from typing import NamedTuple

import numpy as np

from agents.cartpole.trials import (
    Balancer,
    Doubles,
    PoleRecipe,
    Trial,
    kernel,
    sigmoid,
    td_error,
    uniform,
)
from agents.core.learner import Arrays
from games.cartpole import Cart, advance, has_failed

KIND = "pole-networks/1"
LAYERS = ("direct", "hidden", "outgoing")

_FIRST_WEIGHT = 0.1

RANGES = (2.4, 1.5, 0.2094, 2.01)
"""Each variable is scaled from ± its range to between 0 and 1. Trials start anywhere within."""
BIAS = 0.5
INPUTS = 5
_ANGLE = 2

Inputs = tuple[float, float, float, float, float]


class Recipe(PoleRecipe, frozen=True, kw_only=True):
    trials: int = 15_000
    hidden_units: int = 5
    actor_rate: float = 1.0
    actor_hidden_rate: float = 0.2
    critic_rate: float = 0.2
    critic_hidden_rate: float = 0.05
    discount: float = 0.9


PRESETS = {"default": Recipe(), "lab": Recipe(), "linear": Recipe(hidden_units=0)}


class Network(NamedTuple):
    """`units` is scratch space for the hidden units' outputs."""

    direct: Doubles
    hidden: Doubles
    outgoing: Doubles
    units: Doubles


class Rates(NamedTuple):
    actor: float
    actor_hidden: float
    critic: float
    critic_hidden: float
    discount: float


@kernel
def inputs_of(cart: Cart) -> Inputs:
    return (
        (cart.position / RANGES[0] + 1) / 2,
        (cart.velocity / RANGES[1] + 1) / 2,
        (cart.angle / RANGES[2] + 1) / 2,
        (cart.spin / RANGES[3] + 1) / 2,
        BIAS,
    )


@kernel
def _weighted(weights: Doubles, inputs: Inputs) -> float:
    total = 0.0
    for index in range(INPUTS):
        total += weights[index] * inputs[index]
    return total


@kernel
def output(network: Network, inputs: Inputs) -> float:
    total = _weighted(network.direct, inputs)
    for unit in range(len(network.units)):
        network.units[unit] = sigmoid(_weighted(network.hidden[unit], inputs))
        total += network.outgoing[unit] * network.units[unit]
    return total


@kernel
def _adjust(network: Network, inputs: Inputs, change: float, hidden_change: float) -> None:
    """For the inputs that `output` saw last."""
    for unit in range(len(network.units)):
        level = network.units[unit]
        # Unlike backpropagation, a hidden unit gets only the sign of its outgoing weight.
        share = level * (1 - level) * (1 if network.outgoing[unit] >= 0 else -1)
        for index in range(INPUTS):
            network.hidden[unit, index] += hidden_change * share * inputs[index]
        network.outgoing[unit] += change * level
    for index in range(INPUTS):
        network.direct[index] += change * inputs[index]


@kernel
def _random_cart(trial: Trial) -> Cart:
    return Cart(
        RANGES[0] * (2 * uniform(trial) - 1),
        RANGES[1] * (2 * uniform(trial) - 1),
        RANGES[2] * (2 * uniform(trial) - 1),
        RANGES[3] * (2 * uniform(trial) - 1),
    )


@kernel
def anderson_trial(actor: Network, critic: Network, rates: Rates, trial: Trial) -> int:
    """From a random state to a failure or the goal. Returns the steps taken."""
    cart = _random_cart(trial)
    for number in range(trial.goal):
        step, inputs = trial.steps[number % len(trial.steps)], inputs_of(cart)
        step.chance = sigmoid(output(actor, inputs))
        step.right = uniform(trial) < step.chance
        cart = advance(cart, step.right, trial.friction)
        step.failed = has_failed(cart)
        step.next_value = output(critic, inputs_of(cart))
        step.value = output(critic, inputs)
        signal, surprise = td_error(step, rates.discount), step.right - step.chance
        step.actor_weight, step.actor_share = actor.direct[_ANGLE], surprise * inputs[_ANGLE]
        step.critic_weight, step.critic_share = critic.direct[_ANGLE], inputs[_ANGLE]
        _adjust(critic, inputs, rates.critic * signal, rates.critic_hidden * signal)
        signal *= surprise
        _adjust(actor, inputs, rates.actor * signal, rates.actor_hidden * signal)
        if step.failed:
            return number + 1
    return trial.goal


def layer_shapes(units: int) -> dict[str, tuple[int, ...]]:
    return dict(zip(LAYERS, [(INPUTS,), (units, INPUTS), (units,)], strict=True))


class AndersonLearner(Balancer[Recipe]):
    kind = KIND
    checkpoint_kind = "pole-networks-checkpoint/1"
    reports = 150

    def __init__(self, recipe: Recipe, seed: int) -> None:
        super().__init__(recipe, seed)
        random = np.random.default_rng([seed, 1])
        self.actor, self.critic = (_new_network(recipe.hidden_units, random) for _ in range(2))
        actor_rates = recipe.actor_rate, recipe.actor_hidden_rate
        critic_rates = recipe.critic_rate, recipe.critic_hidden_rate, recipe.discount
        self._rates = Rates(*map(float, actor_rates + critic_rates))

    def _balance(self, trial: Trial) -> int:
        return anderson_trial(self.actor, self.critic, self._rates, trial)

    def _learned(self) -> Arrays:
        return {
            f"{role}_{layer}": getattr(network, layer)
            for role, network in (("actor", self.actor), ("critic", self.critic))
            for layer in LAYERS
        }


def _new_network(units: int, random: np.random.Generator) -> Network:
    layers = {
        layer: random.uniform(-_FIRST_WEIGHT, _FIRST_WEIGHT, shape)
        for layer, shape in layer_shapes(units).items()
    }
    return Network(**layers, units=np.zeros(units))
