"""Iterative deepening: search one ply deep, then two, and so on while the budget lasts.

Minimax, alpha-beta and expectimax share this, and differ only in `value`.
"""

import math
import random
import time
from abc import ABC, abstractmethod
from typing import Any

from agents.core import Budget, Candidate, Decision
from agents.search.observer import Observer
from agents.search.values import WIN, Evaluation, final_value, guessed_value
from games.core import CHANCE, InputError, TurnGame

POSITIONS = 10_000
MAX_PLIES = 100

Path = tuple[str, ...]


class _OutOfBudget(Exception):
    pass


class DepthSearch(ABC):
    def __init__(
        self,
        game: TurnGame[Any],
        seed: int = 0,
        *,
        evaluate: Evaluation | None = None,
        observe: Observer | None = None,
        usual_positions: int = POSITIONS,
        most_positions: int | None = None,
    ) -> None:
        """`usual_positions` limits a decision whose budget names neither plies nor seconds."""
        self.game, self.observe = game, observe
        self.evaluate = evaluate or getattr(game, "evaluate", None)
        self._random = random.Random(seed)
        self._usual_positions, self.most_positions = usual_positions, most_positions
        self.seat, self.positions = 0, 0
        self._last_position, self._deadline, self._has_guessed = math.inf, math.inf, False

    @abstractmethod
    def value(self, state: Any, depth: int, path: Path) -> float:
        """For `self.seat`, looking `depth` moves ahead. `path` led here from the root."""

    def search(self, state: Any, depth: int) -> float:
        """One search to a fixed depth, as in a textbook: the value for the seat to act."""
        self._begin(state)
        self._begin_round()
        return self.value(state, depth, ())

    def decide(self, state: Any, budget: Budget) -> Decision:
        started, seconds = time.perf_counter(), budget.seconds
        self._begin(state)
        actions = list(self.game.legal_actions(state))
        self._random.shuffle(actions)  # Equal moves take turns.
        candidates = self._deepened(state, [Candidate(each, 0.0, 0) for each in actions], 1)
        is_open = budget.plies is None and seconds is None
        usual = self._usual_positions if is_open else math.inf
        self._last_position = self.most_positions or usual
        self._deadline = math.inf if seconds is None else started + seconds
        depth, deepest = 1, MAX_PLIES if budget.plies is None else min(budget.plies, MAX_PLIES)
        # A win does not end the search, since the other moves' values are shown too.
        while depth < deepest and self._has_guessed:
            try:
                candidates = self._deepened(state, candidates, depth + 1)
            except _OutOfBudget:
                break
            depth += 1
        details = {"solved": not self._has_guessed or self._is_certain(candidates[0])}
        spent = time.perf_counter() - started
        return Decision(
            candidates[0].action, tuple(candidates), depth, self.positions, spent, details
        )

    def leaf_value(self, state: Any, actor: int | None, depth: int) -> float | None:
        """Counts a visit. Gives the value if the search ends here, and otherwise None."""
        self.positions += 1
        if self.positions > self._last_position or time.perf_counter() > self._deadline:
            raise _OutOfBudget
        if actor is None:
            return final_value(self.game, state, self.seat)
        if depth > 0 or (actor == CHANCE and depth == 0):
            return None
        self._has_guessed = True
        return guessed_value(self.game, self.evaluate, state, self.seat)

    def _begin(self, state: Any) -> None:
        if (seat := self.game.actor(state)) is None or seat == CHANCE:
            raise InputError("there is no move to make")
        self.seat, self.positions = seat, 0
        self._last_position = self._deadline = math.inf

    def _begin_round(self) -> None:
        self._has_guessed = False

    def _deepened(self, state: Any, candidates: list[Candidate], depth: int) -> list[Candidate]:
        """Each move gets its exact value. The quickest win is first, or the slowest loss."""
        had_guessed = self._has_guessed
        self._begin_round()
        try:
            found = [
                each if self._is_certain(each) else self._valued(state, each.action, depth)
                for each in candidates
            ]
        except _OutOfBudget:
            self._has_guessed = had_guessed
            raise
        return sorted(found, key=lambda each: (-each.value, each.depth * each.value))

    def _valued(self, state: Any, action: str, depth: int) -> Candidate:
        value = self.value(self.game.apply(state, action), depth - 1, (action,))
        is_certain = self.game.seats == 2 and abs(value) == WIN
        return Candidate(action, value + 0.0, depth, {"ends_in": depth} if is_certain else {})

    def _is_certain(self, candidate: Candidate) -> bool:
        return "ends_in" in candidate.details
