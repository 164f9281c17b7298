"""Two ways to turn the difference between successive scores into new coefficients."""

import math
from typing import NamedTuple

import numpy as np

from agents.checkers.polynomial import LARGEST, MAN, TERMS, Coefficients
from agents.core.episodes import Arrays

ACTIVE_TERMS = 16
_TIMES_WEAKEST = 8
_LONGEST_MEMORY = 256
_SHORTEST_MEMORY = 16
_POWERS = 8
_TOP_COEFFICIENT = MAN / 8


class Lesson(NamedTuple):
    """The terms of an earlier position, its value then, and the value found one turn later."""

    terms: Coefficients
    before: float
    after: float

    @property
    def difference(self) -> float:
        return self.after - self.before


def value_of(score: float) -> float:
    """From −1 for a lost game to 1 for a won one."""
    return math.tanh(score)


def descend(coefficients: Coefficients, lesson: Lesson, rate: float) -> None:
    step = rate * lesson.difference * (1 - lesson.before**2)
    coefficients[1:] = np.clip(coefficients[1:] + step * lesson.terms[1:], -LARGEST, LARGEST)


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

    def learn(self, coefficients: Coefficients, lesson: Lesson) -> None:
        present = self.active[lesson.terms[self.active] != 0]
        if not lesson.difference or not len(present):
            return
        self._uses[present] += 1
        memory = np.clip(self._uses[present], _SHORTEST_MEMORY, _LONGEST_MEMORY)
        signs = np.sign(lesson.terms[present] * lesson.difference)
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
