"""What a learner is, and the training loop, checkpoints and resuming that ours share."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Protocol, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from agents.core.weights import WeightFile
from games.core import InputError, Json

Arrays = dict[str, NDArray[Any]]
Range = tuple[float, float]

COUNTS: Range = (0, 2**53)
_FINITE: Range = (-math.inf, math.inf)


@dataclass(frozen=True, slots=True)
class Progress:
    """Totals since the run began, across resumes, and the latest measurements by name."""

    games: int
    seconds: float
    fraction: float
    metrics: dict[str, float] = field(default_factory=dict)
    unit: str = "games"  # what `games` counts


class Learner(Protocol):
    def __iter__(self) -> Iterator[Progress]:
        """Train, reporting about once a second, until the planned run is complete."""

    def checkpoint(self) -> WeightFile:
        """Everything needed to go on from the last report."""

    def resume(self, checkpoint: WeightFile) -> None:
        """Go on from a checkpoint. Raises InputError if it belongs to another recipe or seed."""

    def weights(self) -> WeightFile:
        """What an agent needs to play as well as the learner does now."""


class BaseRecipe(msgspec.Struct, frozen=True, kw_only=True):
    """All settings of a run. Its weights and checkpoints store them."""

    minutes: float | None = None  # when set, the run lasts this long instead of its planned length


Recipe = TypeVar("Recipe", bound=BaseRecipe)


class BaseLearner(ABC, Generic[Recipe]):
    """Calls `_train` until the run is complete, and reports in between.

    A resumed run equals an unbroken one if all that `_train` depends on is in `_state` or among
    the `counters`. That includes its randomness: seed it by a counter, or save the generator.
    """

    checkpoint_kind: ClassVar[str]
    unit: ClassVar[str] = "games"
    counters: ClassVar[Mapping[str, tuple[str, ...]]] = {"totals": ("games", "seconds")}
    """The attributes that a checkpoint saves, by the name of the array that holds them."""
    ranges: ClassVar[Mapping[str, Range]] = {}
    """What the arrays of `_state` may hold. Kernels use some as indices, and check no bounds."""
    copies_state: ClassVar[bool] = True
    """If not, a checkpoint shares the learner's arrays: save it before training goes on."""

    def __init__(self, recipe: Recipe, seed: int) -> None:
        self.recipe, self.seed, self.seconds = recipe, seed, 0.0

    @abstractmethod
    def _train(self) -> Any:
        """Do a short piece of training, such as one game. `_metrics` gets what this returns."""

    @abstractmethod
    def _metrics(self, results: list[Any], seconds: float) -> dict[str, float]:
        """Sum up the training since the last report, which took this long."""

    @abstractmethod
    def _work_done(self) -> tuple[int, float]:
        """The count in `unit`, and the share of the recipe's planned length."""

    @abstractmethod
    def _state(self) -> Arrays:
        """The arrays that a checkpoint saves, and that resuming fills in place."""

    @abstractmethod
    def weights(self) -> WeightFile: ...

    def _compile(self) -> None:
        """Call the kernels without learning anything, so that compiling is no training time."""

    def _pieces_per_report(self) -> int | None:
        """None reports once a second. With a number, the reports repeat from the seed."""
        return None

    @property
    def fraction(self) -> float:
        """How much of the run is done."""
        minutes = self.recipe.minutes
        return min(1.0, self.seconds / (60 * minutes) if minutes else self._work_done()[1])

    def __iter__(self) -> Iterator[Progress]:
        self._compile()
        while self.fraction < 1:
            results: list[Any] = []
            pieces, before = self._pieces_per_report(), self.seconds
            while self.fraction < 1 and (
                len(results) < pieces if pieces else self.seconds < before + 1
            ):
                started = time.perf_counter()
                results.append(self._train())
                self.seconds += time.perf_counter() - started
            metrics = self._metrics(results, self.seconds - before)
            yield Progress(self._work_done()[0], self.seconds, self.fraction, metrics, self.unit)

    def checkpoint(self) -> WeightFile:
        arrays = _copies(self._state()) if self.copies_state else self._state()
        for name, attributes in self.counters.items():
            arrays[name] = np.array([getattr(self, each) for each in attributes]).squeeze()
        return WeightFile(self.checkpoint_kind, arrays, self._stored_recipe(), self.seed)

    def resume(self, checkpoint: WeightFile) -> None:
        ranges = {**dict.fromkeys(self.counters, COUNTS), **self.ranges}
        _check_checkpoint(checkpoint, self.checkpoint(), ranges)
        self._restore(checkpoint.arrays)
        for name, attributes in self.counters.items():
            for each, value in zip(attributes, checkpoint.arrays[name].flat, strict=True):
                setattr(self, each, float(value) if each == "seconds" else int(value))

    def _restore(self, arrays: Arrays) -> None:
        for name, array in self._state().items():
            array[...] = arrays[name]

    def _stored_recipe(self) -> Json:
        """As it reads back from a file: with lists for tuples."""
        return msgspec.json.decode(msgspec.json.encode(self.recipe), type=Json)

    def _weight_file(
        self, kind: str, arrays: Arrays, strength: Json | None = None, **into_recipe: Any
    ) -> WeightFile:
        recipe = self._stored_recipe() | into_recipe
        return WeightFile(kind, _copies(arrays), recipe, self.seed, strength or {})


def _copies(arrays: Arrays) -> Arrays:
    return {name: array.copy() for name, array in arrays.items()}


def _check_checkpoint(found: WeightFile, own: WeightFile, ranges: Mapping[str, Range]) -> None:
    """Raise InputError unless `found` can stand in for the learner's `own` checkpoint.

    All numbers must be finite, and those of the arrays named in `ranges` within their range.
    """
    if (found.kind, found.recipe, found.seed) != (own.kind, own.recipe, own.seed):
        raise InputError("the checkpoint belongs to another learner, recipe or seed")
    if _layout(found) != _layout(own):
        raise InputError("the checkpoint is damaged: its arrays are not this learner's")
    for name, array in found.arrays.items():
        if array.size and not _is_within(array, *ranges.get(name, _FINITE)):
            raise InputError(
                "the checkpoint is damaged: it has impossible numbers in %s", repr(name)
            )


def _layout(weights: WeightFile) -> dict[str, object]:
    return {name: (array.shape, array.dtype) for name, array in weights.arrays.items()}


def _is_within(array: NDArray[Any], least: float, most: float) -> bool:
    """By its extremes, since a mask of a large table would take hundreds of megabytes."""
    extremes = float(array.min()), float(array.max())
    return all(math.isfinite(each) and least <= each <= most for each in extremes)
