"""Backgammon as a search of a few plies needs it: one game, no cube, and 21 rolls."""

from dataclasses import replace
from typing import Any

from agents.backgammon.evaluators import new_evaluator
from games.backgammon import BACKGAMMON, Phase, State
from games.backgammon.state import Rules
from games.core import InputError

_ROLLS = [(f"dice {a}-{b}", 1 if a == b else 2) for a in range(6, 0, -1) for b in range(a, 0, -1)]
_RULES = Rules(cube=False)
_SUREST = 0.989


class Cubeless:
    def __init__(self) -> None:
        self._evaluator = new_evaluator()

    def __getattr__(self, name: str) -> Any:
        return getattr(BACKGAMMON, name)

    def start(self, settings: object) -> State:
        return State(_RULES)

    def adopt(self, state: State) -> State:
        """The same checkers and dice. Raises InputError."""
        if state.phase is Phase.RESIGNED:
            raise InputError("a resignation is waiting for its answer")
        phase = Phase.MOVE if state.phase is Phase.MOVE else Phase.DICE
        dice = state.dice if phase is Phase.MOVE else None
        return State(_RULES, phase, state.sides, state.turn, dice, game_number=1)

    def chance_outcomes(self, state: State) -> Any:
        return _ROLLS if state.phase is Phase.DICE else BACKGAMMON.chance_outcomes(state)

    def apply(self, state: State, action: str) -> State:
        after = BACKGAMMON.apply(state, action)
        return replace(after, phase=Phase.DICE) if after.phase is Phase.ROLL else after

    def evaluate(self, state: State) -> float:
        """The lead that the searches turn into our network's chance of winning, less of losing."""
        wins = float(self._evaluator.outcomes(state.position.board()[None])[0, 3:].sum())
        result = max(-_SUREST, min(2 * wins - 1, _SUREST))
        return (-result if state.turn else result) / (0.99 - abs(result))
