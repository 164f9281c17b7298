"""One update in numbers: the training kernel learns the end of a game, on a copy of the tables."""

import numpy as np

from agents.lab.twenty48.values import LiveValues
from agents.twenty48._jit import random_state
from agents.twenty48.bitboard import CELLS, spawn
from agents.twenty48.selfplay import Rates, Tables, update
from agents.twenty48.tuples import BATCH, SYMMETRIES, Shapes, index_boards, new_batch
from games.core import Json
from games.twenty48.board import DIRECTIONS

_MOVES_FROM_THE_END = 40
_MOST_MOVES = 20_000


def step_near_the_end(shapes: Shapes, tables: Tables, rates: Rates, board: np.uint64) -> Json:
    """Plays on from `board` until the game is lost, and learns backwards from there."""
    moves = _play_out(LiveValues(shapes, tables.weights), board)[::-1][:_MOVES_FROM_THE_END]
    tables, batch = Tables(*(array.copy() for array in tables)), new_batch(shapes)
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
    random = random_state(0)
    while len(moves) < _MOST_MOVES and (move := values.best_move(board)):
        moves.append(move)
        board = np.uint64(spawn(move[1], random))
    return moves


def _tiles(board: np.uint64) -> list[int]:
    return [1 << (int(board) >> 4 * cell & 15) & ~1 for cell in range(CELLS)]
