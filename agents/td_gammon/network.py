"""TD-Gammon's networks as arrays and files, and under the backgammon agent's search."""

import functools
import math
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from agents.backgammon.evaluators import Evaluator
from agents.backgammon.kernels import Floats
from agents.backgammon.kernels.primitives import LANES
from agents.backgammon.network import aligned_zeros, check_numbers
from agents.td_gammon.kernels.inputs import ALL_INPUTS, MAX_ACTIVE, PLAIN_INPUTS
from agents.td_gammon.kernels.network import (
    HIDDEN_BIAS,
    OUTPUT_BIAS,
    OUTPUT_ROWS,
    OUTPUTS,
    ROWS,
    Net,
    best_replies,
    evaluate,
)
from games.backgammon.kernels import BAR, CHECKERS, HOME_POINTS, OFF, Board
from games.core import InputError

KIND = "td-gammon-network/1"
_MAX_HIDDEN_UNITS = 512


class LogisticLayers(NamedTuple):
    """Both are [unit below, unit above], with the biases as their last row."""

    hidden: Floats
    output: Floats


def random_layers(units: int, features: bool, random: np.random.Generator) -> LogisticLayers:
    inputs = ALL_INPUTS if features else PLAIN_INPUTS
    shapes = (inputs + 1, units), (units + 1, OUTPUTS)
    return LogisticLayers(*(random.normal(0, 0.1, shape).astype(np.float32) for shape in shapes))


def read_layers(arrays: dict[str, Floats]) -> LogisticLayers:
    hidden, output = (arrays.get(name, np.zeros(0, np.float32)) for name in LogisticLayers._fields)
    if not (
        hidden.ndim == 2
        and len(hidden) - 1 in (PLAIN_INPUTS, ALL_INPUTS)
        and 1 <= hidden.shape[1] <= _MAX_HIDDEN_UNITS
        and output.shape == (hidden.shape[1] + 1, OUTPUTS)
        and hidden.dtype.kind == output.dtype.kind == "f"
    ):
        raise InputError("the weight file's layers are not those of a TD-Gammon network")
    return LogisticLayers(hidden, output)


def packed(layers: LogisticLayers) -> Net:
    """A copy in the kernels' layout, with scratch space for one thread."""
    inputs, units = len(layers.hidden) - 1, layers.hidden.shape[1]
    width = LANES * math.ceil(units / LANES)
    weights = aligned_zeros((ROWS, width))
    weights[:inputs, :units], weights[HIDDEN_BIAS, :units] = layers.hidden[:-1], layers.hidden[-1]
    weights[OUTPUT_ROWS:OUTPUT_BIAS, :units] = layers.output[:-1].T
    weights[OUTPUT_BIAS, :OUTPUTS] = layers.output[-1]
    present, sums, hidden = aligned_zeros((3, width))
    present[:units] = 1
    rows, values = np.zeros(MAX_ACTIVE, np.int64), np.zeros(MAX_ACTIVE, np.float32)
    outputs = aligned_zeros((LANES,))
    return Net(weights, present, inputs == ALL_INPUTS, rows, values, sums, hidden, outputs)


def unpacked(net: Net) -> LogisticLayers:
    inputs, units = ALL_INPUTS if net.features else PLAIN_INPUTS, int(net.present.sum())
    output = net.weights[OUTPUT_ROWS:OUTPUT_BIAS, :units].T
    return LogisticLayers(
        net.weights[[*range(inputs), HIDDEN_BIAS], :units],
        np.vstack([output, net.weights[OUTPUT_BIAS, :OUTPUTS]]),
    )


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


def evaluator_factory(path: Path, arrays: dict[str, Floats]) -> Callable[[], Evaluator]:
    """For the arrays of the weight file at `path`. Raises InputError."""
    layers = read_layers(arrays)
    check_numbers(path, layers)
    return functools.partial(LogisticEvaluator, layers)
