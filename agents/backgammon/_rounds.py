"""What the backgammon learners share: rounds of self-play, reports, schedules and checkpoints."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Generic, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from agents.core import Progress
from agents.core.checkpoints import COUNTS, Range, check_checkpoint
from agents.core.learner import fraction_done
from agents.core.presets import recipe_json
from agents.core.weights import WeightFile
from games.core import Json

Arrays = Mapping[str, NDArray[Any]]


class _Schedule(Protocol):
    """A recipe that lasts `games`, or `minutes` when those are set."""

    @property
    def games(self) -> int: ...

    @property
    def minutes(self) -> float | None: ...


_Recipe = TypeVar("_Recipe", bound=_Schedule)


def between(ends: tuple[float, float], share_of_first: float) -> float:
    return ends[1] + (ends[0] - ends[1]) * share_of_first


class RoundLearner(ABC, Generic[_Recipe]):
    _checkpoint_kind: ClassVar[str]
    _ranges: ClassVar[Mapping[str, Range]] = {}  # of the arrays in `_state` that have one

    def __init__(self, recipe: _Recipe, seed: int) -> None:
        self._recipe, self._seed = recipe, seed
        self._games = self._steps = 0
        self._seconds = 0.0

    def __iter__(self) -> Iterator[Progress]:
        self._compile()
        while self._fraction() < 1:
            games, seconds, turns, squared = self._games, self._seconds, 0, 0.0
            while self._seconds < seconds + 1 and self._fraction() < 1:
                started = time.perf_counter()
                played, missed = self._round()
                turns, squared = turns + played, squared + missed
                self._seconds += time.perf_counter() - started
            metrics = {
                "games_per_second": (self._games - games) / (self._seconds - seconds),
                "turns_per_game": turns / max(self._games - games, 1),
                "td_error": math.sqrt(squared / turns),
            }
            yield Progress(self._games, self._seconds, self._fraction(), metrics)

    def checkpoint(self) -> WeightFile:
        arrays = {name: array.copy() for name, array in self._state().items()}
        arrays["totals"] = np.array([self._games, self._steps, self._seconds])
        return WeightFile(self._checkpoint_kind, arrays, self._recipe_json(), self._seed)

    def resume(self, checkpoint: WeightFile) -> None:
        check_checkpoint(checkpoint, self.checkpoint(), {"totals": COUNTS, **self._ranges})
        for name, array in self._state().items():
            array[:] = checkpoint.arrays[name]
        games, steps, seconds = checkpoint.arrays["totals"].tolist()
        self._games, self._steps, self._seconds = int(games), int(steps), seconds

    @abstractmethod
    def _state(self) -> Arrays:
        """The arrays that a checkpoint saves, and that resuming fills in place."""

    @abstractmethod
    def _compile(self) -> None:
        """A throwaway round, so that compiling is not charged to the schedule."""

    @abstractmethod
    def _round(self) -> tuple[int, float]:
        """Play some games and learn from them. Returns their turns and squared errors."""

    def _random(self) -> np.random.Generator:
        """Seeding each round by the games played makes a resumed run equal an unbroken one."""
        return np.random.default_rng([self._seed, self._games + 1])

    def _fraction(self) -> float:
        return fraction_done(self._games, self._recipe.games, self._seconds, self._recipe.minutes)

    def _weight_file(self, kind: str, arrays: Arrays) -> WeightFile:
        recipe = self._recipe_json() | {"games": self._games, "seconds": round(self._seconds)}
        copies = {name: array.copy() for name, array in arrays.items()}
        return WeightFile(kind, copies, recipe, self._seed)

    def _recipe_json(self) -> Json:
        return recipe_json(self._recipe)
