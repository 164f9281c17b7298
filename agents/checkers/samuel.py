"""Samuel's checkers learner (1959): temporal-difference learning of an evaluation function.

A position's score is a weighted sum of terms, the polynomial. Two players search with it: Alpha,
who learns, and Beta, who copies Alpha's coefficients whenever Alpha wins. At each of its turns:

    error = the value that Alpha's search finds now − the polynomial's value at its last turn

The coefficients then change so as to shrink that error, by a gradient step (`descend`) or by
Samuel's own rule (`Correlations`). The search is in `alpha_beta`, and the terms in `polynomial`.
"""

import math
import random
from typing import Any, Literal, NamedTuple

import numpy as np

from agents.checkers import match, polynomial
from agents.checkers.alpha_beta import Line, Search
from agents.checkers.polynomial import LARGEST, MAN, TERMS, Coefficients, terms_at_end
from agents.core.learner import Arrays, BaseLearner, BaseRecipe
from agents.core.weights import WeightFile
from games.boards.checkers import State

_LOSSES_BEFORE_SETBACK = 3
_REPORTS = 50
# The lab plays 60 test games after each report.
_LEAST_GAMES_IN_A_REPORT = 10

ACTIVE_TERMS = 16
_TIMES_WEAKEST = 8
_LONGEST_MEMORY = 256
_SHORTEST_MEMORY = 16
_POWERS = 8
_TOP_COEFFICIENT = MAN / 8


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


class TdError(NamedTuple):
    """The terms of a position, the polynomial's value for it, and the value a turn later."""

    terms: Coefficients
    before: float
    after: float

    @property
    def difference(self) -> float:
        return self.after - self.before


def value_of(score: float) -> float:
    """From −1 for a lost game to 1 for a won one."""
    return math.tanh(score)


def descend(coefficients: Coefficients, error: TdError, rate: float) -> None:
    """A gradient step on the squared error. The coefficient of the pieces stays as it is."""
    step = rate * error.difference * (1 - error.before**2)
    coefficients[1:] = np.clip(coefficients[1:] + step * error.terms[1:], -LARGEST, LARGEST)


class Correlations:
    """Samuel's rule: a term counts for as much as its sign has agreed with the difference's.

    Only some terms are active. One that is the weakest too often goes to the back of the reserve.
    """

    def __init__(self) -> None:
        self.agreement = np.zeros(len(TERMS))
        self._uses = np.zeros(len(TERMS), np.int64)
        self._marks = np.zeros(len(TERMS), np.int64)
        self._order = np.arange(1, len(TERMS))

    @property
    def active(self) -> np.ndarray:
        return self._order[:ACTIVE_TERMS]

    def arrays(self) -> Arrays:
        counts = {"uses": self._uses, "marks": self._marks, "order": self._order}
        return {"agreement": self.agreement, **counts}

    def learn(self, coefficients: Coefficients, error: TdError) -> None:
        present = self.active[error.terms[self.active] != 0]
        if not error.difference or not len(present):
            return
        self._uses[present] += 1
        memory = np.clip(self._uses[present], _SHORTEST_MEMORY, _LONGEST_MEMORY)
        signs = np.sign(error.terms[present] * error.difference)
        self.agreement[present] += (signs - self.agreement[present]) / memory
        self._mark_weakest()
        self._rank(coefficients)

    def forget(self, term: int) -> None:
        self.agreement[term] = self._uses[term] = self._marks[term] = 0

    def _mark_weakest(self) -> None:
        settled = self.active[self._uses[self.active] >= _LONGEST_MEMORY]
        if not len(settled):
            return
        weakest = settled[np.abs(self.agreement[settled]).argmin()]
        self._marks[weakest] += 1
        if self._marks[weakest] >= _TIMES_WEAKEST:
            self.forget(weakest)
            self._order[:] = [*self._order[self._order != weakest], weakest]

    def _rank(self, coefficients: Coefficients) -> None:
        """The best correlated term gets the largest power of two, and the others less in step."""
        sizes = np.abs(self.agreement[1:])
        halvings = np.floor(sizes.max() / np.maximum(sizes, 1e-12)) - 1
        powers = np.where(halvings < _POWERS, 2.0 ** -np.minimum(halvings, _POWERS), 0)
        coefficients[1:] = np.sign(self.agreement[1:]) * _TOP_COEFFICIENT * powers


class Update(NamedTuple):
    """One correction: its position, its error, and the coefficients before and after it."""

    state: State
    error: TdError
    old: Coefficients
    new: Coefficients


class SamuelLearner(BaseLearner[Recipe]):
    checkpoint_kind = "checkers-checkpoint/1"

    def __init__(self, recipe: Recipe, seed: int) -> None:
        super().__init__(recipe, seed)
        self.games = 0
        self.alpha, self.beta = polynomial.material_only(), polynomial.material_only()
        self.correlations = Correlations()
        self.tally = np.zeros(4, np.int64)  # Alpha's wins, draws, losses, and losses since a win
        self.updates: list[Update] = []  # of the latest game
        self._search = Search()

    def weights(self) -> WeightFile:
        strength = {"games_trained": self.games}
        return self._weight_file(polynomial.KIND, {"coefficients": self.alpha}, strength)

    def _train(self) -> tuple[float, list[float]]:
        """One game. Returns Alpha's points, and its TD errors."""
        chooser, seat = random.Random(f"{self.seed} {self.games}"), self.games % 2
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
        points = match.points_of(state, seat)
        self._end_game(points)
        return points, [update.error.difference for update in self.updates]

    def _terms_to_learn_from(self, state: State, line: Line) -> Coefficients | None:
        """As Alpha sees them. A decided game's score owes nothing to the polynomial."""
        if line.is_decided:
            return None
        return terms_at_end(state.board, line.moves if self.recipe.leaves else ())

    def _learn(self, state: State, terms: Coefficients, value: float) -> None:
        error = TdError(terms, value_of(float(self.alpha @ terms)), value)
        old = self.alpha.copy()
        if self.recipe.rule == "gradient":
            descend(self.alpha, error, self.recipe.rate)
        else:
            self.correlations.learn(self.alpha, error)
        self.updates.append(Update(state, error, old, self.alpha.copy()))

    def _end_game(self, points: float) -> None:
        self.games += 1
        self.tally[round(2 - 2 * points)] += 1
        if points == 1:
            self.beta[:], self.tally[3] = self.alpha, 0
        self.tally[3] += points == 0
        if self.recipe.setbacks and self.tally[3] >= _LOSSES_BEFORE_SETBACK:
            largest = 1 + int(np.abs(self.alpha[1:]).argmax())
            self.alpha[largest] = self.tally[3] = 0
            self.correlations.forget(largest)

    def _metrics(self, results: list[Any], seconds: float) -> dict[str, float]:
        errors = [error for _, errors in results for error in errors] or [0.0]
        return {
            "against_beta": sum(points for points, _ in results) / len(results),
            "td_error": math.sqrt(np.square(errors).mean()),
        }

    def _compile(self) -> None:
        state = match.random_opening(random.Random(0))
        terms_at_end(state.board, self._search.best(state, self.alpha, 1).moves)

    def _pieces_per_report(self) -> int:
        return max(math.ceil(self.recipe.games / _REPORTS), _LEAST_GAMES_IN_A_REPORT)

    def _work_done(self) -> tuple[int, float]:
        return self.games, self.games / self.recipe.games

    def _state(self) -> Arrays:
        players = {"coefficients": self.alpha, "beta": self.beta, "tally": self.tally}
        return players | self.correlations.arrays()
