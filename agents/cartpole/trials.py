"""What the pole balancers share. A trial lasts from a start until the pole falls, or the goal."""

import math
from abc import abstractmethod
from typing import Any, ClassVar, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from agents.core.learner import Arrays, BaseLearner, BaseRecipe
from agents.core.weights import WeightFile
from games.core import InputError
from games.core.kernels import LEAN, KernelCompiler
from games.core.splitmix import GAMMA, below, new_counter

Doubles = NDArray[np.float64]

kernel = KernelCompiler("agents.cartpole", "games.cartpole", "games.core")(**LEAN)

FAILURE_REWARD = -1.0
_RESOLUTION = 2**31

LARGEST_WEIGHT = 1e9
"""At the highest rate that the lab allows, a sound actor's weights stay far below this."""
_KEPT_STEPS = 2000
# True predictions lie between −1 and 0, so no sound critic is ever surprised by this much.
_LARGEST_SIGNAL = 100

STEP = np.dtype(
    [
        ("box", np.int64),
        ("next_box", np.int64),
        ("right", np.bool_),
        ("failed", np.bool_),
        ("chance", np.float64),
        ("value", np.float64),
        ("next_value", np.float64),
        ("reinforcement", np.float64),
        ("actor_weight", np.float64),
        ("actor_share", np.float64),
        ("critic_weight", np.float64),
        ("critic_share", np.float64),
    ]
)
"""One weight of the actor and one of the critic, before each gains rate × reinforcement × share."""


class Trial(NamedTuple):
    """`steps` keeps the latest steps in a ring, and `counter` is the state of the generator."""

    goal: int
    friction: bool
    counter: NDArray[np.uint64]
    steps: NDArray[Any]


@kernel
def uniform(trial: Trial) -> float:
    """Strictly between 0 and 1."""
    trial.counter[0] += GAMMA
    return (below(trial.counter[0], _RESOLUTION) + 0.5) / _RESOLUTION


@kernel
def sigmoid(value: float) -> float:
    return 1 / (1 + math.exp(-max(-50.0, min(value, 50.0))))


@kernel
def td_error(step: Any, discount: float) -> float:
    """The internal reinforcement: how much better things look than they did a step ago."""
    outlook = FAILURE_REWARD if step.failed else discount * step.next_value
    step.reinforcement = outlook - step.value
    return float(step.reinforcement)


class PoleRecipe(BaseRecipe, frozen=True, kw_only=True):
    trials: int
    goal: int = 100_000  # steps without a failure
    discount: float
    friction: bool = False


Recipe = TypeVar("Recipe", bound=PoleRecipe)


class Balancer(BaseLearner[Recipe]):
    """A run of trials, which ends with the first one that reaches the goal."""

    kind: ClassVar[str]
    reports: ClassVar[int]  # about how many a whole run makes
    unit = "trials"
    counters = {"totals": ("trials", "seconds")}

    def __init__(self, recipe: Recipe, seed: int) -> None:
        super().__init__(recipe, seed)
        self.trials = 0
        steps = np.zeros(_KEPT_STEPS, STEP)
        self._trial = Trial(recipe.goal, recipe.friction, new_counter(seed), steps)
        self._record = np.zeros(2, np.int64)  # the longest trial, and the latest

    @abstractmethod
    def _balance(self, trial: Trial) -> int:
        """Learn from one trial, and return its steps."""

    @abstractmethod
    def _learned(self) -> Arrays:
        """The weights of actor and critic."""

    @property
    def longest(self) -> int:
        return int(self._record[0])

    @property
    def fraction(self) -> float:
        return 1 if self._is_solved() else super().fraction

    def latest_steps(self) -> NDArray[Any]:
        """The end of the latest trial, as STEP records."""
        ring, length = self._trial.steps, int(self._record[1])
        return ring[:length] if length <= len(ring) else np.roll(ring, -length)

    def weights(self) -> WeightFile:
        strength = {"trials": self.trials, "longest_trial": self.longest}
        return self._weight_file(self.kind, self._learned(), strength)

    def _train(self) -> tuple[int, float]:
        length = self._balance(self._trial)
        self.trials += 1
        self._record[:] = max(self.longest, length), length
        signals = self.latest_steps()["reinforcement"]
        if not is_bounded(signals, _LARGEST_SIGNAL):
            raise InputError("the run diverged: choose a lower rate for the critic")
        return length, float(np.square(signals).mean())

    def _metrics(self, results: list[Any], seconds: float) -> dict[str, float]:
        if not all(map(is_bounded, self._learned().values())):
            raise InputError("the run diverged: choose a lower learning rate")
        steps, squared_signal = (sum(each) / len(results) for each in zip(*results, strict=True))
        return {
            # The trial that reached the goal was cut short, so it does not belong in a mean.
            "steps": self.longest if self._is_solved() else steps,
            "longest_trial": self.longest,
            "td_error": math.sqrt(squared_signal),
        }

    def _compile(self) -> None:
        self._balance(self._trial._replace(goal=0, counter=new_counter(0)))

    def _pieces_per_report(self) -> int:
        return math.ceil(self.recipe.trials / self.reports)

    def _work_done(self) -> tuple[int, float]:
        return self.trials, self.trials / self.recipe.trials

    def _state(self) -> Arrays:
        return self._learned() | {"counter": self._trial.counter, "record": self._record}

    def _is_solved(self) -> bool:
        return self.longest >= self.recipe.goal


def is_bounded(array: NDArray[Any], largest: float = LARGEST_WEIGHT) -> bool:
    """False for NaN too."""
    return bool((np.abs(array) <= largest).all())
