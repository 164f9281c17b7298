"""The learner of `playground train td-gammon`, reporting after fixed numbers of turns."""

import math
import time
from collections.abc import Iterator

from agents.backgammon.training import between
from agents.core import Progress
from agents.lab._pacing import work_until_report
from agents.td_gammon.kernels.network import Net
from agents.td_gammon.td_gammon import TdGammonLearner

# Rounds a second, times hidden units and a few more for what a turn costs anyway.
_WORK_WITH_TRACES, _WORK_WITHOUT = 1400, 2800
_FIXED_COST = 50


class WatchedLearner(TdGammonLearner):
    def __iter__(self) -> Iterator[Progress]:
        recipe = self._recipe
        work = _WORK_WITH_TRACES if recipe.trace_decay else _WORK_WITHOUT
        in_a_second = work // (recipe.hidden_units + _FIXED_COST)
        self._compile()
        while self._fraction() < 1:
            games, started, turns, squared = self._games, time.perf_counter(), 0, 0.0
            due = self._steps + work_until_report(self._steps, in_a_second)
            while self._steps < due and self._fraction() < 1:
                played, missed = self._round()
                turns, squared, self._steps = turns + played, squared + missed, self._steps + 1
            self._seconds += time.perf_counter() - started
            metrics = {
                "turns_per_game": turns / (self._games - games),
                "td_error": math.sqrt(squared / turns),
            }
            yield Progress(self._games, self._seconds, self._fraction(), metrics)

    @property
    def net(self) -> Net:
        return self._net

    @property
    def rate(self) -> float:
        """α as it stands now."""
        recipe = self._recipe
        return recipe.learning_rate * between((recipe.final_rate_share, 1), self._fraction())
