"""A run of trials, which ends with the first one that reaches the goal."""

import math
from abc import abstractmethod
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from agents.cartpole.kernels.trial import STEP, Trial
from agents.core.episodes import Arrays, BaseRecipe, Run, is_bounded
from games.core import InputError, Json

_KEPT_STEPS = 2000
# True predictions lie between −1 and 0, so no sound critic is ever surprised by this much.
_LARGEST_SIGNAL = 100


class PoleRecipe(BaseRecipe, frozen=True, kw_only=True):
    trials: int
    goal: int = 100_000  # steps without a failure
    discount: float
    friction: bool = False


Recipe = TypeVar("Recipe", bound=PoleRecipe)


class Balancer(Run[Recipe]):
    unit = "trials"

    def __init__(self, recipe: Recipe, seed: int, report_every: int) -> None:
        super().__init__(recipe, seed, recipe.trials, report_every)
        counter = np.random.SeedSequence(seed).generate_state(1, np.uint64).astype(np.uint64)
        self._trial = Trial(recipe.goal, recipe.friction, counter, np.zeros(_KEPT_STEPS, STEP))
        self._record = np.zeros(2, np.int64)  # the longest trial, and the latest
        self._lengths: list[int] = []
        self._squared_signals = 0.0

    @abstractmethod
    def _balance(self, trial: Trial) -> int:
        """Learn from one trial, and return its steps."""

    @property
    def longest(self) -> int:
        return int(self._record[0])

    def latest_steps(self) -> NDArray[Any]:
        """The end of the latest trial, as STEP records."""
        ring, length = self._trial.steps, int(self._record[1])
        return ring[:length] if length <= len(ring) else np.roll(ring, -length)

    def _episode(self) -> None:
        length = self._balance(self._trial)
        self._record[:] = max(self.longest, length), length
        self._lengths.append(length)
        signals = self.latest_steps()["reinforcement"]
        if not is_bounded(signals, _LARGEST_SIGNAL):
            raise InputError("the run diverged: choose a lower rate for the critic")
        self._squared_signals += float(np.square(signals).mean())

    def _metrics(self) -> dict[str, float]:
        lengths, squared = self._lengths, self._squared_signals
        self._lengths, self._squared_signals = [], 0.0
        return {
            # The trial that reached the goal was cut short, so it does not belong in a mean.
            "steps": self.longest if self._is_solved() else sum(lengths) / len(lengths),
            "longest_trial": self.longest,
            "td_error": math.sqrt(squared / len(lengths)),
        }

    def _state(self) -> Arrays:
        return {"counter": self._trial.counter, "record": self._record}

    def _strength(self) -> Json:
        return {"trials": self.episodes, "longest_trial": self.longest}

    def _is_solved(self) -> bool:
        return self.longest >= self.recipe.goal
