"""What the critics' learners share: presets, reports after fixed work, and checkpoints."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, Generic, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from agents.core import Progress
from agents.core.checkpoints import COUNTS, check_checkpoint
from agents.core.learner import fraction_done
from agents.core.weights import WeightFile
from games.core import InputError, Json

Arrays = dict[str, NDArray[Any]]

LARGEST_WEIGHT = 1e9
"""At the highest rate that the lab allows, a sound actor's weights stay far below this."""


class BaseRecipe(msgspec.Struct, frozen=True, kw_only=True):
    minutes: float | None = None  # when set, replaces the limit on games or trials


Recipe = TypeVar("Recipe", bound=BaseRecipe)


class Run(ABC, Generic[Recipe]):
    """Episodes are games or trials. Each is seeded by its number, so a resumed run repeats."""

    kind: str
    checkpoint_kind: str
    unit = "games"

    def __init__(self, recipe: Recipe, seed: int, length: int, report_every: int) -> None:
        self.recipe, self.seed = recipe, seed
        self.episodes = 0
        self._length, self._report_every = length, report_every
        self._seconds = 0.0

    @abstractmethod
    def _episode(self) -> None:
        """Play and learn from episode number `episodes`."""

    @abstractmethod
    def _metrics(self) -> dict[str, float]:
        """Of the episodes since the last call."""

    @abstractmethod
    def _learned(self) -> Arrays:
        """What a player needs."""

    @abstractmethod
    def _state(self) -> Arrays:
        """What else a checkpoint needs. Resuming writes into these arrays and the learned ones."""

    def _strength(self) -> Json:
        return {}

    def _is_solved(self) -> bool:
        return False

    def __iter__(self) -> Iterator[Progress]:
        while self._fraction() < 1:
            for _ in range(self._report_every):
                started = time.perf_counter()
                self._episode()
                # The first episode may have to compile kernels, which is no training time.
                self._seconds += (time.perf_counter() - started) * bool(self.episodes)
                self.episodes += 1
                if self._fraction() == 1:
                    break
            if not all(map(is_bounded, self._learned().values())):
                raise InputError("the run diverged: choose a lower learning rate")
            yield Progress(
                self.episodes, self._seconds, self._fraction(), self._metrics(), self.unit
            )

    def checkpoint(self) -> WeightFile:
        totals = {"totals": np.array([self.episodes, self._seconds])}
        return self._file(self.checkpoint_kind, self._learned() | self._state() | totals)

    def resume(self, checkpoint: WeightFile) -> None:
        check_checkpoint(checkpoint, self.checkpoint(), {"totals": COUNTS})
        for name, array in (self._learned() | self._state()).items():
            array[...] = checkpoint.arrays[name]
        episodes, self._seconds = checkpoint.arrays["totals"].tolist()
        self.episodes = int(episodes)

    def weights(self) -> WeightFile:
        return self._file(self.kind, self._learned(), self._strength())

    def _file(self, kind: str, arrays: Arrays, strength: Json | None = None) -> WeightFile:
        copies = {name: array.copy() for name, array in arrays.items()}
        recipe = msgspec.structs.asdict(self.recipe)
        return WeightFile(kind, copies, recipe, self.seed, strength or {})

    def _fraction(self) -> float:
        if self._is_solved():
            return 1
        return fraction_done(self.episodes, self._length, self._seconds, self.recipe.minutes)


def is_bounded(array: NDArray[Any], largest: float = LARGEST_WEIGHT) -> bool:
    """False for NaN too."""
    return bool((np.abs(array) <= largest).all())


def is_sound(array: NDArray[Any] | None, shape: tuple[int, ...], dtype: Any = np.float64) -> bool:
    if array is None or (array.shape, array.dtype) != (shape, dtype):
        return False
    return bool(np.isfinite(array).all())
