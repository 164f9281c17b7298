"""TD(λ) on afterstates for 2048, with an n-tuple network (Szubert and Jaśkowski, 2014).

An afterstate is the board after a move, before the new tile appears. Its value, the points still
to come, is a sum of table entries: one for each tuple of cells (`tuples`). The learner always makes
the move with the most points plus value (`_play_best`). When a game ends, it goes through the
afterstates from last to first (`_learn`), with a target of 0 for the last:

    value  += step·(target − value)      shared among the entries that make up the value
    target  = points + λ·target + (1 − λ)·value      for the afterstate before

With temporal coherence (Jaśkowski, 2018), each entry has a step size of its own, which shrinks as
its errors cancel out (`update`).
"""

import functools
from typing import ClassVar, NamedTuple

import numpy as np

from agents.core.learner import COUNTS, Arrays, BaseLearner, BaseRecipe
from agents.core.weights import WeightFile
from agents.twenty48 import network
from agents.twenty48.bitboard import (
    CELLS,
    EMPTY_BOARDS,
    WALL,
    exponent_at,
    is_stuck,
    row_table,
    spawn,
)
from agents.twenty48.jit import Counts, Floats, Words, inlined, kernel, prefetch
from agents.twenty48.threads import side_by_side
from agents.twenty48.tuples import (
    BATCH,
    SYMMETRIES,
    Batch,
    add_afterstates,
    exact_patterns,
    index_boards,
    new_batch,
    sum_symmetries,
    table_size,
    value_boards,
)
from games.core.splitmix import new_counter

LANES = 16
RECENT_GAMES = 1000
LONGEST_GAME = 1 << 16
_PREFETCH_AHEAD = 3
_SHORTEST_RESTART = 20
_RESULTS = ("games", "recent_scores", "recent_exponents")
_TINY = np.float32(1e-6)

STEPS_PER_CALL = 2000

# Cells are numbered row by row. Each shape stands for its eight rotations and reflections.
SIX_TUPLES = ((0, 1, 2, 3, 4, 5), (4, 5, 6, 7, 8, 9), (0, 1, 2, 4, 5, 6), (4, 5, 6, 8, 9, 10))
FOUR_TUPLES = ((0, 1, 2, 3), (4, 5, 6, 7), (0, 1, 4, 5), (1, 2, 5, 6), (5, 6, 9, 10))
FIVE_TUPLES = ((0, 1, 2, 3, 4), (4, 5, 6, 7, 8), (0, 1, 2, 4, 5), (4, 5, 6, 8, 9))


class Recipe(BaseRecipe, frozen=True):
    """`trace` is λ, and `step` the learning rate.

    The step size falls in a straight line to `last_step` over the last `cooling` of the run.
    A lost game is replayed from its middle up to `restarts` times. With `coherence` each weight
    scales its own steps. Every board starts out worth `optimism` points.
    """

    shapes: tuple[tuple[int, ...], ...]
    moves: int
    trace: float = 0.5
    step: float = 1.0
    last_step: float = 0.1
    cooling: float = 0.25
    restarts: int = 0
    coherence: bool = True
    optimism: float = 0.0


PRESETS = {
    "default": Recipe(SIX_TUPLES + FOUR_TUPLES, moves=6_000_000_000, restarts=8),
    "lab": Recipe(FIVE_TUPLES + FOUR_TUPLES[2:4], moves=70_000_000),
    "small": Recipe(FOUR_TUPLES, moves=200_000_000),
}


class Tables(NamedTuple):
    """`errors` holds two sums per weight: its errors, and their absolute values."""

    weights: Floats
    errors: Floats


class Rates(NamedTuple):
    step: float
    trace: float
    restarts: int
    coherence: bool = True
    empty_board: np.uint64 = EMPTY_BOARDS[4]


class Lanes(NamedTuple):
    """The games under way, each in a lane of these arrays, and the results of recent ones.

    Several advance side by side, because one game alone would wait on memory at every move.
    """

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


def new_lanes(seed: int, size: int = 4) -> Lanes:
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
        random=new_counter(seed),
    )
    for lane in range(LANES):
        _begin(lanes, lane, EMPTY_BOARDS[size])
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
            if lanes.lengths[lane] == LONGEST_GAME or is_stuck(rows, lanes.boards[lane]):
                _learn(tables, batch, lanes, lane, rates)
                _restart_or_begin(lanes, lane, rates)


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
def _restart_or_begin(lanes: Lanes, lane: int, rates: Rates) -> None:
    """Replay the second half of a lost game, where there is most to learn, or begin a new one."""
    if lanes.restarts[lane] == 0:
        _record(lanes, lane)
    played = lanes.lengths[lane] - lanes.starts[lane]
    if lanes.restarts[lane] >= rates.restarts or played < _SHORTEST_RESTART:
        _begin(lanes, lane, rates.empty_board)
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
        exponent = np.int64(exponent_at(lanes.boards[lane], cell)) % WALL
        lanes.recent_exponents[place] = max(lanes.recent_exponents[place], exponent)


