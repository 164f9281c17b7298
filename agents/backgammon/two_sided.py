"""The two-sided bear-off table: exact values of short bear-offs, with and without the cube.

Each side plays to win against the other's actual checkers. The chance of winning holds at any
score, and the cubeful equities hold for money. No gammon is possible in these positions. Like the
one-sided table, this is computed when first needed and never stored.
"""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agents.backgammon import bearoff, network
from agents.backgammon.kernels import Doubles, Floats, Integers
from agents.backgammon.kernels.bearoff import COLUMNS, CUBELESS, OPPONENTS, OWNED, solve
from agents.backgammon.kernels.cube import CUBE_LEVELS, SINGLE_LOSS, SINGLE_WIN, Stakes
from agents.backgammon.kernels.network import OUTCOMES
from agents.backgammon.kernels.plays import ROLLS, list_results
from games.backgammon.kernels import BAR, CHECKERS, HOME_POINTS, OFF, Board

# A side is short within either limit. The second brings in the stacks on low points, where the
# number of rolls is nearly certain and a model of the cube does worst.
MOST_CHECKERS, MOST_PIPS = 6, 16

_PLACES = np.arange(BAR + 1)


class _Table(NamedTuple):
    numbers: Integers  # by the one-sided table's rank
    equities: Floats  # by [side on roll, other side, who may double], without a double now


def covers(boards: Board) -> NDArray[np.bool_]:
    return np.asarray(bearoff.both_home(boards) & _is_short(boards).all(axis=1))


def outcomes(boards: Board) -> Floats:
    """For the side on roll, in boards that the table covers, if nobody doubles."""
    chances = np.zeros((len(boards), OUTCOMES), np.float32)
    wins = (_look_up(boards)[:, CUBELESS].clip(-1, 1) + 1) / 2
    chances[:, SINGLE_LOSS], chances[:, SINGLE_WIN] = 1 - wins, wins
    return chances


def money_equities(boards: Board, stakes: Stakes, side: int) -> Doubles:
    """By [board, level, owner], for `side`, who is on roll and does not double now."""
    has_cube = np.eye(2, dtype=bool)[:, None].repeat(CUBE_LEVELS, axis=1)
    has_cube[:, 0] = True
    access = stakes.may_double[:, :, None] & has_cube
    columns = OWNED * access[side] + OPPONENTS * access[1 - side]
    cubes = stakes.payoffs[side, :, SINGLE_WIN, None]
    return np.asarray(_look_up(boards)[:, columns] * cubes, np.float64)


def compile_solver() -> None:
    _solved(np.zeros(0, np.int64), np.zeros((1, len(ROLLS) + 1), np.int64), np.zeros(1, np.int64))


def _is_short(sides: Board) -> NDArray[np.bool_]:
    off = sides[..., OFF]
    return np.asarray(
        (off >= CHECKERS - MOST_CHECKERS) | (off > 0) & (sides @ _PLACES <= MOST_PIPS)
    )


def _look_up(boards: Board) -> Floats:
    numbers, equities = _table()
    ours, theirs = numbers[bearoff.rank(boards[:, :, bearoff.HOME])].T
    return equities[ours, theirs]  # type: ignore[no-any-return]


@functools.cache
def _table() -> _Table:
    homes = bearoff.home_boards()
    sides = np.zeros((len(homes), BAR + 1), np.int8)
    sides[:, OFF], sides[:, bearoff.HOME] = CHECKERS - homes.sum(axis=1), homes
    ranks = np.flatnonzero(_is_short(sides))
    ranks = ranks[np.argsort(sides[ranks] @ _PLACES, kind="stable")]
    numbers = np.zeros(len(homes), np.int64)
    numbers[ranks] = np.arange(len(ranks))
    reached, ends = _plays(sides[ranks])
    return _Table(numbers, _solved(numbers[bearoff.rank(reached)], ends, sides[ranks] @ _PLACES))


def _plays(sides: Board) -> tuple[Board, Integers]:
    """The home boards after every play, and by [side, roll] where each roll's begin."""
    choices, board, reached = network.new_choices(), np.zeros((2, BAR + 1), np.int8), []
    rolls, homes = ROLLS.tolist(), choices.results[:, 1, 1 : HOME_POINTS + 1]
    for board[0] in sides:
        reached += [homes[: list_results(board, high, low, choices)].copy() for high, low in rolls]
    ends = np.cumsum([0, *map(len, reached)])
    by_roll = np.arange(len(sides))[:, None] * len(rolls) + np.arange(len(rolls) + 1)
    return np.concatenate(reached), ends[by_roll].astype(np.int64)


def _solved(moves: Integers, ends: Integers, pips: Integers) -> Floats:
    count, firsts = len(ends), np.searchsorted(pips, np.arange(pips[-1] + 2))
    rolling, moved = (np.full((count, count * COLUMNS), won, np.float32) for won in (-1, 1))
    solve(moves, ends, firsts, rolling, moved, np.empty(count * COLUMNS, np.float32))
    return rolling.reshape(count, count, COLUMNS)
