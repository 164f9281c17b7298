"""The duel benchmark, on which the strength figures rest."""

from contextlib import ExitStack

import pytest

from agents.core import make_agent
from benchmarks.backgammon_differences import choices, gain
from benchmarks.backgammon_duel import Terms, duel, entrant, read_duel, run
from games.core import InputError
from tests.support.backgammon import after, on_turn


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


def test_a_kept_duel_goes_on_as_if_unbroken_and_can_be_replayed(tmp_path):
    terms, kept = Terms(("advanced", "casual")), tmp_path / "duel.jsonl"
    run(terms, 1, kept)
    assert run(terms, 2, kept) == run(terms, 2)
    with pytest.raises(InputError, match="another duel"):
        run(Terms(("advanced", "beginner")), 3, kept)
    kept_terms, pairs = read_duel(kept)
    assert (kept_terms, len(pairs)) == (terms, 2)
    replayed = list(choices(terms, pairs[:1], make_agent("backgammon", "casual", seed=0)))
    assert replayed
    assert all(ours == theirs for _, ours, theirs in replayed)


def test_a_difference_is_valued_for_the_player_who_decides():
    # 19 of the 36 rolls win, and the others lose.
    state = on_turn({5: 1, 2: 1}, {1: 1})
    assert gain(state, "double", "roll", trials=4) == pytest.approx(2 / 36, abs=1e-3)
    assert gain(after(state, "double"), "take", "pass", trials=4) == pytest.approx(
        32 / 36, abs=1e-3
    )
