"""Plays the original 4x4 game inside kernels, for watching flat out and for measuring.

The kernels are referee and player at once. They keep the true board as exponents, since the
network may see a downgraded one.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agents.twenty48 import grid
from agents.twenty48.bitboard import CELLS, NO_BOARD, TOP, exponent_at, packed, row_table, spawn
from agents.twenty48.jit import Bytes, Counts, Floats, Words, inlined, kernel
from agents.twenty48.network import Network
from agents.twenty48.selective import Tree, search
from agents.twenty48.tuples import BATCH, Batch, add_afterstates, new_batch, value_boards
from games.core.kernels import int64
from games.core.splitmix import new_counter

_LANES = BATCH // 4
_STEPS_PER_CALL = 10_000  # So that Ctrl+C is heard.


class Run(NamedTuple):
    """A stretch of one game, with a row for each move."""

    directions: Bytes  # in the order of DIRECTIONS
    boards: Bytes  # the exponents, after the new tile
    points: Counts
    dangers: Floats
    glances: Bytes  # what 1-ply would have played
    depths: Bytes
    positions: Counts


def play_on(tree: Tree, effort: int, exponents: list[int], draws: Words) -> Run:
    """Make a move for each draw, or fewer if the game is lost.

    A draw is the top 64 bits of the `Seed.word` for the tile after that move.
    """
    moves = len(draws)
    run = Run(
        directions=np.zeros(moves, np.uint8),
        boards=np.zeros((moves, CELLS), np.uint8),
        points=np.zeros(moves, np.int64),
        dangers=np.zeros(moves, np.float32),
        glances=np.zeros(moves, np.uint8),
        depths=np.zeros(moves, np.uint8),
        positions=np.zeros(moves, np.int64),
    )
    made = _play_on(tree, effort, np.array(exponents, np.uint8), grid.line_table(4), draws, run)
    return Run(*(column[:made] for column in run))  # type: ignore[arg-type]


@kernel
def _play_on(tree: Tree, effort: int, board: Bytes, lines: Bytes, draws: Words, run: Run) -> int:
    for move in range(len(draws)):
        seen = packed(board if move == 0 else run.boards[move - 1], True)
        if seen == NO_BOARD:
            return move
        found = search(tree, seen, 0.1, effort)
        if found.risks[found.best] == np.inf:
            return move
        before, after = board if move == 0 else run.boards[move - 1], run.boards[move]
        run.points[move] = grid.slide(before, after, lines[found.best])[1]
        _place(after, draws[move])
        run.directions[move], run.dangers[move] = found.best, found.risks[found.best]
        run.glances[move], run.depths[move] = found.glance, found.depth
        run.positions[move] = found.positions
    return len(draws)


@inlined
def _place(board: Bytes, draw: np.uint64) -> None:
    """As `Seed.pick` does among the rules' outcomes: a 2 on each free cell, then a 4 on each."""
    empties = grid.count_empty(board)
    ticket = int64(draw >> np.uint64(8)) * (10 * empties) >> 56 & 0xFF
    is_4 = ticket >= 9 * empties
    grid.fill_empty(board, ticket - 9 * empties if is_4 else ticket // 9, 1 + is_4)


class Results(NamedTuple):
    """Per game."""

    scores: Counts
    moves: Counts
    largest: Counts  # as an exponent


class _Lanes(NamedTuple):
    """Games that advance side by side, since one alone would wait on memory."""

    games: Counts  # the number of each lane's game, or -1
    boards: Words
    cells: Bytes  # kept up only while `boards` may be downgraded
    is_large: Bytes
    ends: Counts
    begun: Counts
    random: Words
    lines: Bytes
    spare: Bytes


def play_games(network: Network, count: int, seed: int) -> Results:
    """Whole games at 1-ply."""
    results = Results(*np.zeros((3, count), np.int64))
    lanes = _Lanes(
        games=np.full(_LANES, -1),
        boards=np.zeros(_LANES, np.uint64),
        cells=np.zeros((_LANES, CELLS), np.uint8),
        is_large=np.zeros(_LANES, np.uint8),
        ends=np.zeros(_LANES, np.int64),
        begun=np.zeros(1, np.int64),
        random=new_counter(seed),
        lines=grid.line_table(4),
        spare=np.zeros(CELLS, np.uint8),
    )
    batch, is_risk = new_batch(network.patterns), network.points is not None
    while _play_games(network.table, network.unit, is_risk, batch, row_table(), lanes, results):
        pass
    return results


@kernel
def _play_games(
    table: NDArray[np.int16],
    unit: float,
    is_risk: bool,
    batch: Batch,
    rows: Words,
    lanes: _Lanes,
    results: Results,
) -> bool:
    """Return whether a game is still under way."""
    of_value, of_points = np.float32(-1 if is_risk else unit), np.float32(not is_risk)
    for _ in range(_STEPS_PER_CALL):
        count = 0
        for lane in range(_LANES):
            first, count = count, add_afterstates(batch, count, rows, lanes.boards[lane])
            if count == first and _change_games(lanes, lane, results):
                count = add_afterstates(batch, count, rows, lanes.boards[lane])
            lanes.ends[lane] = count
        if count == 0:
            return False
        value_boards(table, batch, count)
        first = 0
        for lane in range(_LANES):
            best, best_value = -1, np.float32(-np.inf)
            for slot in range(first, lanes.ends[lane]):
                value = of_points * batch.points[slot] + of_value * batch.values[slot]
                if value > best_value:
                    best, best_value = slot, value
            first = lanes.ends[lane]
            if best >= 0:
                points = _move(lanes, lane, batch, best, is_risk)
                results.scores[lanes.games[lane]] += points
                results.moves[lanes.games[lane]] += 1
    return True


@inlined
def _move(lanes: _Lanes, lane: int, batch: Batch, slot: int, is_risk: bool) -> int:
    after = batch.boards[slot]
    spawned, points = spawn(after, lanes.random), np.int64(batch.points[slot])
    # Only a move that scores so much can make the first tile that needs downgrading.
    if lanes.is_large[lane] or points >= 1 << (TOP + is_risk):
        return _move_exactly(lanes, lane, batch.directions[slot], spawned ^ after, is_risk)
    lanes.boards[lane] = spawned
    return int(points)


@kernel
def _move_exactly(lanes: _Lanes, lane: int, direction: int, tile: np.uint64, is_risk: bool) -> int:
    _fill_cells(lanes, lane)
    cells = lanes.cells[lane]
    points = grid.slide(cells, lanes.spare, lanes.lines[direction])[1]
    for cell in range(CELLS):
        cells[cell] = lanes.spare[cell] + exponent_at(tile, cell)
    seen = packed(cells, is_risk)
    # An empty board has no move, which ends a game that has outgrown the network.
    lanes.boards[lane], lanes.is_large[lane] = np.uint64(0) if seen == NO_BOARD else seen, True
    return int(points)


@inlined
def _fill_cells(lanes: _Lanes, lane: int) -> None:
    if not lanes.is_large[lane]:
        for cell in range(CELLS):
            lanes.cells[lane, cell] = exponent_at(lanes.boards[lane], cell)


@kernel
def _change_games(lanes: _Lanes, lane: int, results: Results) -> bool:
    """Close the lane's game. Return whether it has another."""
    game = lanes.games[lane]
    if game >= 0:
        _fill_cells(lanes, lane)
        for exponent in lanes.cells[lane]:
            results.largest[game] = max(results.largest[game], np.int64(exponent))
    lanes.games[lane], lanes.boards[lane], lanes.is_large[lane] = -1, 0, False
    if lanes.begun[0] == len(results.scores):
        return False
    lanes.games[lane] = lanes.begun[0]
    lanes.begun[0] += 1
    lanes.boards[lane] = spawn(spawn(np.uint64(0), lanes.random), lanes.random)
    return True
