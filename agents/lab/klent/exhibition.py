"""An exhibition game in which each position comes with what the network thinks of its moves."""

from agents.core import Agent, Budget, Decision
from agents.lab.exhibition import Exhibition
from games.core import Json

# Go's largest board has 82 moves and Hex's 122. Doubles in backgammon can have thousands.
_MOST_MOVES = 122
_DIGITS = 3


class AnnotatedExhibition(Exhibition):
    """A turn's `moves` are those of the position that it leads to: action, policy and Q.

    `next` is the one that the following turn plays.
    """

    _planned: Decision

    def _choose(self, agent: Agent) -> str:
        return self._planned.action

    def _take_turn(self, agent: Agent) -> Json:
        turn = super()._take_turn(agent)
        if self._rules.actor(self._state) is None:
            return turn | {"moves": [], "next": None}
        self._planned = agent.decide(self._state, Budget())
        ranked = sorted(self._planned.candidates, key=lambda each: -each.details["policy"])
        moves = [
            (each.action, round(each.details["policy"], _DIGITS), round(each.details["q"], _DIGITS))
            for each in ranked[:_MOST_MOVES]
        ]
        return turn | {"moves": moves, "next": self._planned.action}
