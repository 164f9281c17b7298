"""What search, rollouts and learning ask of a network, whichever kind it is."""

import functools
import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from agents.backgammon import network
from agents.backgammon.kernels import Doubles, Floats
from agents.backgammon.kernels.bearoff import (
    any_home,
    look_up_equities,
    look_up_outcomes,
    mark_short,
)
from agents.backgammon.kernels.cube import CUBE_LEVELS, Stakes, estimate_equities
from agents.backgammon.kernels.network import OUTCOMES, Layers, evaluate
from agents.backgammon.kernels.plays import ROLL_CHANCES, ROLLS, best_replies, list_results
from agents.backgammon.kernels.pruning import shortlisted_replies
from agents.backgammon.kernels.ranking import rank, rank_by_network
from agents.backgammon.play_table import PlayTable
from agents.backgammon.two_sided import both_tables
from agents.core.registry import BACKGAMMON_NETWORKS
from agents.core.weights import cached_by_file, load_weights
from games.backgammon.kernels import CHECKERS, OFF, Board
from games.backgammon.position import Dice

SHORTLIST_MARGIN = 3.0


class Evaluator(ABC):
    """Scratch space for one thread. `positions` counts the network's evaluations."""

    def __init__(self) -> None:
        self.positions = 0
        self._choices = network.new_choices()

    def rank_first_ply(self, table: PlayTable, dice: Dice, stakes: Stakes) -> int:
        """Fill the table for its board, and return the number of plays."""
        count = list_results(table.board, *dice, table.choices)
        results, outcomes = table.choices.results[:count], table.choices.outcomes[:count]
        outcomes[:], table.order[:count] = self.outcomes(results), range(count)
        by_cube = self.equities(results, outcomes, stakes, 1)
        rank(table.order[:count], results, outcomes, by_cube, stakes, 1, table.values)
        return count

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

    def rank_first_ply(self, table: PlayTable, dice: Dice, stakes: Stakes) -> int:
        parts = self._layers[:], self._units[:], table.choices[:], stakes[:]
        count = rank_by_network(table.board, dice, parts, table.by_cube, table.order, table.values)
        self.positions += count
        return count or super().rank_first_ply(table, dice, stakes)

    def equities(self, boards: Board, outcomes: Floats, stakes: Stakes, side: int) -> Doubles:
        equities = super().equities(boards, outcomes, stakes, side)
        if stakes.money and any_home(boards):
            look_up_equities(both_tables(), boards, stakes, side, equities)
        return equities

    def is_exact(self, boards: Board, stakes: Stakes) -> NDArray[np.bool_]:
        exact = super().is_exact(boards, stakes)
        if any_home(boards) and (stakes.money or not stakes.may_double[:, 0].any()):
            mark_short(both_tables(), boards, exact)
        return exact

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
    if any_home(boards):
        look_up_outcomes(both_tables(), boards, outcomes)
