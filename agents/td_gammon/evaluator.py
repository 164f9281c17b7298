"""A TD-Gammon network under the same search as the main one."""

import numpy as np

from agents.backgammon._evaluators import Evaluator
from agents.backgammon.kernels.jit import Floats
from agents.td_gammon.kernels.network import OUTPUTS, best_replies, evaluate
from agents.td_gammon.network import LogisticLayers, packed
from games.backgammon.kernels import BAR, CHECKERS, HOME_POINTS, OFF, Board


class LogisticEvaluator(Evaluator):
    def __init__(self, layers: LogisticLayers) -> None:
        super().__init__()
        self._net = packed(layers)

    def _evaluate(self, boards: Board, outcomes: Floats) -> None:
        """Four free outputs become six chances that add up. No backgammon is foreseen."""
        outputs = np.empty((len(boards), OUTPUTS), np.float32)
        evaluate(self._net, boards, outputs)
        wins, gammons, losses, gammons_lost = outputs.T
        wins = (1 + wins - losses) / 2
        outcomes[:] = 0
        outcomes[:, 4] = np.minimum(gammons, wins) * (boards[:, 1, OFF] == 0)
        outcomes[:, 1] = np.minimum(gammons_lost, 1 - wins) * (boards[:, 0, OFF] == 0)
        outcomes[:, 2], outcomes[:, 3] = 1 - wins - outcomes[:, 1], wins - outcomes[:, 4]
        lost = np.flatnonzero(boards[:, 1, OFF] == CHECKERS)
        losers = boards[lost, 0]
        extra = (losers[:, OFF] == 0) * (1 + losers[:, BAR - HOME_POINTS :].any(axis=1))
        outcomes[lost] = 0
        outcomes[lost, 2 - extra] = 1

    def _reply(self, boards: Board, payoffs: Floats, results: Board, outcomes: Floats) -> int:
        # The opponent, whose payoffs these are, will be on roll and so is White.
        _, lost_gammon, lost, won, won_gammon, _ = payoffs
        swing = (won - lost) / 2
        ours = -np.array([swing, won_gammon - won, -swing, lost_gammon - lost], np.float32)
        evaluated = best_replies(self._net, boards, ours, self._choices.plays, results)
        self._evaluate(results, outcomes)
        return evaluated
