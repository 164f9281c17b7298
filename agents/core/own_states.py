"""Lets an agent that was made for a file's own rules play the game that the registry lists."""

from typing import Any

from agents.core.agent import Agent, Budget, Decision
from games.core.file_game import FileGame


class OnOwnStates:
    """An exception in the file's code becomes a `GameFault` that names its line."""

    def __init__(self, game: FileGame, agent: Agent) -> None:
        self._game, self._agent = game, agent

    def decide(self, state: Any, budget: Budget) -> Decision:
        found: Decision = self._game.guarded(
            self._agent.decide, self._game.own_state(state), budget
        )
        return found
