"""The learner of `risk_td` on the 5x5 board, whose boards do not fit in 64 bits.

A good player almost never loses there, and so could not learn from losing. Each afterstate
therefore counts as a small chance of losing (`_cost`). That grows as its empty cells run out, and
if its largest tile is in no corner, where it would in time keep equal tiles apart.
"""

from typing import NamedTuple

import numpy as np

from agents.core.learner import COUNTS, Arrays, BaseLearner, BaseRecipe
from agents.core.weights import WeightFile
from agents.twenty48 import grid, network
from agents.twenty48.bitboard import downgraded, lowest_gap_to_close
from agents.twenty48.jit import Bytes, Counts, Floats, Words, inlined, kernel, random_below
from agents.twenty48.risk_td import Rates, new_table, sum_with_prefetch, update
from agents.twenty48.tuples import (
    BATCH,
    Batch,
    Pattern,
    index_cells,
    new_batch,
    sum_entries,
)
from games.core.splitmix import new_counter

SIZE = 5
LANES = BATCH // 4
LONGEST_GAME = 60_000
_FAMILIAR, _LEAST_GAP = 13, 6
"""Boards are downgraded to this exponent, as far as they lack tiles from that one on."""

_COSTS = 0.0003 * 0.6 ** np.arange(SIZE**2 + 1)
_COST_OF_STRAYING, _LARGE = 0.00008, 9
_GOES_ON, _LONG_ENOUGH, _LOST = range(3)
_STRETCH = 64
_STRETCHES_PER_CALL = 16
_REMEMBERED_CALLS = 300


class Recipe(BaseRecipe, frozen=True):
    """γ is 1 − 1/`horizon`, and `trace` is λ. The step size falls to a tenth over the run."""

    patterns: tuple[Pattern, ...]
    moves: int
    horizon: int = 600
    trace: float = 0.5
    step: float = 0.02


_LINES = [tuple(range(first, first + SIZE)) for first in (0, 5, 10)]
_SQUARES = [(cell, cell + 1, cell + 5, cell + 6) for cell in (0, 1, 6)]
_OBLONGS = [(cell, cell + 1, cell + 2, cell + 5, cell + 6, cell + 7) for cell in (0, 1, 5, 6)]

PRESETS = {
    "default": Recipe(
        (
            *(Pattern(cells, 0, 8) for cells in _OBLONGS),
            *(Pattern(cells, 6, network.LARGE_TOP) for cells in _OBLONGS[:2]),
            *(Pattern(cells, 4, network.LARGE_TOP) for cells in _LINES + _SQUARES),
        ),
        moves=200_000_000,
    ),
    "small": Recipe(tuple(Pattern(cells, 0, 11) for cells in _SQUARES), moves=2_000_000),
}


class Lanes(NamedTuple):
    """The games under way. They advance side by side, since one alone would wait on memory."""

    boards: Bytes
    lengths: Counts
    random: Words


class Scratch(NamedTuple):
    lines: Bytes
    options: Bytes
    ends: Counts
    afterstates: Bytes  # of each lane's stretch, from the last to the first
    fates: Bytes  # of the game, after each of them


@kernel
def train(
    table: Floats, weights: Floats, batch: Batch, lanes: Lanes, scratch: Scratch, rates: Rates
) -> int:
    """Play a stretch in every lane, and learn from it. Return how many games were lost."""
    for move in range(_STRETCH - 1, -1, -1):
        _play(weights, batch, lanes, scratch, move)
    lost = 0
    for lane in range(LANES):
        afterstates = scratch.afterstates[lane]
        index_cells(batch, afterstates, _STRETCH)
        later = 0.0
        for slot in range(_STRETCH):
            total = sum_with_prefetch(table, batch, slot)
            cost = _cost(afterstates[slot])
            target = cost + (1 - cost) * rates.discount * later
            if scratch.fates[lane, slot] == _LOST:
                target, lost = 1.0, lost + 1
            elif slot == 0 or scratch.fates[lane, slot] == _LONG_ENOUGH:
                later = network.risk_of(total)  # Nothing is known of what follows.
                continue
            risk = update(table, batch, slot, total, target, rates.step)
            later = rates.trace * target + (1 - rates.trace) * risk
    return lost


@inlined
def _cost(board: Bytes) -> float:
    largest = board[0]
    for exponent in board:
        largest = max(largest, exponent)
    cornered = max(board[0], board[SIZE - 1], board[-SIZE], board[-1])
    is_astray = cornered < largest >= _LARGE
    return float(_COSTS[grid.count_empty(board)] + _COST_OF_STRAYING * is_astray)


