"""ASE + ACE (Barto, Sutton and Anderson, 1983): an actor and a critic balance the pole.

Both see only which of 162 boxes the cart is in, and the only reward is −1 when the pole falls.
The actor (associative search element) has a weight for each box: the higher, the likelier a push
to the right. The critic (adaptive critic element) predicts the reward to come. After each push:

    error   = γ·prediction(new box) − prediction(old box)     after a fall, −1 replaces the first
    weights += α·error·actor's trace         a trace fades by δ, and marks boxes with their pushes
    predictions += β·error·critic's trace    this one fades by λ, and marks boxes

`ase_ace_trial` is that loop. The methods `alone` and `boxes` are its two baselines.
"""

import math
from typing import Any, Literal, NamedTuple

import numpy as np

from agents.cartpole.boxes import BOXES, BoxesLearner, BoxLearner, box_of
from agents.cartpole.trials import Doubles, PoleRecipe, Trial, kernel, sigmoid, td_error, uniform
from games.cartpole import Cart, advance, has_failed

# A trace that decayed without end would reach the denormal numbers, which are very slow.
_FAINTEST_TRACE = 1e-100


class Recipe(PoleRecipe, frozen=True, kw_only=True):
    method: Literal["critic", "alone", "boxes"] = "critic"
    trials: int = 100
    actor_rate: float = 1000.0  # alpha
    critic_rate: float = 0.5  # beta
    discount: float = 0.95  # gamma
    actor_decay: float = 0.9  # delta
    critic_decay: float = 0.8  # lambda
    noise: float = 0.0  # above 0, pushes follow the weight's sign under Gaussian noise


PRESETS = {
    "default": Recipe(),
    "lab": Recipe(trials=200),
    "paper": Recipe(noise=0.01, friction=True),
    "alone": Recipe(method="alone"),
    "boxes": Recipe(method="boxes"),
}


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
def _chance_of_right(weight: float, noise: float) -> float:
    return math.erfc(-weight / noise / math.sqrt(2)) / 2 if noise else sigmoid(weight)


@kernel
def _reinforce(weights: Doubles, traces: Doubles, change: float, decay: float) -> None:
    for box in range(BOXES):
        weights[box] += change * traces[box]
        traces[box] = traces[box] * decay if abs(traces[box]) > _FAINTEST_TRACE else 0.0


@kernel
def _make_eligible(elements: Elements, rates: Rates, step: Any) -> None:
    """Make the box, and the push that was chosen in it, eligible for what follows."""
    box, size = step.box, 1.0 if rates.noise else 0.5
    elements.actor_trace[box] += (1 - rates.actor_decay) * (size if step.right else -size)
    elements.critic_trace[box] += 1 - rates.critic_decay
    step.actor_weight, step.actor_share = elements.actor[box], elements.actor_trace[box]
    step.critic_weight, step.critic_share = elements.critic[box], elements.critic_trace[box]


@kernel
def ase_ace_trial(elements: Elements, rates: Rates, trial: Trial) -> int:
    """ASE and ACE, from rest to a failure or the goal. Returns the steps taken."""
    cart = Cart(0.0, 0.0, 0.0, 0.0)
    for number in range(trial.goal):
        step = trial.steps[number % len(trial.steps)]
        step.box = box_of(cart)
        step.chance = _chance_of_right(elements.actor[step.box], rates.noise)
        step.right = uniform(trial) < step.chance
        _make_eligible(elements, rates, step)
        cart = advance(cart, step.right, trial.friction)
        step.next_box, step.failed = box_of(cart), has_failed(cart)
        step.value, step.next_value = elements.critic[step.box], elements.critic[step.next_box]
        signal, kept = td_error(step, rates.discount), not step.failed
        actor_decay, critic_decay = kept * rates.actor_decay, kept * rates.critic_decay
        _reinforce(elements.actor, elements.actor_trace, rates.actor * signal, actor_decay)
        _reinforce(elements.critic, elements.critic_trace, rates.critic * signal, critic_decay)
        if step.failed:
            return number + 1
    return trial.goal


class AseAceLearner(BoxLearner[Recipe]):
    """For `alone` the critic never learns: it predicts 0, so the actor gets the bare reward."""

    def _balance(self, trial: Trial) -> int:
        recipe = self.recipe
        critic_rate = recipe.critic_rate if recipe.method == "critic" else 0
        rates = (recipe.actor_rate, critic_rate, recipe.discount)
        rest = (recipe.actor_decay, recipe.critic_decay, recipe.noise)
        elements = Elements(self.actor, self.critic, *np.zeros((2, BOXES)))
        return ase_ace_trial(elements, Rates(*map(float, rates + rest)), trial)


def learner_for(recipe: Recipe, seed: int) -> AseAceLearner | BoxesLearner[Recipe]:
    return BoxesLearner(recipe, seed) if recipe.method == "boxes" else AseAceLearner(recipe, seed)
