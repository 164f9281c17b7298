import pytest

from agents.backgammon.hints import Adviser
from agents.backgammon.rollouts import roll_out
from games.backgammon import Phase, State
from games.core import InputError
from tests.support.backgammon import on_turn

OPENING = State(phase=Phase.MOVE, dice=(3, 1), game_number=1)


def test_a_last_roll_is_rolled_out_exactly():
    no_double, double_take = roll_out(on_turn({5: 1, 2: 1}, {1: 1}), trials=8)
    assert (no_double.name, double_take.name) == ("no_double", "double_take")
    assert no_double.equity.mean == pytest.approx(2 / 36, abs=1e-4)
    assert double_take.equity.mean == pytest.approx(4 / 36, abs=1e-4)
    assert no_double.equity.margin < 1e-4


def test_a_rollout_turns_the_cube_as_a_search_to_the_end_does():
    state = on_turn({1: 6}, {1: 6})
    exact = Adviser(4).hint(state)
    for rolled in roll_out(state, trials=256):
        assert rolled.equity.mean == pytest.approx(exact[rolled.name], abs=0.02)


def test_few_trials_tell_a_good_play_from_a_poor_one():
    fractions = []
    good, poor = roll_out(
        OPENING, ["8/5 6/5", "8/4"], trials=48, cubeless=True, progress=fractions.append
    )
    # With the luck left in, the margin would be near 0.4.
    assert good.equity.margin < 0.08
    assert good.equity.mean == pytest.approx(0.16, abs=0.08)
    assert good.behind.mean == 0 < poor.behind.mean - poor.behind.margin
    assert sum(good.outcomes) == pytest.approx(1)
    assert fractions == [0.5, 1]


def test_a_rollout_repeats_with_its_seed():
    state = on_turn({8: 3, 6: 3}, {7: 3, 6: 3})
    first, again, other = (roll_out(state, trials=4, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("state", "plays", "options", "cause"),
    [
        (OPENING, ["8/5 6/5"], {"trials": 1}, "from 2 to 100,000 trials"),
        (OPENING, ["8/5 6/5"], {"seed": -1}, "seed"),
        (OPENING, [], {}, "from 1 to 20 plays"),
        (OPENING, ["24/13"], {}, "24/13"),
        (on_turn({6: 2}, {6: 2}), ["6/5"], {}, "need dice"),
        (on_turn({6: 2}, {}), [], {}, "game is over"),
    ],
)
def test_bad_requests_are_refused(state, plays, options, cause):
    with pytest.raises(InputError, match=cause):
        roll_out(state, plays, **options)
