"""An n-tuple run: a game to watch, its tuples and a step to study."""

import math
from collections import Counter
from pathlib import Path

import numpy as np

from agents.core import Agent, Budget, Decision
from agents.core.estimates import estimate_share, margin_of_mean
from agents.core.weights import load_weights
from agents.lab.exhibition import Exhibition
from agents.lab.experiment import Experiment, work_until_report
from agents.lab.subjects.twenty48 import SHAPES, SUBJECT
from agents.twenty48.bitboard import CELLS, pack, row_table, slides, spawn
from agents.twenty48.expectimax import Expectimax
from agents.twenty48.heuristic_valuer import HeuristicValuer
from agents.twenty48.jit import Floats, Words
from agents.twenty48.network import KIND, load_network
from agents.twenty48.ntuple_td import (
    LANES,
    STEPS_PER_CALL,
    Rates,
    Recipe,
    Tables,
    TupleLearner,
    update,
)
from agents.twenty48.tuple_valuer import TupleValuer
from agents.twenty48.tuples import (
    BATCH,
    SYMMETRIES,
    Shapes,
    exact_patterns,
    index_boards,
    new_batch,
    value_boards,
)
from games.core import InputError, Json
from games.core.phrases import Numeral
from games.core.splitmix import new_counter
from games.twenty48 import State
from games.twenty48.board import DIRECTIONS, legal_directions

_TURNS_PER_SECOND = 20
_LAST_SHARE_OF_RATE = 0.1
# Twice the shipped network. A file of a few kilobytes could otherwise claim a gigabyte.
_MOST_WEIGHTS = 100_000_000

_CALLS_IN_A_SECOND = 45
# No game of 2048 is worth a thousandth of this.
_LARGEST_SANE_WEIGHT = 1e10

_MOVES_FROM_THE_END = 40
_MOST_MOVES = 20_000


class LiveValues:
    """Values and plays by a table that is still in training."""

    def __init__(self, shapes: Shapes, weights: Floats) -> None:
        self._weights, self._batch = weights, new_batch(exact_patterns(shapes))

    def of(self, boards: Words) -> Floats:
        self._batch.boards[: len(boards)] = boards
        value_boards(self._weights, self._batch, len(boards))
        return self._batch.values[: len(boards)].copy()

    def best_move(self, board: np.uint64) -> tuple[int, np.uint64, float] | None:
        """The direction, afterstate and points that promise most, if any tile can move."""
        slid, points = slides(row_table(), board)
        afters = np.array(slid, np.uint64)
        if (afters == board).all():
            return None
        best = int(np.where(afters == board, -np.inf, self.of(afters) + points).argmax())
        return best, afters[best], float(points[best])

    def decide(self, state: State, budget: Budget) -> Decision:
        board = pack([max(tile.bit_length() - 1, 0) for tile in state.cells])
        move = None if board is None else self.best_move(board)
        return Decision(DIRECTIONS[move[0]] if move else legal_directions(state.cells)[0])


