import functools
import itertools

import numpy as np
import pytest

from agents.backgammon import bearoff
from games.backgammon import legal_plays
from tests.support.backgammon import position, side


@functools.cache
def mean_rolls(mover):
    """By plain recursion over the rules' own plays."""
    if mover[0] == 15:
        return 0
    at = position({}, {1: 1})._replace(mover=mover)
    throws = itertools.product(range(1, 7), repeat=2)
    after = (min(mean_rolls(play.result.mover) for play in legal_plays(at, d)) for d in throws)
    return 1 + sum(after) / 36


def table_mean(checkers):
    chances = bearoff.tables()[0][bearoff.rank(np.array(side(checkers)[1:7], np.int8))]
    assert chances.sum() == pytest.approx(1)
    return chances @ np.arange(len(chances))


@pytest.mark.parametrize("checkers", [{6: 1}, {5: 1, 2: 1}, {6: 2, 4: 1, 1: 2}, {3: 2, 2: 3, 1: 3}])
def test_the_table_agrees_with_the_rules(checkers):
    assert table_mean(checkers) == pytest.approx(mean_rolls(side(checkers)), abs=1e-5)


def test_the_longest_bear_off_takes_the_known_number_of_rolls():
    assert table_mean({6: 15}) == pytest.approx(12.266, abs=0.001)


@pytest.mark.parametrize(
    ("mover", "opponent", "outcomes"),
    [
        ({5: 1, 2: 1}, {1: 1}, [0, 0, 17 / 36, 19 / 36, 0, 0]),
        ({1: 4}, {1: 15}, [0, 0, 0, 5 / 6, 1 / 6, 0]),
        # These 17 rolls bear one off: every 6, 5-1, 4-2, 3-3 and 2-2.
        ({6: 15}, {1: 1}, [0, 19 / 36, 17 / 36, 0, 0, 0]),
    ],
)
def test_wins_and_gammons_are_counted(mover, opponent, outcomes):
    boards = position(mover, opponent).board()[None]
    assert bearoff.bearoff_outcomes(boards)[0].tolist() == pytest.approx(outcomes, abs=1e-6)