@kernel
def _begin(lanes: Lanes, lane: int, empty_board: np.uint64) -> None:
    lanes.starts[lane] = lanes.lengths[lane] = lanes.restarts[lane] = 0
    lanes.boards[lane] = spawn(spawn(empty_board, lanes.random), lanes.random)


class TupleLearner(BaseLearner[Recipe]):
    checkpoint_kind = "2048-ntuple-checkpoint/1"
    counters = {"moves": ("moves",), "seconds": ("seconds",)}
    ranges = {
        **dict.fromkeys(("games", "restarts", "recent_scores"), COUNTS),
        **dict.fromkeys(("starts", "lengths"), (0, LONGEST_GAME - 1)),
        "recent_exponents": (0, 15),  # a cell has four bits
    }
    copies_state = False  # The tables take up to 560 MB.
    size: ClassVar[int] = 4
    goals: ClassVar[tuple[int, ...]] = (2048, 8192, 16384)

    def __init__(self, recipe: Recipe, seed: int, threads: int = 1) -> None:
        """A checkpoint keeps the games of the first thread only, so any number can resume it."""
        super().__init__(recipe, seed)
        patterns = exact_patterns(recipe.shapes)
        size = table_size(patterns)
        self.tables = Tables(np.zeros(size, np.float32), np.zeros(2 * size, np.float32))
        if recipe.optimism:
            self.tables.weights.fill(recipe.optimism / (SYMMETRIES * len(recipe.shapes)))
        self.lanes = new_lanes(seed, self.size)
        results = {name: getattr(self.lanes, name) for name in _RESULTS}
        others = (new_lanes(seed + (n << 32), self.size) for n in range(1, threads))
        self._threads = [
            (new_batch(patterns, self.size), lanes._replace(**results))
            for lanes in (self.lanes, *others)
        ]
        self.moves = 0

    @property
    def games(self) -> int:
        return int(self.lanes.games[0])

    @property
    def rates(self) -> Rates:
        """At this point of the run."""
        recipe = self.recipe
        share = min(1.0, (1 - self.fraction) / recipe.cooling)
        step = recipe.last_step + share * (recipe.step - recipe.last_step)
        return Rates(step, recipe.trace, recipe.restarts, recipe.coherence, EMPTY_BOARDS[self.size])

    def recent_games(self) -> tuple[Counts, Counts]:
        """The score of each, and its largest tile."""
        count = min(self.games, RECENT_GAMES)
        return self.lanes.recent_scores[:count], 1 << self.lanes.recent_exponents[:count]

    def weights(self) -> WeightFile:
        strength = {
            "measured_on": f"the last {min(self.games, RECENT_GAMES)} training games, at 1-ply",
            **self._strength(),
            "games_trained": self.games,
            "moves_trained": self.moves,
        }
        arrays = network.encode(self.recipe.shapes, self.tables.weights, self.size)
        kind = network.KIND if self.size == 4 else network.SMALL_KIND
        return self._weight_file(kind, arrays, strength)

    def _train(self, steps: int = STEPS_PER_CALL) -> int:
        def piece(batch: Batch, lanes: Lanes) -> int:
            train(self.tables, batch, row_table(), lanes, self.rates, steps)
            return steps * LANES

        moves = side_by_side([functools.partial(piece, *thread) for thread in self._threads])
        self.moves += moves
        return moves

    def _metrics(self, results: list[int], seconds: float) -> dict[str, float]:
        return self._strength() | {"moves": self.moves, "moves_per_second": sum(results) / seconds}

    def _strength(self) -> dict[str, float]:
        if not self.games:
            return {}
        scores, tiles = self.recent_games()
        reached = {f"reached_{goal}": float((tiles >= goal).mean()) for goal in self.goals}
        return {"mean_score": float(scores.mean()), **reached}

    def _compile(self) -> None:
        self._train(0)

    def _work_done(self) -> tuple[int, float]:
        return self.games, self.moves / self.recipe.moves

    def _state(self) -> Arrays:
        return self.tables._asdict() | self.lanes._asdict()
