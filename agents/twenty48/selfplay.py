"""Afterstate TD(λ), with or without temporal coherence, applied backwards after each game.

Several games advance side by side, because one game alone would wait on memory at every move.
"""

from typing import NamedTuple

import numpy as np

from agents.twenty48._jit import Counts, Floats, Words, inlined, kernel, prefetch, random_state
from agents.twenty48.bitboard import CELLS, empty_cells, exponent_at, slides, spawn
from agents.twenty48.tuples import (
    BATCH,
    SYMMETRIES,
    Batch,
    add_afterstates,
    index_boards,
    sum_symmetries,
    value_boards,
)

LANES = 16
RECENT_GAMES = 1000
LONGEST_GAME = 1 << 16
_PREFETCH_AHEAD = 3
_SHORTEST_RESTART = 20
_TINY = np.float32(1e-6)


class Tables(NamedTuple):
    """`errors` holds two sums per weight: its errors, and their absolute values."""

    weights: Floats
    errors: Floats


class Rates(NamedTuple):
    step: float
    trace: float
    restarts: int
    coherence: bool = True


class Lanes(NamedTuple):
    """The games under way, one per lane, and the results of recent ones."""

    boards: Words
    afterstates: Words
    points: Floats
    starts: Counts
    lengths: Counts
    restarts: Counts
    ends: Counts
    games: Counts
    recent_scores: Counts
    recent_exponents: Counts
    random: Words


def new_lanes(seed: int) -> Lanes:
    lanes = Lanes(
        boards=np.zeros(LANES, np.uint64),
        afterstates=np.zeros((LANES, LONGEST_GAME), np.uint64),
        points=np.zeros((LANES, LONGEST_GAME), np.float32),
        starts=np.zeros(LANES, np.int64),
        lengths=np.zeros(LANES, np.int64),
        restarts=np.zeros(LANES, np.int64),
        ends=np.zeros(LANES, np.int64),
        games=np.zeros(1, np.int64),
        recent_scores=np.zeros(RECENT_GAMES, np.int64),
        recent_exponents=np.zeros(RECENT_GAMES, np.int64),
        random=random_state(seed),
    )
    for lane in range(LANES):
        _begin(lanes, lane)
    return lanes


@kernel
def train(
    tables: Tables, batch: Batch, rows: Words, lanes: Lanes, rates: Rates, steps: int
) -> None:
    """Make `steps` moves in every lane, learning from each game that ends."""
    for _ in range(steps):
        count = _list_afterstates(batch, rows, lanes)
        value_boards(tables.weights, batch, count)
        _play_best(batch, lanes)
        for lane in range(LANES):
            if lanes.lengths[lane] == LONGEST_GAME or _is_stuck(rows, lanes.boards[lane]):
                _learn(tables, batch, lanes, lane, rates)
                _follow_up(lanes, lane, rates.restarts)


@kernel
def _is_stuck(rows: Words, board: np.uint64) -> bool:
    if empty_cells(board):
        return False
    afters, _ = slides(rows, board)
    return bool(afters[0] == board and afters[1] == board)


@kernel
def _list_afterstates(batch: Batch, rows: Words, lanes: Lanes) -> int:
    count = 0
    for lane in range(LANES):
        count = add_afterstates(batch, count, rows, lanes.boards[lane])
        lanes.ends[lane] = count
    return count


@kernel
def _play_best(batch: Batch, lanes: Lanes) -> None:
    first = 0
    for lane in range(LANES):
        best, best_value = first, np.float32(-np.inf)
        for slot in range(first, lanes.ends[lane]):
            value = batch.points[slot] + batch.values[slot]
            if value > best_value:
                best, best_value = slot, value
        first = lanes.ends[lane]
        lanes.afterstates[lane, lanes.lengths[lane]] = batch.boards[best]
        lanes.points[lane, lanes.lengths[lane]] = batch.points[best]
        lanes.lengths[lane] += 1
        lanes.boards[lane] = spawn(batch.boards[best], lanes.random)


@kernel
def _learn(tables: Tables, batch: Batch, lanes: Lanes, lane: int, rates: Rates) -> None:
    """Move each afterstate's value towards its λ-return, from the last move to the first."""
    target = 0.0
    for end in range(lanes.lengths[lane], lanes.starts[lane], -BATCH):
        count = min(BATCH, end - lanes.starts[lane])
        for slot in range(count):
            batch.boards[slot] = lanes.afterstates[lane, end - 1 - slot]
        index_boards(batch, count)
        for slot in range(count):
            value = update(tables, batch, slot, target, rates)
            points = lanes.points[lane, end - 1 - slot]
            target = points + rates.trace * target + (1 - rates.trace) * value


@inlined
def update(tables: Tables, batch: Batch, slot: int, target: float, rates: Rates) -> np.float32:
    """Return the new value. With coherence, a weight whose errors cancel out moves little."""
    weights, errors, indices = tables.weights, tables.errors, batch.indices
    value = np.float32(0)
    for first in range(0, len(indices), SYMMETRIES):
        value += sum_symmetries(weights, indices, first, slot)
    error = np.float32(target - value)
    share = np.float32(rates.step * error / len(indices))
    if not rates.coherence:
        for feature in range(len(indices)):
            weights[indices[feature, slot]] += share
        return np.float32(value + rates.step * error)
    ahead = min(slot + _PREFETCH_AHEAD, BATCH - 1)
    for feature in range(len(indices)):
        prefetch(weights, indices[feature, ahead])
        prefetch(errors, np.uint64(2) * indices[feature, ahead])
        index = indices[feature, slot]
        pair = np.uint64(2) * index
        signed, absolute = errors[pair], errors[pair + np.uint64(1)]
        change = share * ((abs(signed) + _TINY) / (absolute + _TINY))
        weights[index] += change
        value += change
        errors[pair] = signed + error
        errors[pair + np.uint64(1)] = absolute + abs(error)
    return value


@kernel
def _follow_up(lanes: Lanes, lane: int, restarts: int) -> None:
    """Replay the second half of a lost game, where the lessons are, or begin a new one."""
    if lanes.restarts[lane] == 0:
        _record(lanes, lane)
    played = lanes.lengths[lane] - lanes.starts[lane]
    if lanes.restarts[lane] >= restarts or played < _SHORTEST_RESTART:
        _begin(lanes, lane)
        return
    middle = lanes.starts[lane] + played // 2
    lanes.starts[lane] = lanes.lengths[lane] = middle
    lanes.restarts[lane] += 1
    lanes.boards[lane] = spawn(lanes.afterstates[lane, middle - 1], lanes.random)


@kernel
def _record(lanes: Lanes, lane: int) -> None:
    place = lanes.games[0] % RECENT_GAMES
    lanes.games[0] += 1
    lanes.recent_scores[place] = lanes.recent_exponents[place] = 0
    for move in range(lanes.lengths[lane]):
        lanes.recent_scores[place] += np.int64(lanes.points[lane, move])
    for cell in range(CELLS):
        exponent = np.int64(exponent_at(lanes.boards[lane], cell))
        lanes.recent_exponents[place] = max(lanes.recent_exponents[place], exponent)


@kernel
def _begin(lanes: Lanes, lane: int) -> None:
    lanes.starts[lane] = lanes.lengths[lane] = lanes.restarts[lane] = 0
    lanes.boards[lane] = spawn(spawn(np.uint64(0), lanes.random), lanes.random)
