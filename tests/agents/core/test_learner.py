"""The training loop, checkpoints and resuming that all learners share."""

import itertools

import numpy as np
import pytest

from agents.core.learner import BaseLearner, BaseRecipe
from games.core import InputError


class Recipe(BaseRecipe, frozen=True):
    games: int = 7


class Summer(BaseLearner):
    """Adds up one random number for each game."""

    checkpoint_kind = "sum-checkpoint/1"
    ranges = {"total": (0, 100)}

    def __init__(self, recipe, seed=0, pieces=3):
        super().__init__(recipe, seed)
        self.games, self.total, self.pieces = 0, np.zeros(1), pieces

    def _train(self):
        self.total += np.random.default_rng([self.seed, self.games]).random()
        self.games += 1
        return self.games

    def _metrics(self, results, seconds):
        return {"first": results[0], "last": results[-1]}

    def _pieces_per_report(self):
        return self.pieces

    def _work_done(self):
        return self.games, self.games / self.recipe.games

    def _state(self):
        return {"total": self.total}

    def weights(self):
        return self._weight_file("sum/1", self._state())


@pytest.fixture
def quarter_second_games(monkeypatch):
    monkeypatch.setattr("time.perf_counter", itertools.count(step=0.25).__next__)


def test_each_report_sums_up_the_pieces_since_the_last():
    reports = [(each.games, *each.metrics.values()) for each in Summer(Recipe())]
    assert reports == [(3, 1, 3), (6, 4, 6), (7, 7, 7)]


def test_a_timed_run_reports_each_second_and_ignores_its_planned_length(quarter_second_games):
    reports = Summer(Recipe(minutes=0.05), pieces=None)
    assert [(each.games, each.seconds) for each in reports] == [(4, 1), (8, 2), (12, 3)]
    assert reports.fraction == 1


def test_a_checkpoint_stays_as_it_was_and_resumes_to_the_same_end():
    unbroken, resumed = Summer(Recipe()), Summer(Recipe())
    first = next(iter(unbroken))
    checkpoint = unbroken.checkpoint()
    list(unbroken)
    resumed.resume(checkpoint)
    assert (resumed.games, resumed.seconds) == (3, first.seconds)
    list(resumed)
    assert resumed.total == unbroken.total


@pytest.mark.parametrize(("array", "value"), [("total", 101), ("totals", -1)])
def test_a_damaged_checkpoint_changes_nothing(array, value):
    trained, fresh = Summer(Recipe()), Summer(Recipe())
    list(trained)
    checkpoint = trained.checkpoint()
    checkpoint.arrays[array][0] = value
    with pytest.raises(InputError, match=f"impossible numbers in '{array}'"):
        fresh.resume(checkpoint)
    assert (fresh.games, fresh.total) == (0, 0)
