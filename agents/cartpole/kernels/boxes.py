"""Learners that see only which of 162 boxes the cart is in."""

import math
from typing import Any, NamedTuple

from agents.cartpole.kernels.trial import Doubles, Trial, judge, kernel, sigmoid, uniform
from games.cartpole import Cart, advance, has_failed

BOXES = 162
POSITION_EDGES = (-0.8, 0.8)
VELOCITY_EDGES = (-0.5, 0.5)
ANGLE_EDGES = tuple(math.radians(degrees) for degrees in (-6, -1, 0, 1, 6))
SPIN_EDGES = (-math.radians(50), math.radians(50))

# A trace that decayed without end would reach the denormal numbers, which are very slow.
_FAINTEST_TRACE = 1e-100


class Elements(NamedTuple):
    """For each box: the actor's weight (ASE), the critic's prediction (ACE), and their traces."""

    actor: Doubles
    critic: Doubles
    actor_trace: Doubles
    critic_trace: Doubles


class Rates(NamedTuple):
    """With `noise`, the push is the sign of the weight plus Gaussian noise of that spread."""

    actor: float
    critic: float
    discount: float
    actor_decay: float
    critic_decay: float
    noise: float


@kernel
def _bin(value: float, edges: tuple[float, ...]) -> int:
    passed = 0
    for edge in edges:
        passed += value >= edge
    return passed


@kernel
def box_of(cart: Cart) -> int:
    track = _bin(cart.position, POSITION_EDGES) + 3 * _bin(cart.velocity, VELOCITY_EDGES)
    return track + 9 * _bin(cart.angle, ANGLE_EDGES) + 54 * _bin(cart.spin, SPIN_EDGES)


@kernel
def _chance_of_right(weight: float, noise: float) -> float:
    return math.erfc(-weight / noise / math.sqrt(2)) / 2 if noise else sigmoid(weight)


@kernel
def _reinforce(weights: Doubles, traces: Doubles, change: float, decay: float) -> None:
    for box in range(BOXES):
        weights[box] += change * traces[box]
        traces[box] = traces[box] * decay if abs(traces[box]) > _FAINTEST_TRACE else 0.0


@kernel
def _mark(elements: Elements, rates: Rates, step: Any) -> None:
    """Make the box, and the push that was chosen in it, eligible for what follows."""
    box, size = step.box, 1.0 if rates.noise else 0.5
    elements.actor_trace[box] += (1 - rates.actor_decay) * (size if step.right else -size)
    elements.critic_trace[box] += 1 - rates.critic_decay
    step.actor_weight, step.actor_share = elements.actor[box], elements.actor_trace[box]
    step.critic_weight, step.critic_share = elements.critic[box], elements.critic_trace[box]


@kernel
def search_trial(elements: Elements, rates: Rates, trial: Trial) -> int:
    """ASE and ACE, from rest to a failure or the goal. Returns the steps taken."""
    cart = Cart(0.0, 0.0, 0.0, 0.0)
    for number in range(trial.goal):
        step = trial.steps[number % len(trial.steps)]
        step.box = box_of(cart)
        step.chance = _chance_of_right(elements.actor[step.box], rates.noise)
        step.right = uniform(trial) < step.chance
        _mark(elements, rates, step)
        cart = advance(cart, step.right, trial.friction)
        step.next_box, step.failed = box_of(cart), has_failed(cart)
        step.value, step.next_value = elements.critic[step.box], elements.critic[step.next_box]
        signal, kept = judge(step, rates.discount), not step.failed
        actor_decay, critic_decay = kept * rates.actor_decay, kept * rates.critic_decay
        _reinforce(elements.actor, elements.actor_trace, rates.actor * signal, actor_decay)
        _reinforce(elements.critic, elements.critic_trace, rates.critic * signal, critic_decay)
        if step.failed:
            return number + 1
    return trial.goal


@kernel
def tally_trial(actor: Doubles, entries: Doubles, times: Doubles, trial: Trial) -> int:
    """BOXES, whose pushes are fixed for a trial. Counts each box's entries and sums their times."""
    cart, before = Cart(0.0, 0.0, 0.0, 0.0), -1
    for number in range(trial.goal):
        step = trial.steps[number % len(trial.steps)]
        step.box = box_of(cart)
        step.right = actor[step.box] > 0
        if step.box != before:
            entries[step.box] += 1
            times[step.box] += number
        cart, before = advance(cart, step.right, trial.friction), step.box
        step.next_box, step.failed = box_of(cart), has_failed(cart)
        if step.failed:
            return number + 1
    return trial.goal
