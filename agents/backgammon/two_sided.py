"""The two-sided bear-off table: exact values of short bear-offs, with and without the cube.

Each side plays to win against the other's actual checkers. The chance of winning holds at any
score, and the cubeful equities hold for money. No gammon is possible in these positions. Like the
one-sided table, this is computed when first needed and never stored.
"""

import functools

import numpy as np

from agents.backgammon import bearoff, network
from agents.backgammon.kernels import Floats, Integers
from agents.backgammon.kernels.bearoff import COLUMNS, NOT_SHORT, Tables, solve
from agents.backgammon.kernels.plays import ROLLS, list_results
from games.backgammon.kernels import BAR, CHECKERS, HOME_POINTS, Board

# A side is short within either limit. The second brings in the stacks on low points, where the
# number of rolls is nearly certain and a model of the cube does worst.
MOST_CHECKERS, MOST_PIPS = 6, 16

_HOME = slice(1, HOME_POINTS + 1)


@functools.cache
def both_tables() -> Tables:
    return Tables(*bearoff.tables(), *two_sided_table(bearoff.home_boards()))


def two_sided_table(homes: Board) -> tuple[Integers, Floats]:
    """For home boards by rank: each one's number in the table, and the table."""
    checkers, pips = homes.sum(axis=1), homes @ np.arange(1, HOME_POINTS + 1)
    short = np.flatnonzero(
        (checkers <= MOST_CHECKERS) | (checkers < CHECKERS) & (pips <= MOST_PIPS)
    )
    short = short[np.argsort(pips[short], kind="stable")]
    numbers = np.full(len(homes), NOT_SHORT, np.int64)
    numbers[short] = np.arange(len(short))
    reached, ends = _plays(homes[short])
    return numbers, _solved(numbers[bearoff.rank(reached)], ends, pips[short])


def _plays(homes: Board) -> tuple[Board, Integers]:
    """The home boards after every play, and by [board, roll] where each roll's begin."""
    choices, board, reached = network.new_choices(), np.zeros((2, BAR + 1), np.int8), []
    rolls, after = ROLLS.tolist(), choices.results[:, 1, _HOME]
    for board[0, _HOME] in homes:
        reached += [after[: list_results(board, high, low, choices)].copy() for high, low in rolls]
    ends = np.cumsum([0, *map(len, reached)])
    by_roll = np.arange(len(homes))[:, None] * len(rolls) + np.arange(len(rolls) + 1)
    return np.concatenate(reached), ends[by_roll].astype(np.int64)


def _solved(moves: Integers, ends: Integers, pips: Integers) -> Floats:
    count, firsts = len(ends), np.searchsorted(pips, np.arange(pips[-1] + 2))
    rolling, moved = (np.full((count, count * COLUMNS), won, np.float32) for won in (-1, 1))
    solve(moves, ends, firsts, rolling, moved, np.empty(count * COLUMNS, np.float32))
    return rolling.reshape(count, count, COLUMNS)
