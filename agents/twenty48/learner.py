"""Trains the n-tuple network by self-play: `playground train 2048`."""

import dataclasses
import time
from collections.abc import Iterator
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from agents.core import Progress
from agents.core.learner import COUNTS
from agents.core.weights import WeightFile
from agents.twenty48 import network, selfplay
from agents.twenty48.bitboard import row_table
from agents.twenty48.tuples import SYMMETRIES, new_batch, table_size

_CHECKPOINT_KIND = "2048-ntuple-checkpoint/1"
STEPS_PER_CALL = 2000
_REPORT_SECONDS = 1.0
_GOALS = (2048, 8192, 16384)
# What a checkpoint means by leaving these out.
_BEFORE_OPTIONS = {"coherence": True, "optimism": 0.0}
# The kernels take some of these as indices, and check no bounds.
_RANGES = {
    **dict.fromkeys(("moves", "seconds", "games", "restarts", "recent_scores"), COUNTS),
    **dict.fromkeys(("starts", "lengths"), (0, selfplay.LONGEST_GAME - 1)),
    "recent_exponents": (0, 15),  # a cell has four bits
}

# Cells are numbered row by row. Each shape stands for its eight rotations and reflections.
SIX_TUPLES = ((0, 1, 2, 3, 4, 5), (4, 5, 6, 7, 8, 9), (0, 1, 2, 4, 5, 6), (4, 5, 6, 8, 9, 10))
FOUR_TUPLES = ((0, 1, 2, 3), (4, 5, 6, 7), (0, 1, 4, 5), (1, 2, 5, 6), (5, 6, 9, 10))
FIVE_TUPLES = ((0, 1, 2, 3, 4), (4, 5, 6, 7, 8), (0, 1, 2, 4, 5), (4, 5, 6, 8, 9))


class Recipe(msgspec.Struct, frozen=True):
    """A run lasts for `minutes` if they are given, and otherwise for `moves`.

    The step size falls in a straight line to `last_step` over the last `cooling` of the run.
    A lost game is replayed from its middle up to `restarts` times. With `coherence` each weight
    scales its own steps. Every board starts out worth `optimism` points.
    """

    shapes: tuple[tuple[int, ...], ...]
    moves: int
    minutes: float | None = None
    trace: float = 0.5
    step: float = 1.0
    last_step: float = 0.1
    cooling: float = 0.25
    restarts: int = 0
    coherence: bool = True
    optimism: float = 0.0


PRESETS = {
    "default": Recipe(SIX_TUPLES + FOUR_TUPLES, moves=6_000_000_000, restarts=8),
    "lab": Recipe(FIVE_TUPLES + FOUR_TUPLES[2:4], moves=70_000_000),
    "small": Recipe(FOUR_TUPLES, moves=200_000_000),
}


class TupleLearner:
    def __init__(self, recipe: Recipe, seed: int) -> None:
        self._recipe, self._seed = recipe, seed
        size = table_size(recipe.shapes)
        self._tables = selfplay.Tables(np.zeros(size, np.float32), np.zeros(2 * size, np.float32))
        if recipe.optimism:
            self._tables.weights.fill(recipe.optimism / (SYMMETRIES * len(recipe.shapes)))
        self._lanes = selfplay.new_lanes(seed)
        self._batch = new_batch(recipe.shapes)
        self._moves = np.zeros((), np.int64)
        self._seconds = np.zeros((), np.float64)

    def __iter__(self) -> Iterator[Progress]:
        self._train(0)  # Compiling is no training time.
        while self._fraction() < 1:
            moves, seconds = int(self._moves), float(self._seconds)
            while self._fraction() < 1 and self._seconds < seconds + _REPORT_SECONDS:
                started = time.perf_counter()
                self._train(STEPS_PER_CALL)
                self._seconds += time.perf_counter() - started
            speed = (int(self._moves) - moves) / (float(self._seconds) - seconds)
            metrics = {**self._results(), "moves": int(self._moves), "moves_per_second": speed}
            yield Progress(self._games(), float(self._seconds), self._fraction(), metrics)

    def checkpoint(self) -> WeightFile:
        return WeightFile(_CHECKPOINT_KIND, self._arrays(), recipe_json(self._recipe), self._seed)

    def resume(self, checkpoint: WeightFile) -> None:
        checkpoint = dataclasses.replace(checkpoint, recipe=_BEFORE_OPTIONS | checkpoint.recipe)
        check_checkpoint(checkpoint, self.checkpoint(), _RANGES)
        for name, array in self._arrays().items():
            array[...] = checkpoint.arrays[name]

    def weights(self) -> WeightFile:
        strength = {
            "measured_on": f"the last {self._recent()} training games, at 1-ply",
            **self._results(),
            "games_trained": self._games(),
            "moves_trained": int(self._moves),
        }
        arrays = network.encode(self._recipe.shapes, self._tables.weights)
        return WeightFile(network.KIND, arrays, recipe_json(self._recipe), self._seed, strength)

    def _train(self, steps: int) -> None:
        selfplay.train(self._tables, self._batch, row_table(), self._lanes, self._rates(), steps)
        self._moves += steps * selfplay.LANES

    def _rates(self) -> selfplay.Rates:
        recipe = self._recipe
        warmth = min(1.0, (1 - self._fraction()) / recipe.cooling)
        step = recipe.last_step + warmth * (recipe.step - recipe.last_step)
        return selfplay.Rates(step, recipe.trace, recipe.restarts, recipe.coherence)

    def _fraction(self) -> float:
        moves, seconds = int(self._moves), float(self._seconds)
        return fraction_done(moves, self._recipe.moves, seconds, self._recipe.minutes)

    def _games(self) -> int:
        return int(self._lanes.games[0])

    def _recent(self) -> int:
        return min(self._games(), selfplay.RECENT_GAMES)

    def _results(self) -> dict[str, float]:
        if not (count := self._recent()):
            return {}
        tiles = 1 << self._lanes.recent_exponents[:count]
        return {
            "mean_score": float(self._lanes.recent_scores[:count].mean()),
            **{f"reached_{goal}": float((tiles >= goal).mean()) for goal in _GOALS},
        }

    def _arrays(self) -> dict[str, NDArray[Any]]:
        clock = {"moves": self._moves, "seconds": self._seconds}
        return {**self._tables._asdict(), **self._lanes._asdict(), **clock}