@kernel
def _play(weights: Floats, batch: Batch, lanes: Lanes, scratch: Scratch, move: int) -> None:
    count = 0
    for lane in range(LANES):
        count = scratch.ends[lane] = _add_options(batch, lanes, lane, scratch, count)
    index_cells(batch, scratch.options, count)
    sum_entries(weights, batch, count)
    first = 0
    for lane in range(LANES):
        best, board, after = first, lanes.boards[lane], scratch.options[BATCH]
        for slot in range(first, scratch.ends[lane]):
            if batch.values[slot] < batch.values[best]:
                best = slot
        first = scratch.ends[lane]
        grid.slide(board, after, scratch.lines[batch.directions[best]])
        for cell in range(len(board)):
            board[cell] = after[cell]
            scratch.afterstates[lane, move, cell] = scratch.options[best, cell]
        _spawn(board, lanes.random)
        lanes.lengths[lane] += 1
        fate = _LONG_ENOUGH if lanes.lengths[lane] >= LONGEST_GAME else _GOES_ON
        scratch.fates[lane, move] = _LOST if _is_stuck(board, scratch) else fate
        if scratch.fates[lane, move] != _GOES_ON:
            _begin(lanes, lane)


@kernel
def _add_options(batch: Batch, lanes: Lanes, lane: int, scratch: Scratch, first: int) -> int:
    """Append the lane's afterstates as the network sees them, and return the new count."""
    count, seen = first, scratch.options[BATCH]
    while count == first:
        downgrade(lanes.boards[lane], seen)
        for direction in range(4):
            batch.directions[count] = direction
            count += grid.slide(seen, scratch.options[count], scratch.lines[direction])[0]
        if count == first:
            _begin(lanes, lane)
    return count


@kernel
def downgrade(board: Bytes, seen: Bytes) -> None:
    gap = lowest_gap_to_close(board, _FAMILIAR, _LEAST_GAP)
    for cell in range(len(board)):
        seen[cell] = downgraded(board, cell, gap)


@inlined
def _is_stuck(board: Bytes, scratch: Scratch) -> bool:
    if grid.count_empty(board):
        return False
    spare, lines = scratch.options[BATCH], scratch.lines
    return not (grid.slide(board, spare, lines[0])[0] or grid.slide(board, spare, lines[1])[0])


@kernel
def _begin(lanes: Lanes, lane: int) -> None:
    lanes.boards[lane], lanes.lengths[lane] = 0, 0
    _spawn(lanes.boards[lane], lanes.random)


@kernel
def _spawn(board: Bytes, random: Words) -> None:
    """By the contest's rule, in which one tile in five is a 4."""
    skip = random_below(random, grid.count_empty(board))
    grid.fill_empty(board, skip, 1 + (random_below(random, 5) == 0))


class LargeBoardLearner(BaseLearner[Recipe]):
    checkpoint_kind = "2048-5x5-checkpoint/1"
    unit = "moves"
    counters = {"moves": ("moves",), "seconds": ("seconds",)}
    ranges = {"lengths": COUNTS, "boards": (0, 64), "losses": COUNTS}
    copies_state = False

    def __init__(self, recipe: Recipe, seed: int) -> None:
        super().__init__(recipe, seed)
        self.table, cells = new_table(recipe.patterns), SIZE**2
        self.lanes = Lanes(
            np.zeros((LANES, cells), np.uint8), np.zeros(LANES, np.int64), new_counter(seed)
        )
        self._scratch = Scratch(
            lines=grid.line_table(SIZE),
            options=np.zeros((BATCH + 1, cells), np.uint8),
            ends=np.zeros(LANES, np.int64),
            afterstates=np.zeros((LANES, _STRETCH, cells), np.uint8),
            fates=np.zeros((LANES, _STRETCH), np.uint8),
        )
        self._batch, self.moves = new_batch(recipe.patterns, SIZE), 0
        self._losses = np.zeros(1)  # in a million moves, as a running mean

    def weights(self) -> WeightFile:
        strength = {
            "measured_on": "the latest moves of training, at 1-ply",
            **self._strength(),
            "moves_trained": self.moves,
        }
        arrays = network.encode_large(self.recipe.patterns, self.table[:, 0])
        return self._weight_file(network.LARGE_KIND, arrays, strength)

    def _train(self) -> int:
        recipe, moves = self.recipe, _STRETCHES_PER_CALL * _STRETCH * LANES
        rates = Rates(recipe.step * (1 - 0.9 * self.fraction), recipe.trace, 1 - 1 / recipe.horizon)
        arguments = self.table, self.table[:, 0], self._batch, self.lanes, self._scratch, rates
        lost = sum(train(*arguments) for _ in range(_STRETCHES_PER_CALL))
        self._losses += (1e6 * lost / moves - self._losses) / _REMEMBERED_CALLS
        self.moves += moves
        return moves

    def _metrics(self, results: list[int], seconds: float) -> dict[str, float]:
        return self._strength() | {"moves_per_second": sum(results) / seconds}

    def _strength(self) -> dict[str, float]:
        return {"losses_in_a_million_moves": float(self._losses[0])}

    def _work_done(self) -> tuple[int, float]:
        return self.moves, self.moves / self.recipe.moves

    def _state(self) -> Arrays:
        return {"table": self.table, "losses": self._losses, **self.lanes._asdict()}
