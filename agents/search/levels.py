"""The levels that people play against in a one-file game."""

import dataclasses
import math
import random
import time
from typing import Any, NamedTuple

from agents.core import Budget, Candidate, Decision
from agents.search.alpha_beta import AlphaBeta
from agents.search.expectimax import Expectimax
from agents.search.threats import Threats
from agents.search.uct import Uct
from agents.search.values import WIN
from games.core import TurnGame

_USUAL_WIDTH = 20
"""With more legal actions than this, a position is taken to cost more in proportion."""
_WIDEST_FOR_TWO_PLIES = 100
_LEAST_PLAYOUT_MOVES = 10_000


class Level(NamedTuple):
    plies: int | None  # None is as deep as its positions allow
    positions: int
    simulations: int  # for a game with no evaluation
    slips: float = 0.0  # the share of moves that it makes at random


LEVELS = {
    "beginner": Level(1, 1000, simulations=10, slips=0.5),
    "casual": Level(2, 2000, simulations=40, slips=0.2),
    "intermediate": Level(3, 5000, simulations=200, slips=0.05),
    "advanced": Level(5, 20_000, simulations=1000),
    "expert": Level(None, 120_000, simulations=5000),
}


class LevelAgent:
    """With no evaluation, looking ahead finds only wins and losses. UCT picks among the rest.

    From two plies on it takes a win in one and stops a loss in one, even where it would slip.
    """

    def __init__(self, game: TurnGame[Any], level: Level, seed: int, *, has_chance: bool) -> None:
        self._game, self._level, self._random = game, level, random.Random(seed)
        self._has_evaluation = hasattr(game, "evaluate")
        self._search = (Expectimax if has_chance else AlphaBeta)(game, seed)
        self._uct = Uct(game, seed, simulations=level.simulations)

    def decide(self, state: Any, budget: Budget) -> Decision:
        started, actions = time.perf_counter(), list(self._game.legal_actions(state))
        plies = min(filter(None, (budget.plies, self._level.plies)), default=None)
        deadline = math.inf if budget.seconds is None else started + budget.seconds
        threats = Threats(self._game, state, deadline)
        if is_wary := self._game.seats == 2 and plies != 1:
            threats.survey()
        # Checking the chosen move may take as long as the survey, and the last playout overruns.
        left = budget.seconds and max(0, budget.seconds - 4 * (time.perf_counter() - started))
        self._limit_work(len(actions), budget)
        found = self._searched(state, Budget(plies, left, budget.simulations), threats)
        wins_at_once = found.candidates[0].details.get("ends_in") == 1

        if self._random.random() < self._level.slips and not (is_wary and wins_at_once):
            if is_wary:
                slip = threats.first_safe(self._random.sample(actions, len(actions)))
            else:
                slip = self._random.choice(actions)
            if slip:
                details = found.details | {"slip": True}
                return dataclasses.replace(found, action=slip, details=details)
        return found

    def _limit_work(self, width: int, budget: Budget) -> None:
        """With no limits given it counts work and not time, so that a seed repeats its games."""
        is_open = budget == Budget()
        share = min(1, _USUAL_WIDTH / max(1, width)) if is_open else 1
        positions = share * self._level.positions
        if not self._has_evaluation:
            positions /= 4
        elif width <= _WIDEST_FOR_TWO_PLIES:
            positions = max(positions, width * (width + 2))
        self._search.most_positions = math.ceil(positions)
        moves = share * max(_LEAST_PLAYOUT_MOVES, self._level.positions / 2)
        self._uct.most_moves = moves if is_open else math.inf

    def _searched(self, state: Any, budget: Budget, threats: Threats) -> Decision:
        share = 1 if self._has_evaluation else 1 / 3
        seconds = budget.seconds and share * budget.seconds
        found = self._search.decide(state, Budget(budget.plies, seconds))
        if found.details["solved"]:
            return found
        needs_check = found.depth < 2 and bool(threats.safe)
        if needs_check:
            found = _with_losses_last(found, threats)
        if not self._has_evaluation:
            left = budget.seconds and max(0, budget.seconds - found.seconds)
            lost = [each for each in found.candidates if "ends_in" in each.details]
            others = [each.action for each in found.candidates if "ends_in" not in each.details]
            found = self._uct.decide(state, Budget(None, left, budget.simulations), others)
            found = dataclasses.replace(found, candidates=(*found.candidates, *lost))
        if not needs_check:
            return found
        ranked = [each.action for each in found.candidates]
        action = threats.first_safe(ranked) or threats.safe[0]
        if action not in ranked:  # UCT has had no time to try it.
            found = dataclasses.replace(found, candidates=(*found.candidates, Candidate(action, 0)))
        return dataclasses.replace(_with_losses_last(found, threats), action=action)


def _with_losses_last(found: Decision, threats: Threats) -> Decision:
    others, losses = [], []
    for each in found.candidates:
        if "ends_in" in each.details:
            losses.append(each)
        elif each.action in threats.losing:
            losses.append(Candidate(each.action, -WIN, 2, {"ends_in": 2}))
        else:
            others.append(each)
    return dataclasses.replace(found, candidates=(*others, *losses))
