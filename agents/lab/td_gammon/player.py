"""Plays by a network that is still in training."""

import numpy as np

from agents.core import Budget, Decision
from agents.td_gammon.kernels.network import OUTPUTS, PAYOFFS, Net, evaluate
from games.backgammon import Phase, State
from games.backgammon.game import move_action
from games.backgammon.position import Dice, Play, Position, legal_plays


class OnePly:
    """For games without a cube."""

    def __init__(self, net: Net) -> None:
        self._net = net

    def decide(self, state: State, budget: Budget) -> Decision:
        if state.phase is not Phase.MOVE or not state.dice:
            return Decision("roll")
        play = self.best_play(state.position, state.dice)
        return Decision(move_action(play) if play else "move")

    def best_play(self, position: Position, dice: Dice) -> Play | None:
        if not (plays := legal_plays(position, dice)):
            return None
        results = np.array([play.result.flipped() for play in plays], np.int8)
        outputs = np.empty((len(plays), OUTPUTS), np.float32)
        evaluate(self._net, results, outputs)
        won = np.array([play.result.win_size() for play in plays])
        return plays[int(np.argmax(won if won.any() else outputs @ PAYOFFS[1]))]
