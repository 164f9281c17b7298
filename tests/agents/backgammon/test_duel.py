"""The duel benchmark, on which the strength figures rest."""

from contextlib import ExitStack

import pytest

from benchmarks.backgammon_duel import duel, entrant


def lead(*names, pairs):
    with ExitStack() as running:
        return duel([entrant(name, running) for name in names], pairs, cube=False)


def test_equal_players_end_exactly_level():
    result = lead("td-gammon-1.0", "td-gammon-1.0", pairs=2)
    assert result.adjusted.mean == result.plain.mean == 0


@pytest.mark.gnubg
def test_without_the_luck_few_games_show_a_weak_level_behind_gnubg():
    result = lead("beginner", "gnubg:1", pairs=8)
    assert result.adjusted.mean + result.adjusted.margin < 0
    assert result.adjusted.margin < result.plain.margin
