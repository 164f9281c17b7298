"""TD(λ) for the risk of losing 2048 soon, with an n-tuple network.

Unlike `ntuple_td`, which learns the points to come, this learns for each afterstate

    risk = sigmoid(sum of its entries)      the chance of losing, discounted by γ a move

and makes the move with the least. Dangers multiply rather than add, so one entry can mean "twice
as risky" both on an empty board and on a full one. The target is 1 for a game's last afterstate,
and γ·(λ·target + (1 − λ)·risk) for the one before (`_learn`). Each entry has a step size of its
own, which shrinks with the errors that it has met (Adagrad, in `update`).

Most of a game is safe, and teaches little. So the learner plays short stretches, each from a board
that an earlier one has reached, and most often where games are lost (`start_chances`). A board's
stage is the sum of its tiles over 512.
"""

import functools
import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from agents.core.learner import COUNTS, Arrays, BaseLearner, BaseRecipe
from agents.core.weights import WeightFile, load_weights
from agents.twenty48 import network
from agents.twenty48.bitboard import is_stuck, row_table, spawn, tile_sum
from agents.twenty48.jit import (
    Counts,
    Doubles,
    Floats,
    Words,
    inlined,
    kernel,
    prefetch,
    random_below,
)
from agents.twenty48.network import STAGE_SUM, STAGES
from agents.twenty48.threads import side_by_side
from agents.twenty48.tuples import (
    BATCH,
    Batch,
    Pattern,
    add_afterstates,
    index_boards,
    new_batch,
    table_size,
    value_boards,
)
from games.core import InputError
from games.core.splitmix import new_counter

LANES = BATCH // 4
STRETCH = 512
"""A stretch ends with the first new stage after so many moves."""

_LONGEST_STRETCH = 2 * STRETCH
_KEPT_BOARDS = 256  # for each stage
_REMEMBERED_TRIES = 1000
_STEPS_PER_CALL = 1000
_PREFETCH_AHEAD = 2
_RESOLUTION = 1 << 30

_FIRST_SQUARES = 3.0
"""Keeps an entry's first steps small."""
_RESTORED_SQUARES = 300.0
"""For the entries of a weight file, which does not say how often each was met."""
_LEAST_SLOPE = 0.01
"""Errors count in units of the sigmoid's slope, so safe boards learn too. This caps that factor."""


def _patterns(least: int, most: int, *tuples: str) -> tuple[Pattern, ...]:
    """A tuple's cells are hexadecimal digits."""
    return tuple(Pattern(tuple(int(cell, 16) for cell in each), least, most) for each in tuples)


class Recipe(BaseRecipe, frozen=True):
    """γ is 1 − 1/`horizon`, and `trace` is λ.

    The step size falls in a straight line to a tenth over the last `cooling` of the run.
    """

    patterns: tuple[Pattern, ...]
    moves: int
    horizon: int = 300
    trace: float = 0.5
    step: float = 0.016
    cooling: float = 0.3


PRESETS = {
    "default": Recipe(
        _patterns(
            0, 7, "01234567", "456789ab", "01245689"
        )  # the small tiles, and where larger ones are
        + _patterns(5, 14, "012345", "012456")  # the order of the large ones
        + _patterns(0, 10, "012345", "456789", "012456", "45689a", "0123", "0145"),
        moves=3_000_000_000,
    ),
    "small": Recipe(_patterns(0, 10, "01234", "45678", "01245", "45689"), moves=100_000_000),
}


class Rates(NamedTuple):
    step: float
    trace: float
    discount: float


class Lanes(NamedTuple):
    """The stretches under way. They advance side by side, since one alone would wait on memory."""

    boards: Words
    stages: Counts
    afterstates: Words
    lengths: Counts
    ends: Counts
    random: Words


def _new_lanes(seed: int) -> Lanes:
    return Lanes(
        boards=np.zeros(LANES, np.uint64),
        stages=np.zeros(LANES, np.int64),
        afterstates=np.zeros((LANES, _LONGEST_STRETCH), np.uint64),
        lengths=np.zeros(LANES, np.int64),
        ends=np.zeros(LANES, np.int64),
        random=new_counter(seed),
    )


class Stages(NamedTuple):
    """For each stage: the latest boards to enter it, and how often it was lately tried and lost."""

    starts: Words
    entered: Counts
    tries: Doubles
    losses: Doubles


def survival(stages: Stages) -> Doubles:
    """The chance of getting through each stage."""
    return (stages.tries - stages.losses) / np.maximum(stages.tries, 1)


def start_chances(stages: Stages) -> Doubles:
    """Of each stage: by how many games get there, and how many of those are lost soon after."""
    reached = np.cumprod([1, *survival(stages)[:-1]])
    lost = np.append((stages.losses + 0.1) / (stages.tries + 1), [0, 0])
    # The roots give a share to the stages that few games reach yet, and to the safe ones.
    chances = (reached + 0.05 * reached**0.25) * np.sqrt((lost[1:-1] + lost[2:]) / 2 + 0.002)
    chances[1:] *= stages.entered[1:] > 0
    return np.asarray(chances / chances.sum())


