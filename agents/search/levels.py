"""The levels that people play against in a one-file game."""

import dataclasses
import random
from typing import Any, NamedTuple

from agents.core import Budget, Decision
from agents.search.alpha_beta import AlphaBeta
from agents.search.expectimax import Expectimax
from agents.search.uct import Uct
from games.core import TurnGame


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
    """With no evaluation, looking ahead finds only wins and losses. UCT picks among the rest."""

    def __init__(self, game: TurnGame[Any], level: Level, seed: int, *, has_chance: bool) -> None:
        self._game, self._level, self._random = game, level, random.Random(seed)
        self._has_evaluation = hasattr(game, "evaluate")
        positions = level.positions if self._has_evaluation else level.positions // 4
        method = Expectimax if has_chance else AlphaBeta
        # However many moves there are, it must see the opponent's win in one.
        least_plies = 1 if has_chance else 2
        self._search = method(game, seed, most_positions=positions, least_plies=least_plies)
        self._uct = Uct(game, seed, simulations=level.simulations)

    def decide(self, state: Any, budget: Budget) -> Decision:
        plies = min(filter(None, (budget.plies, self._level.plies)), default=None)
        share = 1 if self._has_evaluation else 1 / 3
        found = self._search.decide(state, Budget(plies, budget.seconds and share * budget.seconds))
        if not (self._has_evaluation or found.details["solved"]):
            left = budget.seconds and max(0, budget.seconds - found.seconds)
            lost = [each for each in found.candidates if "ends_in" in each.details]
            others = [each.action for each in found.candidates if "ends_in" not in each.details]
            found = self._uct.decide(state, Budget(None, left, budget.simulations), others)
            found = dataclasses.replace(found, candidates=(*found.candidates, *lost))
        if self._random.random() < self._level.slips:
            slip = self._random.choice(self._game.legal_actions(state))
            return dataclasses.replace(found, action=slip, details=found.details | {"slip": True})
        return found
