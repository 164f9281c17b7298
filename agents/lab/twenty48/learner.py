"""The learner of `playground train 2048`, reporting after fixed numbers of moves."""

import math
import time
from collections.abc import Iterator

import numpy as np

from agents.core import Progress
from agents.core.estimates import estimate_share, margin_of_mean
from agents.lab._pacing import work_until_report
from agents.lab.twenty48.step import step_near_the_end
from agents.lab.twenty48.values import LiveValues
from agents.twenty48.learner import STEPS_PER_CALL, Recipe, TupleLearner
from agents.twenty48.selfplay import LANES
from agents.twenty48.tuples import BATCH
from games.core import InputError, Json

_CALLS_IN_A_SECOND = 45
# No game of 2048 is worth a thousandth of this.
_LARGEST_SANE_WEIGHT = 1e10


class WatchedLearner(TupleLearner):
    """Iterating raises InputError if the weights diverge."""

    def __init__(self, recipe: Recipe, seed: int) -> None:
        super().__init__(recipe, seed)
        self.values = LiveValues(recipe.shapes, self._tables.weights)

    def __iter__(self) -> Iterator[Progress]:
        self._train(0)
        while self._fraction() < 1:
            started, calls = time.perf_counter(), int(self._moves) // (STEPS_PER_CALL * LANES)
            for _ in range(work_until_report(calls, _CALLS_IN_A_SECOND)):
                if self._fraction() < 1:
                    self._train(STEPS_PER_CALL)
            self._seconds += time.perf_counter() - started
            weights = self._tables.weights
            if not -_LARGEST_SANE_WEIGHT < weights.min() <= weights.max() < _LARGEST_SANE_WEIGHT:
                raise InputError("the run diverged: choose a lower learning rate")
            metrics = self._results() | self._margins() | {"td_error": self._td_error()}
            metrics["moves"] = int(self._moves)
            yield Progress(self._games(), float(self._seconds), self._fraction(), metrics)

    def step(self) -> Json:
        board = self._lanes.boards[0]
        return step_near_the_end(self._recipe.shapes, self._tables, self._rates(), board)

    def largest_tiles(self) -> list[tuple[int, int]]:
        """How many of the recent games ended with each tile as their largest."""
        counts = np.bincount(self._lanes.recent_exponents[: self._recent()]).tolist()
        return [(1 << exponent, count) for exponent, count in enumerate(counts) if count]

    def _margins(self) -> dict[str, float]:
        if (count := self._recent()) < 2:
            return {}
        scores, tiles = self._lanes.recent_scores[:count], 1 << self._lanes.recent_exponents[:count]
        return {
            "mean_score_margin": margin_of_mean(scores.var(ddof=1), count),
            "reached_2048_margin": estimate_share((1.0 * (tiles >= 2048)).tolist()).margin or 0,
        }

    def _td_error(self) -> float:
        """Over the latest moves of the games under way, as a share of their values."""
        lanes, squared, total = self._lanes, 0.0, 0.0
        for lane, end in enumerate(lanes.lengths):
            moves = slice(max(0, end - BATCH), end)
            values = self.values.of(lanes.afterstates[lane, moves]).astype(np.float64)
            targets = lanes.points[lane, moves][1:] + values[1:]
            squared += ((targets - values[:-1]) ** 2).sum()
            total += (targets**2).sum()
        return math.sqrt(squared / total) if total else 0.0