def points_to_come(stages: Stages) -> Doubles:
    """For a game that gets through each stage. Past 32768 it goes through the later half again."""
    order = [*range(STAGES), *range(STAGES // 2 + 1, STAGES)]
    points, later, survived = np.zeros(STAGES), 0.0, survival(stages)
    for stage in reversed(order):
        points[stage] = network.STAGE_POINTS[stage] + later
        later = survived[stage] * points[stage]
    return points


@kernel
def train(
    table: Floats,
    weights: Floats,
    batch: Batch,
    rows: Words,
    lanes: Lanes,
    stages: Stages,
    starts: Doubles,
    rates: Rates,
    steps: int,
) -> None:
    """Make `steps` moves in every lane, learning from each stretch that ends."""
    for _ in range(steps):
        count = 0
        for lane in range(LANES):
            if lanes.lengths[lane] == 0:
                _begin(lanes, lane, rows, stages, starts)
            count = add_afterstates(batch, count, rows, lanes.boards[lane])
            lanes.ends[lane] = count
        value_boards(weights, batch, count)
        _play_safest(batch, lanes)
        for lane in range(LANES):
            stage = tile_sum(lanes.boards[lane]) // STAGE_SUM
            # Two 16384s that stay apart are lost too, or nothing would teach it to merge them.
            is_lost = stage >= STAGES or is_stuck(rows, lanes.boards[lane])
            if _is_over(lanes, lane, stages, stage, is_lost):
                _learn(table, batch, lanes, lane, rates, is_lost)
                lanes.lengths[lane] = 0


@kernel
def _begin(lanes: Lanes, lane: int, rows: Words, stages: Stages, starts: Doubles) -> None:
    """`starts` is the running sum of `start_chances`."""
    stage, drawn = 0, starts[-1] * random_below(lanes.random, _RESOLUTION) / _RESOLUTION
    while starts[stage] <= drawn:
        stage += 1
    board = stages.starts[
        stage, random_below(lanes.random, min(stages.entered[stage], _KEPT_BOARDS))
    ]
    if stage == 0 or is_stuck(rows, board):
        stage, board = 0, spawn(spawn(np.uint64(0), lanes.random), lanes.random)
    lanes.stages[lane], lanes.boards[lane] = stage, board


@kernel
def _play_safest(batch: Batch, lanes: Lanes) -> None:
    first = 0
    for lane in range(LANES):
        best = first
        for slot in range(first, lanes.ends[lane]):
            if batch.values[slot] < batch.values[best]:
                best = slot
        first = lanes.ends[lane]
        lanes.afterstates[lane, lanes.lengths[lane]] = batch.boards[best]
        lanes.lengths[lane] += 1
        lanes.boards[lane] = spawn(batch.boards[best], lanes.random)


@inlined
def _is_over(lanes: Lanes, lane: int, stages: Stages, stage: int, is_lost: bool) -> bool:
    """Whether the stretch is. Also counts the end of a stage, and keeps the next one's board."""
    board, left = lanes.boards[lane], lanes.stages[lane]
    if stage == left and not is_lost:
        return bool(lanes.lengths[lane] == _LONGEST_STRETCH)
    kept = 1 - 1 / _REMEMBERED_TRIES
    stages.tries[left] = kept * stages.tries[left] + 1
    stages.losses[left] = kept * stages.losses[left] + is_lost
    if is_lost:
        return True
    stages.starts[stage, stages.entered[stage] % _KEPT_BOARDS] = board
    stages.entered[stage] += 1
    lanes.stages[lane] = stage
    return bool(lanes.lengths[lane] >= STRETCH)


@kernel
def _learn(
    table: Floats, batch: Batch, lanes: Lanes, lane: int, rates: Rates, is_lost: bool
) -> None:
    """Move each afterstate's risk towards its λ-return, from the last move to the first."""
    target = 1.0
    for end in range(lanes.lengths[lane], 0, -BATCH):
        count = min(BATCH, end)
        for slot in range(count):
            batch.boards[slot] = lanes.afterstates[lane, end - 1 - slot]
        index_boards(batch, count)
        for slot in range(count):
            total = sum_with_prefetch(table, batch, slot)
            if not is_lost and end - slot == lanes.lengths[lane]:
                target = network.risk_of(total)  # Nothing is known of what follows.
            risk = update(table, batch, slot, total, target, rates.step)
            target = rates.discount * (rates.trace * target + (1 - rates.trace) * risk)


@inlined
def sum_with_prefetch(table: Floats, batch: Batch, slot: int) -> np.float32:
    total, ahead = np.float32(0), min(slot + _PREFETCH_AHEAD, BATCH - 1)
    for feature in range(len(batch.indices)):
        prefetch(table, np.uint64(2) * batch.indices[feature, ahead])
        total += table[batch.indices[feature, slot], 0]
    return total


@inlined
def update(
    table: Floats, batch: Batch, slot: int, total: np.float32, target: float, step: float
) -> float:
    """Return the new risk. A row of `table` is an entry, and the sum of its squared errors."""
    risk = network.risk_of(total)
    error = np.float32((target - risk) / (risk * (1 - risk) + _LEAST_SLOPE))
    scaled = np.float32(step * error)
    for feature in range(len(batch.indices)):
        index = batch.indices[feature, slot]
        table[index, 1] += error * error
        change = scaled / math.sqrt(table[index, 1])
        table[index, 0] += change
        total += change
    return network.risk_of(total)


def new_table(patterns: Sequence[Pattern]) -> Floats:
    table = np.zeros((table_size(patterns), 2), np.float32)
    table[:, 1] = _FIRST_SQUARES
    return table


class RiskLearner(BaseLearner[Recipe]):
    checkpoint_kind = "2048-risk-checkpoint/1"
    unit = "moves"
    counters = {"moves": ("moves",), "seconds": ("seconds",)}
    ranges = {
        **dict.fromkeys(("entered", "tries", "losses"), COUNTS),
        "stages": (0, STAGES - 1),
        "lengths": (0, _LONGEST_STRETCH - 1),
    }
    copies_state = False  # The table takes up to 480 MB.

    def __init__(
        self, recipe: Recipe, seed: int, start: Path | None = None, threads: int = 1
    ) -> None:
        """A checkpoint keeps only the first thread's stretches, so any number can resume it."""
        super().__init__(recipe, seed)
        self.table = new_table(recipe.patterns)
        self._threads = [
            (new_batch(recipe.patterns), _new_lanes(seed + (n << 32))) for n in range(threads)
        ]
        self.lanes = self._threads[0][1]
        self.stages = Stages(
            starts=np.zeros((STAGES, _KEPT_BOARDS), np.uint64),
            entered=np.zeros(STAGES, np.int64),
            tries=np.zeros(STAGES),
            losses=np.zeros(STAGES),
        )
        self.moves = 0
        if start:
            self._start_from(start)

    def _start_from(self, path: Path) -> None:
        """Weights of an unfinished run of this recipe also give their place in its schedule."""
        file = load_weights(path, network.RISK_KIND)
        patterns, steps, unit = network.decode(file, path)
        if patterns != list(self.recipe.patterns):
            raise InputError("%(path)s has other tuples than this preset", path=path)
        np.multiply(steps, unit, out=self.table[:, 0], casting="unsafe")
        self.table[steps != 0, 1] = _RESTORED_SQUARES
        moves = file.strength.get("moves_trained", 0)
        if file.recipe == self._stored_recipe() and isinstance(moves, int):
            self.moves = moves if 0 < moves < self.recipe.moves else 0

    @property
    def rates(self) -> Rates:
        """At this point of the run."""
        share = min(1.0, 0.1 + 0.9 * (1 - self.fraction) / self.recipe.cooling)
        return Rates(share * self.recipe.step, self.recipe.trace, 1 - 1 / self.recipe.horizon)

    def weights(self) -> WeightFile:
        strength = {
            "measured_on": "the latest stretches of training, at 1-ply",
            **self._strength(),
            "moves_trained": self.moves,
        }
        points = points_to_come(self.stages)
        arrays = network.encode_risk(self.recipe.patterns, self.table[:, 0], points)
        return self._weight_file(network.RISK_KIND, arrays, strength)

    def _train(self, steps: int = _STEPS_PER_CALL) -> int:
        starts = np.cumsum(start_chances(self.stages))
        table, rows, rates = self.table, row_table(), self.rates

        def piece(batch: Batch, lanes: Lanes) -> int:
            train(table, table[:, 0], batch, rows, lanes, self.stages, starts, rates, steps)
            return steps * LANES

        moves = side_by_side([functools.partial(piece, *thread) for thread in self._threads])
        self.moves += moves
        return moves

    def _metrics(self, results: list[int], seconds: float) -> dict[str, float]:
        return self._strength() | {"moves_per_second": sum(results) / seconds}

    def _strength(self) -> dict[str, float]:
        """A tile is made soon after the board's sum has passed it."""
        through = np.cumprod(survival(self.stages))
        tiles = (8192, 16384, 32768)
        return {f"reached_{tile}": float(through[tile // STAGE_SUM]) for tile in tiles}

    def _compile(self) -> None:
        self._train(0)

    def _work_done(self) -> tuple[int, float]:
        return self.moves, self.moves / self.recipe.moves

    def _state(self) -> Arrays:
        return {"table": self.table} | self.lanes._asdict() | self.stages._asdict()
