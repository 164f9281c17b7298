"""BOXES (Michie and Chambers, 1968), and its division of the cart's states into 162 boxes.

During a trial, each box always pushes the same way. When the pole falls, each box that was entered
credits its push with how long the pole lived after each entry. Then every box takes the push with
the better record. Pushes that were seldom tried get the benefit of the doubt.
"""

import math
from typing import Any

import numpy as np

from agents.cartpole.trials import Balancer, Doubles, Recipe, Trial, kernel
from agents.core.learner import Arrays
from games.cartpole import Cart, advance, has_failed

KIND = "pole-boxes/1"
MEMORY = 0.99
"""What BOXES keeps of its tallies after each trial."""
OPTIMISM = 20
"""How many imagined uses at the target length BOXES adds to each push's record."""

BOXES = 162
POSITION_EDGES = (-0.8, 0.8)
VELOCITY_EDGES = (-0.5, 0.5)
ANGLE_EDGES = tuple(math.radians(degrees) for degrees in (-6, -1, 0, 1, 6))
SPIN_EDGES = (-math.radians(50), math.radians(50))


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


class BoxLearner(Balancer[Recipe]):
    """Has two numbers for each box: the actor's, which says how to push, and the critic's."""

    kind = KIND
    checkpoint_kind = "pole-boxes-checkpoint/1"
    reports = 300

    def __init__(self, recipe: Recipe, seed: int) -> None:
        super().__init__(recipe, seed)
        self.actor, self.critic = np.zeros(BOXES), np.zeros(BOXES)

    def _learned(self) -> Arrays:
        return {"actor": self.actor, "critic": self.critic}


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


class BoxesLearner(BoxLearner[Recipe]):
    def __init__(self, recipe: Recipe, seed: int) -> None:
        super().__init__(recipe, seed)
        self.lives, self.uses = np.zeros((BOXES, 2)), np.zeros((BOXES, 2))
        self._overall = np.zeros(2)  # the same two sums, for whole trials
        self._choose(np.random.default_rng([seed, 0]))

    @property
    def target(self) -> float:
        return float(self._overall[0] / max(self._overall[1], 1))

    def merits(self) -> np.ndarray:
        """For each box, of pushing left and of pushing right."""
        return (self.lives + OPTIMISM * self.target) / (self.uses + OPTIMISM)

    def _balance(self, trial: Trial) -> int:
        entries, times = np.zeros((2, BOXES))
        length = tally_trial(self.actor, entries, times, trial)
        if length < trial.goal:
            for sums in (self.lives, self.uses, self._overall):
                sums *= MEMORY
            pushed = np.arange(BOXES), (self.actor > 0).astype(int)
            self.lives[pushed] += entries * length - times
            self.uses[pushed] += entries
            self._overall += length, 1
            self._choose(np.random.default_rng([self.seed, self.trials + 1]))
        return length

    def _choose(self, random: np.random.Generator) -> None:
        left, right = self.merits().T
        coins = random.choice([-1, 1], BOXES)
        self.actor[:] = np.where(left == right, coins, np.sign(right - left))

    def _metrics(self, results: list[Any], seconds: float) -> dict[str, float]:
        metrics = super()._metrics(results, seconds)
        del metrics["td_error"]  # It has no critic.
        return metrics

    def _state(self) -> Arrays:
        return super()._state() | {"lives": self.lives, "uses": self.uses, "all": self._overall}
