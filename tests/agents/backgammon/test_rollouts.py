import pytest

from agents.backgammon.hints import Adviser
from agents.backgammon.lookahead import Search
from agents.backgammon.review.features import ROLLS
from agents.backgammon.review.judge import rolled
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


@pytest.mark.parametrize(("plies", "trials"), [(1, 256), (3, 32)])
def test_a_rollout_turns_the_cube_as_a_search_to_the_end_does(plies, trials):
    state = on_turn({1: 6}, {1: 6}, rules={"length": 15})  # For money a table has the answer.
    exact = Adviser(4).hint(state)
    for row in roll_out(state, trials=trials, plies=plies):
        assert row.equity.mean == pytest.approx(exact[row.name], abs=0.02)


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
    assert fractions == sorted(fractions)
    assert {0.5, 1} < set(fractions)


def test_a_deeper_rollout_is_worth_what_the_searchs_plays_are(monkeypatch):
    """The opponent needs two rolls, or doubles. A search that bears off least must cost wins."""
    state = on_turn({6: 1, 5: 1, 1: 1}, {1: 4}, rules={"cube": False})
    rank_plays, depths = Search.rank_plays, set()

    def worst(search, asked, plies, **_options):
        depths.add(plies)
        ranked = rank_plays(search, asked, 1)
        return ranked[-1:] if asked.sides == state.sides else ranked[:1]

    def value_of(pick):
        plays = {dice: pick(Search(), rolled(state, dice), 2) for dice in ROLLS}
        return sum(ways * plays[dice][0].equity for dice, ways in ROLLS.items()) / 36

    best, poor = value_of(rank_plays), value_of(worst)
    assert best - poor > 0.1
    assert roll_out(state, trials=16, plies=2)[0].equity.mean == pytest.approx(best, abs=0.005)
    monkeypatch.setattr(Search, "rank_plays", worst)
    [row] = roll_out(state, trials=256, plies=2)
    assert row.equity.mean == pytest.approx(poor, abs=0.04)
    assert 2 * sum(row.outcomes[3:]) - 1 == pytest.approx(row.equity.mean, abs=1e-3)
    assert depths == {2}


@pytest.mark.parametrize("turn", [0, 1])
def test_a_deep_rollout_searches_with_the_cube_of_each_game(monkeypatch, turn):
    state = on_turn({6: 4}, {5: 4}, rules={"length": 9}, score=(1, 3), turn=turn)
    rank_plays, seen = Search.rank_plays, set()

    def noting(search, asked, plies, **options):
        seen.add((asked.turn, asked.cube, asked.cube_owner, asked.score, asked.sides[turn]))
        return rank_plays(search, asked, plies, **options)

    monkeypatch.setattr(Search, "rank_plays", noting)
    roll_out(state, trials=2, plies=2, turns=1)
    side = state.sides[turn]
    assert seen == {(turn, 1, None, (1, 3), side), (turn, 2, 1 - turn, (1, 3), side)}


def test_a_rollout_of_one_turn_is_a_search_of_two_plies():
    state = State(phase=Phase.ROLL, game_number=1)
    searched = Adviser(2).hint(state)
    for row in roll_out(state, trials=2, turns=1):
        assert row.equity.mean == pytest.approx(searched[row.name], abs=1e-3)


def test_a_rollout_repeats_with_its_seed():
    state = on_turn({8: 3, 6: 3}, {7: 3, 6: 3})
    first, again, other = (roll_out(state, trials=4, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("state", "plays", "options", "cause"),
    [
        (OPENING, ["8/5 6/5"], {"trials": 1}, "from 2 to 100,000 trials"),
        (OPENING, ["8/5 6/5"], {"seed": -1}, "seed"),
        (OPENING, ["8/5 6/5"], {"plies": 4}, "1 to 3 plies"),
        (OPENING, ["8/5 6/5"], {"turns": 0}, "1 to 500 turns"),
        (OPENING, [], {}, "from 1 to 20 plays"),
        (OPENING, ["24/13"], {}, "24/13"),
        (on_turn({6: 2}, {6: 2}), ["6/5"], {}, "need dice"),
        (on_turn({6: 2}, {}), [], {}, "game is over"),
    ],
)
def test_bad_requests_are_refused(state, plays, options, cause):
    with pytest.raises(InputError, match=cause):
        roll_out(state, plays, **options)
