"""Learning from search: pairs of rival plays for the large network, rankings for the pruner."""

import math

import numpy as np

from agents.backgammon.kernels import Floats, Integers, inner, kernel
from agents.backgammon.kernels.learning import backpropagate
from agents.backgammon.kernels.network import BATCH, BLOCK, OUTCOMES, Activations, Layers, evaluate
from agents.backgammon.kernels.plays import POINTS, ROLLS, Choices, evaluate_plays
from agents.backgammon.kernels.primitives import LANES, add_scaled, load, store
from agents.backgammon.kernels.pruning import (
    CHANGE_ROWS,
    OUTPUT_ROW,
    Pruner,
    highest,
    read_board,
    score_plays,
)
from agents.backgammon.kernels.raw import make_play, unmake_play
from games.backgammon.kernels import BAR, Board
from games.core.kernels import int64

# The pruner learns that a play this much worse than another is e times less likely to be best.
_TEMPERATURE = 0.015
_TAKEN = np.float32(-1e9)


@kernel
def pick_rivals(
    layers: Layers,
    boards: Board,
    rolls: Integers,
    ranks: Integers,
    units: Activations,
    choices: Choices,
    pruner: Pruner,
    gradient: Floats,
    equities: Floats,
    work: Floats,
    pairs: Board,
) -> None:
    """For each board and its roll, write the results of the best play and of the one at its rank.

    The pruner's gradients for these rolls are added to `gradient`.
    """
    for at in range(len(boards)):
        high, low = ROLLS[rolls[at], 0], ROLLS[rolls[at], 1]
        count = evaluate_plays(layers, boards[at], high, low, units, choices)
        for index in range(count):
            equities[index] = -_equity(choices.outcomes[index])
        if count > 1:
            _add_pruner_gradient(pruner, boards[at], choices, equities[:count], gradient, work)
        for rank in range(min(ranks[at] + 1, count)):
            best = highest(equities, count)[0]
            equities[best] = _TAKEN
            for slot in range(min(rank, 1), 2):
                for side in range(2):
                    for place in range(BAR + 1):
                        pairs[at, slot, side, place] = choices.results[best, side, place]


@kernel
def add_pair_gradients(
    layers: Layers,
    boards: Board,
    targets: Floats,
    contrast: float,
    gradients: Layers,
    units: Activations,
    errors: Activations,
) -> None:
    """Boards come in pairs. The loss is each one's cross-entropy, and `contrast` times half the
    squared error of their difference in equity, which is what choosing between them rests on."""
    for start in range(0, len(boards), BATCH):
        evaluate(layers, boards[start : start + BATCH], units, errors.last)
        size = min(BATCH, len(boards) - start)
        for first in range(0, size, 2):
            miss = _equity(errors.last[first]) - _equity(targets[start + first])
            miss -= _equity(errors.last[first + 1]) - _equity(targets[start + first + 1])
            for at in range(first, first + 2):
                chances, pull = errors.last[at], contrast * (miss if at == first else -miss)
                equity = _equity(chances)
                for outcome in range(OUTCOMES):
                    slope = chances[outcome] * (POINTS[outcome] - equity)
                    chances[outcome] += pull * slope - targets[start + at, outcome]
        backpropagate(layers, gradients, units, errors, size)


@inner
def _equity(outcomes: Floats) -> np.float32:
    equity = np.float32(0)
    for outcome in range(OUTCOMES):
        equity += outcomes[outcome] * POINTS[outcome]
    return equity


@inner
def _add_pruner_gradient(
    pruner: Pruner, board: Board, choices: Choices, equities: Floats, gradient: Floats, work: Floats
) -> None:
    """Cross-entropy between the softmax of its scores and that of the equities."""
    count, plays = len(equities), choices.plays
    read_board(pruner, board)
    score_plays(pruner, board, plays, count)
    scores = pruner.scores[:count]
    offered, deserved = _log_sum(scores, 1.0), _log_sum(equities, 1 / _TEMPERATURE)
    sums, errors, context_errors = work[0], work[1], work[2]
    context_errors[:] = 0
    for index in range(count):
        error = math.exp(scores[index] - offered)
        error -= math.exp(equities[index] / _TEMPERATURE - deserved)
        if abs(error) < 1e-3:
            continue
        changes, hits = make_play(board, plays, index, int64(0), pruner.rows, pruner.values)
        unmake_play(board, plays, index, hits)
        sums[:] = 0
        _add_row(sums, pruner.context, np.float32(1))
        for change in range(changes):
            _add_row(sums, pruner.weights[CHANGE_ROWS + pruner.rows[change]], pruner.values[change])
        for unit in range(BLOCK):
            fired = np.float32(error) * (sums[unit] > 0)
            gradient[OUTPUT_ROW, unit] += fired * sums[unit]
            errors[unit] = fired * pruner.weights[OUTPUT_ROW, unit]
        _add_row(context_errors, errors, np.float32(1))
        for change in range(changes):
            _add_row(gradient[CHANGE_ROWS + pruner.rows[change]], errors, pruner.values[change])
    for index in range(read_board(pruner, board)):
        _add_row(gradient[pruner.rows[index]], context_errors, pruner.values[index])


@inner
def _log_sum(logits: Floats, scale: float) -> float:
    peak, total = highest(logits, len(logits))[1] * scale, 0.0
    for logit in logits:
        total += math.exp(logit * scale - peak)
    return float(peak + math.log(total))


@inner
def _add_row(total: Floats, row: Floats, factor: np.float32) -> None:
    for unit in range(0, BLOCK, LANES):
        store(total, unit, add_scaled(load(total, unit), load(row, unit), factor))
