"""Barto, Sutton and Anderson's two elements (1983), and the two baselines on the same boxes."""

from typing import Literal

import numpy as np

from agents.cartpole.balancer import Balancer, PoleRecipe
from agents.cartpole.kernels import boxes
from agents.cartpole.kernels.trial import Trial
from agents.core import Learner
from agents.core.episodes import Arrays
from agents.core.presets import from_preset

KIND = "pole-boxes/1"
MEMORY = 0.99
"""What BOXES keeps of its tallies after each trial."""
OPTIMISM = 20
"""How many imagined uses at the target length BOXES adds to each push's record."""

_MOST_REPORTS = 300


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


class _BoxLearner(Balancer[Recipe]):
    kind = KIND
    checkpoint_kind = "pole-boxes-checkpoint/1"

    def __init__(self, recipe: Recipe, seed: int) -> None:
        super().__init__(recipe, seed, report_every=-(-recipe.trials // _MOST_REPORTS))
        self.actor, self.critic = np.zeros(boxes.BOXES), np.zeros(boxes.BOXES)

    def _learned(self) -> Arrays:
        return {"actor": self.actor, "critic": self.critic}


class SearchElements(_BoxLearner):
    """The ASE. A critic that never learns predicts 0, which leaves it the bare reward."""

    def _balance(self, trial: Trial) -> int:
        recipe = self.recipe
        critic_rate = recipe.critic_rate if recipe.method == "critic" else 0
        rates = (recipe.actor_rate, critic_rate, recipe.discount)
        rest = (recipe.actor_decay, recipe.critic_decay, recipe.noise)
        elements = boxes.Elements(self.actor, self.critic, *np.zeros((2, boxes.BOXES)))
        return boxes.search_trial(elements, boxes.Rates(*map(float, rates + rest)), trial)


class Boxes(_BoxLearner):
    """Michie and Chambers (1968): each box keeps the push after which the pole lived longer."""

    def __init__(self, recipe: Recipe, seed: int) -> None:
        super().__init__(recipe, seed)
        self.lives, self.uses = np.zeros((boxes.BOXES, 2)), np.zeros((boxes.BOXES, 2))
        self._overall = np.zeros(2)  # the same two sums, for whole trials
        self._choose(np.random.default_rng([seed, 0]))

    @property
    def target(self) -> float:
        return float(self._overall[0] / max(self._overall[1], 1))

    def merits(self) -> np.ndarray:
        """For each box, of pushing left and of pushing right."""
        return (self.lives + OPTIMISM * self.target) / (self.uses + OPTIMISM)

    def _balance(self, trial: Trial) -> int:
        entries, times = np.zeros((2, boxes.BOXES))
        length = boxes.tally_trial(self.actor, entries, times, trial)
        if length < trial.goal:
            for sums in (self.lives, self.uses, self._overall):
                sums *= MEMORY
            pushed = np.arange(boxes.BOXES), (self.actor > 0).astype(int)
            self.lives[pushed] += entries * length - times
            self.uses[pushed] += entries
            self._overall += length, 1
            self._choose(np.random.default_rng([self.seed, self.episodes + 1]))
        return length

    def _choose(self, random: np.random.Generator) -> None:
        left, right = self.merits().T
        coins = random.choice([-1, 1], boxes.BOXES)
        self.actor[:] = np.where(left == right, coins, np.sign(right - left))

    def _metrics(self) -> dict[str, float]:
        return {name: value for name, value in super()._metrics().items() if name != "td_error"}

    def _state(self) -> Arrays:
        return super()._state() | {"lives": self.lives, "uses": self.uses, "all": self._overall}


def learner_for(recipe: Recipe, seed: int) -> SearchElements | Boxes:
    return Boxes(recipe, seed) if recipe.method == "boxes" else SearchElements(recipe, seed)


def make_learner(*, seed: int, preset: str, minutes: float | None) -> Learner:
    return learner_for(from_preset(PRESETS, preset, minutes), seed)
