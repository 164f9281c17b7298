"""Agents that play any turn game."""

import random
from typing import Any

from agents.core.agent import Budget, Decision
from games.core import InputError, TurnGame


class RandomAgent:
    def __init__(self, game: TurnGame[Any], seed: int | str) -> None:
        self._game = game
        self._random = random.Random(seed)

    def decide(self, state: Any, budget: Budget) -> Decision:
        if not (actions := self._game.legal_actions(state)):
            raise InputError("there is no move to make")
        return Decision(self._random.choice(actions))