class _RepeatableLearner(TupleLearner):
    """Reports after fixed numbers of moves. Iterating raises InputError if the weights diverge."""

    def __init__(self, recipe: Recipe, seed: int) -> None:
        super().__init__(recipe, seed)
        self.values = LiveValues(recipe.shapes, self.tables.weights)

    def _pieces_per_report(self) -> int:
        return work_until_report(self.moves // (STEPS_PER_CALL * LANES), _CALLS_IN_A_SECOND)

    def _metrics(self, results: list[int], seconds: float) -> dict[str, float]:
        weights = self.tables.weights
        if not -_LARGEST_SANE_WEIGHT < weights.min() <= weights.max() < _LARGEST_SANE_WEIGHT:
            raise InputError("the run diverged: choose a lower learning rate")
        more = {"td_error": self._td_error(), "moves": self.moves}
        return self._strength() | self._margins() | more

    def _margins(self) -> dict[str, float]:
        scores, tiles = self.recent_games()
        if len(scores) < 2:
            return {}
        return {
            "mean_score_margin": margin_of_mean(scores.var(ddof=1), len(scores)),
            "reached_2048_margin": estimate_share((1.0 * (tiles >= 2048)).tolist()).margin or 0,
        }

    def _td_error(self) -> float:
        """Over the latest moves of the games under way, as a share of their values."""
        lanes, squared, total = self.lanes, 0.0, 0.0
        for lane, end in enumerate(lanes.lengths):
            moves = slice(max(0, end - BATCH), end)
            values = self.values.of(lanes.afterstates[lane, moves]).astype(np.float64)
            targets = lanes.points[lane, moves][1:] + values[1:]
            squared += ((targets - values[:-1]) ** 2).sum()
            total += (targets**2).sum()
        return math.sqrt(squared / total) if total else 0.0


class _CompactExhibition(Exhibition):
    def _view(self) -> str:
        """The score, a space, and each cell's exponent in base 36."""
        digits = (np.base_repr(max(tile.bit_length() - 1, 0), 36) for tile in self._state.cells)
        return f"{self._state.score} {''.join(digits)}"


class TupleExperiment(Experiment):
    learner: _RepeatableLearner

    def __init__(self, values: Json, seed: int) -> None:
        self._shapes = SHAPES[values["tuples"]]
        recipe = Recipe(
            self._shapes,
            moves=values["million_moves"] * 1_000_000,
            trace=values["trace_decay"],
            step=values["learning_rate"],
            last_step=values["learning_rate"] * _LAST_SHARE_OF_RATE,
            coherence=values["method"] == "tc",
            optimism=float(values["optimism"]),
        )
        self.learner = _RepeatableLearner(recipe, seed)
        self._exhibition = _CompactExhibition(
            "2048", SUBJECT.game_settings, _TURNS_PER_SECOND, seed
        )

    def scene(self, seconds: float) -> Json:
        game = self._exhibition.scene(self.learner.values, seconds)
        tiles = Counter(self.learner.recent_games()[1].tolist())
        return game | {"shapes": self._shapes, "largest_tiles": sorted(tiles.items())}

    def step(self) -> Json:
        learner = self.learner
        board = learner.lanes.boards[0]
        return _step_near_the_end(self._shapes, learner.tables, learner.rates, board)

    @classmethod
    def check_weights(cls, path: Path) -> None:
        if 8 * np.size(load_weights(path, KIND).arrays.get("present", ())) > _MOST_WEIGHTS:
            raise InputError("the network has more than %s weights", Numeral(_MOST_WEIGHTS))
        load_network(path)

    @classmethod
    def make_agent(cls, path: Path, seed: int) -> Agent:
        return Expectimax([TupleValuer(load_network(path)), HeuristicValuer()], plies=1)


def _step_near_the_end(shapes: Shapes, tables: Tables, rates: Rates, board: np.uint64) -> Json:
    """Plays from `board` until the game is lost, and learns backwards on a copy of the tables."""
    moves = _play_out(LiveValues(shapes, tables.weights), board)[::-1][:_MOVES_FROM_THE_END]
    tables, batch = Tables(*(array.copy() for array in tables)), new_batch(exact_patterns(shapes))
    batch.boards[: len(moves)] = [after for _, after, _ in moves]
    index_boards(batch, BATCH)
    steps: list[Json] = []
    following: Json = {}
    target = 0.0
    for slot, (direction, after, points) in enumerate(moves):
        indices = batch.indices[:, slot]
        weights = tables.weights[indices]
        signed, absolute = tables.errors.reshape(-1, 2)[indices[0]].tolist()
        new_value = float(update(tables, batch, slot, target, rates))
        if following:
            step = following | {
                "cells": _tiles(after),
                "moves_left": slot,
                "features": len(indices),
                "value": float(weights.sum()),
                "target": target,
                "error": target - float(weights.sum()),
                "rate": rates.step,
                "trace": rates.trace,
                "coherence": abs(signed) / absolute if rates.coherence and absolute else 1.0,
                "tuple": list(shapes[0]),
                "uses": int((indices[:SYMMETRIES] == indices[0]).sum()),
                "weight": float(weights[0]),
                "new_weight": float(tables.weights[indices[0]]),
                "new_value": float(tables.weights[indices].sum()),
            }
            steps.append(step)
        following = {
            "next_cells": _tiles(after),
            "next_move": DIRECTIONS[direction],
            "points": points,
            "next_value": new_value,
            "next_target": target,
        }
        target = points + rates.trace * target + (1 - rates.trace) * new_value
    return max(steps, key=_clarity, default={})


def _clarity(step: Json) -> tuple[bool, bool, float]:
    """A lesson is best with a weight that counts once, some points, and a large change."""
    return step["uses"] == 1, step["points"] > 0, abs(step["new_weight"] - step["weight"])


def _play_out(values: LiveValues, board: np.uint64) -> list[tuple[int, np.uint64, float]]:
    moves: list[tuple[int, np.uint64, float]] = []
    random = new_counter(0)
    while len(moves) < _MOST_MOVES and (move := values.best_move(board)):
        moves.append(move)
        board = np.uint64(spawn(move[1], random))
    return moves


def _tiles(board: np.uint64) -> list[int]:
    return [1 << (int(board) >> 4 * cell & 15) & ~1 for cell in range(CELLS)]
