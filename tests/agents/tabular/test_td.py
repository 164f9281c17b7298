from pathlib import Path

import numpy as np
import pytest

from agents.core import Budget, make_agent
from agents.core.weights import load_weights, save_weights
from agents.tabular.td import Recipe, TdLearner
from games.core import InputError, get_game
from tests.support.own_files import COINS, MATCHES, PIG, edited, loaded, scratch_registry

STORED = Path(__file__).parents[2] / "stored" / "learners"


@pytest.fixture(autouse=True)
def _forget_games():
    with scratch_registry():
        yield


def trained(game, games):
    learner = TdLearner(Recipe(game=game, games=games), 7)
    assert list(learner)[-1].games == games
    return learner


def test_it_finds_the_numbers_of_matches_that_lose():
    table = trained(loaded(MATCHES).name, 2000).table
    assert [left for left in range(1, 19) if table[left, 1] > 0] == [4, 8, 12, 16]


def test_it_learns_a_game_for_one():
    coins = loaded(COINS)
    list(learner := TdLearner(Recipe(game="coins", games=300, exploration=1), 7))
    assert learner.table[coins.start({})] == pytest.approx(31, abs=0.1)


def test_with_no_weights_it_trains_on_the_spot():
    hexapawn = get_game("hexapawn")
    decision = make_agent("hexapawn", "td").decide(hexapawn.start({}), Budget())
    assert [each.value for each in decision.candidates] == pytest.approx([-1] * 3)


def test_a_resumed_run_with_chance_equals_an_unbroken_one(tmp_path):
    whole = trained(loaded(PIG).name, 40)
    broken, resumed = (TdLearner(whole.recipe, 7) for _ in range(2))
    for _ in range(15):
        broken.play_game()
    save_weights(broken.checkpoint(), tmp_path / "checkpoint")
    resumed.resume(load_weights(tmp_path / "checkpoint"))
    list(resumed)
    np.testing.assert_equal(resumed.weights().arrays, whole.weights().arrays)


def test_a_table_is_refused_once_the_rules_have_changed(tmp_path):
    learner = trained(loaded(edited(MATCHES, tmp_path)).name, 300)
    save_weights(learner.weights(), path := tmp_path / "td.npz")
    assert make_agent("matches", "td", weights=path).decide((6, 1), Budget()).action == "2"
    loaded(edited(MATCHES, tmp_path, ("21, 0", "22, 0")))
    with pytest.raises(InputError, match="not trained on the present rules of matches"):
        make_agent("matches", "td", weights=path)
    with pytest.raises(InputError, match="another learner, recipe or seed"):
        TdLearner(learner.recipe, 7).resume(learner.checkpoint())


@pytest.mark.parametrize(
    "damage", [lambda values: values[1:], lambda values: values * np.nan, lambda values: values > 0]
)
def test_a_damaged_table_is_refused(tmp_path, damage):
    weights = trained("hexapawn", 5).weights()
    weights.arrays["values"] = damage(weights.arrays["values"])
    save_weights(weights, tmp_path / "td.npz")
    with pytest.raises(InputError, match="damaged"):
        make_agent("hexapawn", "td", weights=tmp_path / "td.npz")


def test_a_stored_table_still_plays_and_its_checkpoint_resumes():
    agent = make_agent("hexapawn", "td", weights=STORED / "td-1.npz")
    assert agent.decide(get_game("hexapawn").start({}), Budget()).candidates[0].value < -0.9
    learner = TdLearner(Recipe(game="hexapawn", games=300), 7)
    learner.resume(load_weights(STORED / "td-checkpoint-1.npz"))
    np.testing.assert_equal(learner.weights().arrays, load_weights(STORED / "td-1.npz").arrays)
