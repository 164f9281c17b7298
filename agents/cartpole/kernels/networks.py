"""Anderson's actor and critic: two networks whose outputs also see the inputs directly."""

from typing import NamedTuple

from agents.cartpole.kernels.trial import Doubles, Trial, judge, kernel, sigmoid, uniform
from games.cartpole import Cart, advance, has_failed

RANGES = (2.4, 1.5, 0.2094, 2.01)
"""Each variable is scaled from ± its range to between 0 and 1. Trials start anywhere within."""
BIAS = 0.5
INPUTS = 5
_ANGLE = 2

Inputs = tuple[float, float, float, float, float]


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
def _anywhere(trial: Trial) -> Cart:
    return Cart(
        RANGES[0] * (2 * uniform(trial) - 1),
        RANGES[1] * (2 * uniform(trial) - 1),
        RANGES[2] * (2 * uniform(trial) - 1),
        RANGES[3] * (2 * uniform(trial) - 1),
    )


@kernel
def network_trial(actor: Network, critic: Network, rates: Rates, trial: Trial) -> int:
    """From a random state to a failure or the goal. Returns the steps taken."""
    cart = _anywhere(trial)
    for number in range(trial.goal):
        step, inputs = trial.steps[number % len(trial.steps)], inputs_of(cart)
        step.chance = sigmoid(output(actor, inputs))
        step.right = uniform(trial) < step.chance
        cart = advance(cart, step.right, trial.friction)
        step.failed = has_failed(cart)
        step.next_value = output(critic, inputs_of(cart))
        step.value = output(critic, inputs)
        signal, surprise = judge(step, rates.discount), step.right - step.chance
        step.actor_weight, step.actor_share = actor.direct[_ANGLE], surprise * inputs[_ANGLE]
        step.critic_weight, step.critic_share = critic.direct[_ANGLE], inputs[_ANGLE]
        _adjust(critic, inputs, rates.critic * signal, rates.critic_hidden * signal)
        signal *= surprise
        _adjust(actor, inputs, rates.actor * signal, rates.actor_hidden * signal)
        if step.failed:
            return number + 1
    return trial.goal
