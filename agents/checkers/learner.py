"""Alpha learns after every move. It plays Beta, which copies Alpha whenever Alpha wins."""

import math
import random
from typing import Literal, NamedTuple

import numpy as np

from agents.checkers import match, polynomial
from agents.checkers.polynomial import Coefficients
from agents.checkers.rules import Correlations, Lesson, descend, value_of
from agents.checkers.search import Line, Search, terms_at_end
from agents.core import Learner
from agents.core.episodes import Arrays, BaseRecipe, Run
from agents.core.presets import from_preset
from games.boards.checkers import State
from games.core import Json

_LOSSES_BEFORE_SETBACK = 3
_REPORTS = 50
# The lab plays 60 test games after each report.
_LEAST_GAMES_IN_A_REPORT = 10


class Recipe(BaseRecipe, frozen=True, kw_only=True):
    games: int = 500
    depth: int = 3
    rule: Literal["gradient", "correlation"] = "gradient"
    rate: float = 0.001
    leaves: bool = True  # learn at the end of the best line, and not at the position itself
    setbacks: bool = False  # after three losses, Alpha's largest coefficient is zeroed


PRESETS = {
    "default": Recipe(),
    "lab": Recipe(),
    "1959": Recipe(rule="correlation", leaves=False, setbacks=True),
}


class Update(NamedTuple):
    """One lesson, with the position that it was about and the coefficients around it."""

    state: State
    lesson: Lesson
    old: Coefficients
    new: Coefficients


class SamuelLearner(Run[Recipe]):
    kind = polynomial.KIND
    checkpoint_kind = "checkers-checkpoint/1"

    def __init__(self, recipe: Recipe, seed: int) -> None:
        report_every = max(math.ceil(recipe.games / _REPORTS), _LEAST_GAMES_IN_A_REPORT)
        super().__init__(recipe, seed, recipe.games, report_every)
        self.alpha, self.beta = polynomial.material_only(), polynomial.material_only()
        self.correlations = Correlations()
        self.tally = np.zeros(4, np.int64)  # Alpha's wins, draws, losses, and losses since a win
        self.updates: list[Update] = []  # of the latest game
        self._search = Search()
        self._points: list[float] = []
        self._differences: list[float] = []

    def _episode(self) -> None:
        chooser, seat = random.Random(f"{self.seed} {self.episodes}"), self.episodes % 2
        sides = (self.beta, self.alpha) if seat else (self.alpha, self.beta)
        turns = match.play(
            match.random_opening(chooser), sides, self.recipe.depth, self._search, chooser
        )
        self.updates, saved = [], None
        for state, line in turns:
            if line and state.plies % 2 != seat:
                continue
            value = value_of(line.score) if line else 2 * match.points_of(state, seat) - 1
            if saved:
                self._learn(*saved, value)
            terms = line and self._terms_to_learn_from(state, line)
            saved = None if terms is None else (state, terms)
        self._settle(match.points_of(state, seat))

    def _terms_to_learn_from(self, state: State, line: Line) -> Coefficients | None:
        """As Alpha sees them. A decided game's score owes nothing to the polynomial."""
        if line.is_decided:
            return None
        return terms_at_end(state.board, line.moves if self.recipe.leaves else ())

    def _learn(self, state: State, terms: Coefficients, value: float) -> None:
        lesson = Lesson(terms, value_of(float(self.alpha @ terms)), value)
        old = self.alpha.copy()
        if self.recipe.rule == "gradient":
            descend(self.alpha, lesson, self.recipe.rate)
        else:
            self.correlations.learn(self.alpha, lesson)
        self.updates.append(Update(state, lesson, old, self.alpha.copy()))
        self._differences.append(lesson.difference)

    def _settle(self, points: float) -> None:
        self._points.append(points)
        self.tally[round(2 - 2 * points)] += 1
        if points == 1:
            self.beta[:], self.tally[3] = self.alpha, 0
        self.tally[3] += points == 0
        if self.recipe.setbacks and self.tally[3] >= _LOSSES_BEFORE_SETBACK:
            largest = 1 + int(np.abs(self.alpha[1:]).argmax())
            self.alpha[largest] = self.tally[3] = 0
            self.correlations.forget(largest)

    def _metrics(self) -> dict[str, float]:
        points, differences = self._points, self._differences or [0.0]
        self._points, self._differences = [], []
        return {
            "against_beta": sum(points) / len(points),
            "td_error": math.sqrt(np.square(differences).mean()),
        }

    def _learned(self) -> Arrays:
        return {"coefficients": self.alpha}

    def _state(self) -> Arrays:
        return {"beta": self.beta, "tally": self.tally, **self.correlations.arrays()}

    def _strength(self) -> Json:
        return {"games_trained": self.episodes}


def make_learner(*, seed: int, preset: str, minutes: float | None) -> Learner:
    return SamuelLearner(from_preset(PRESETS, preset, minutes), seed)
