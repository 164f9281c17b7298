"""What search, rollouts and learning ask of a network, whichever kind it is."""

import functools
import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from agents.backgammon import bearoff, network, two_sided
from agents.backgammon.kernels import Doubles, Floats
from agents.backgammon.kernels.bearoff import any_home
from agents.backgammon.kernels.cube import CUBE_LEVELS, Stakes, estimate_equities
from agents.backgammon.kernels.network import OUTCOMES, Layers, evaluate
from agents.backgammon.kernels.plays import ROLL_CHANCES, ROLLS, best_replies, list_results
from agents.backgammon.kernels.pruning import shortlisted_replies
from agents.core.registry import BACKGAMMON_NETWORKS
from agents.core.weights import cached_by_file, load_weights
from games.backgammon.kernels import CHECKERS, OFF, Board, Plays
from games.backgammon.position import Dice

SHORTLIST_MARGIN = 3.0


class Evaluator(ABC):
    """Scratch space for one thread. `positions` counts the network's evaluations."""

    def __init__(self) -> None:
        self.positions = 0
        self._choices = network.new_choices()

    def plays(self, board: Board, dice: Dice) -> tuple[Plays, Board]:
        """Each play's steps, and its result with the opponent on roll."""
        count = list_results(board, *dice, self._choices)
        return self._choices.plays[:count].copy(), self._choices.results[:count].copy()

    def outcomes(self, boards: Board) -> Floats:
        """For the side on roll in each board."""
        outcomes = np.empty((len(boards), OUTCOMES), np.float32)
        self._evaluate(boards, outcomes)
        self.positions += len(boards)
        return outcomes

    def equities(self, boards: Board, outcomes: Floats, stakes: Stakes, side: int) -> Doubles:
        """By [board, level, owner], for `side`, who is on roll and does not double now."""
        equities = np.empty((len(boards), CUBE_LEVELS, 2))
        estimate_equities(boards, outcomes, stakes, side, equities)
        return equities

    def is_exact(self, boards: Board, _stakes: Stakes) -> NDArray[np.bool_]:
        """Where no search can improve on the outcomes and equities."""
        return np.asarray(boards[:, 1, OFF] == CHECKERS)

    def replies(self, boards: Board, payoffs: Floats) -> tuple[Board, Floats]:
        """For each board and each of ROLLS, the best play's result and outcomes.

        The `payoffs`, like the results and outcomes, are the opponent's.
        """
        count = len(boards) * len(ROLLS)
        results = np.empty((count, *boards.shape[1:]), np.int8)
        outcomes = np.empty((count, OUTCOMES), np.float32)
        self.positions += self._reply(boards, payoffs, results, outcomes)
        return results, outcomes

    @abstractmethod
    def _evaluate(self, boards: Board, outcomes: Floats) -> None: ...

    @abstractmethod
    def _reply(self, boards: Board, payoffs: Floats, results: Board, outcomes: Floats) -> int: ...


class PlainEvaluator(Evaluator):
    """The network alone, which values every play."""

    def __init__(self, layers: Layers) -> None:
        super().__init__()
        self._layers, self._units = Layers(*layers), network.new_activations(layers)

    def _evaluate(self, boards: Board, outcomes: Floats) -> None:
        evaluate(self._layers, boards, self._units, outcomes)

    def _reply(self, boards: Board, payoffs: Floats, results: Board, outcomes: Floats) -> int:
        scratch = self._units, self._choices
        return best_replies(self._layers, boards, payoffs, *scratch, results, outcomes)


class RefinedEvaluator(PlainEvaluator):
    """The network with its pruner and the bear-off tables."""

    def __init__(self, layers: network.RefinedLayers, margin: float = SHORTLIST_MARGIN) -> None:
        super().__init__(layers)
        self._pruning = network.new_pruner(layers.pruner), margin

    def equities(self, boards: Board, outcomes: Floats, stakes: Stakes, side: int) -> Doubles:
        equities = super().equities(boards, outcomes, stakes, side)
        if stakes.money and any_home(boards) and (short := two_sided.covers(boards)).any():
            equities[short] = two_sided.money_equities(boards[short], stakes, side)
        return equities

    def is_exact(self, boards: Board, stakes: Stakes) -> NDArray[np.bool_]:
        finished = super().is_exact(boards, stakes)
        if any_home(boards) and (stakes.money or not stakes.may_double[:, 0].any()):
            return finished | two_sided.covers(boards)
        return finished

    def _evaluate(self, boards: Board, outcomes: Floats) -> None:
        super()._evaluate(boards, outcomes)
        _look_up_bearoffs(boards, outcomes)

    def _reply(self, boards: Board, payoffs: Floats, results: Board, outcomes: Floats) -> int:
        scratch = self._units, self._choices
        evaluated = shortlisted_replies(
            self._layers, *self._pruning, boards, payoffs, *scratch, results, outcomes
        )
        _look_up_bearoffs(results, outcomes)
        return evaluated


def new_evaluator(weights: Path | None = None) -> Evaluator:
    """For the shipped network, or the one in this file. Raises InputError."""
    return _evaluator_factory(weights or network.SHIPPED)()


@cached_by_file(16)
def _evaluator_factory(path: Path) -> Callable[[], Evaluator]:
    weights = load_weights(path)
    if reader := BACKGAMMON_NETWORKS.get(weights.kind):
        factory: Callable[[], Evaluator] = pkgutil.resolve_name(reader)(path, weights.arrays)
        return factory
    layers = network.load_layers(path)
    if isinstance(layers, network.RefinedLayers):
        return functools.partial(RefinedEvaluator, layers)
    return functools.partial(PlainEvaluator, layers)


def mean_over_rolls(values: Floats | Doubles) -> Floats | Doubles:
    """From a row for each board and roll to a row for each board."""
    by_roll = values.reshape(len(values) // len(ROLLS), len(ROLLS), -1)
    return (ROLL_CHANCES @ by_roll).reshape(-1, *values.shape[1:])


def _look_up_bearoffs(boards: Board, outcomes: Floats) -> None:
    if not any_home(boards):
        return
    home, short = bearoff.both_home(boards), two_sided.covers(boards)
    if (long := home & ~short).any():
        outcomes[long] = bearoff.bearoff_outcomes(boards[long])
    if short.any():
        outcomes[short] = two_sided.outcomes(boards[short])
