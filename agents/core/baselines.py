"""Agents that play any turn game."""

import random
from typing import Any

from agents.core.agent import Budget, Decision
from games.core import TurnGame


class RandomAgent:
    def __init__(self, game: TurnGame[Any], seed: int) -> None:
        self._game = game
        self._random = random.Random(seed)

    def decide(self, state: Any, budget: Budget) -> Decision:
        return Decision(self._random.choice(self._game.legal_actions(state)))
