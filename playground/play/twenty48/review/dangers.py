"""The danger after each direction, by a search that treats them all alike.

The default agent's own search leaves a move that looks poor at its first estimate, which is often
far too high. That does for choosing a move, and not for grading one.
"""

from agents.core import Budget
from agents.twenty48.expectimax import Expectimax
from agents.twenty48.network import load_network
from agents.twenty48.player import problem_of
from agents.twenty48.scaling import ScaledBoard, scale_down
from agents.twenty48.tuple_valuer import TupleValuer
from games.twenty48 import State


class _ChanceOfGoingOn(TupleValuer):
    def unit(self, scaled: ScaledBoard) -> float:
        return 1.0


class Dangers:
    """For one thread."""

    def __init__(self) -> None:
        self._search = Expectimax([_ChanceOfGoingOn(load_network())])

    def at(self, state: State, plies: int) -> dict[str, float]:
        """Empty for a board that the network does not know."""
        if problem_of(scale_down(state)) is None:
            return {}
        candidates = self._search.decide(state, Budget(plies)).candidates
        return {each.action: max(1 - each.value, 0.0) for each in candidates}
