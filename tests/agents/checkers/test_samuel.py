import json

import pytest

from agents.checkers.match import score_against_material
from agents.checkers.samuel import Recipe, SamuelLearner
from agents.core import Budget, make_agent
from benchmarks.critics_samuel import pruning
from games.boards.checkers import CHECKERS
from games.core import InputError
from tests.support.command import playground


def test_alpha_beta_equals_minimax_with_fewer_positions():
    agreed, pruned, whole = pruning()
    assert agreed == 200
    assert pruned < whole


def test_a_short_run_beats_counting_pieces():
    learner = SamuelLearner(Recipe(games=100), seed=0)
    list(learner)
    score = score_against_material(learner.alpha, depth=3, openings=40)
    assert score.mean - score.margin > 0.5


def test_the_terms_behind_a_move_add_up_to_its_value():
    state = CHECKERS.apply(CHECKERS.start({}), "11-15")
    best = make_agent("checkers", "samuel").decide(state, Budget()).candidates[0]
    assert best.value
    assert sum(best.details["terms"].values()) == pytest.approx(best.value, abs=0.005)


def test_a_depth_beyond_the_limit_is_refused():
    with pytest.raises(InputError, match="1 to 12 plies"):
        make_agent("checkers", "expert").decide(CHECKERS.start({}), Budget(plies=13))


def test_the_shipped_player_wins_in_the_arena():
    result = json.loads(
        playground("arena", "checkers", "samuel", "material", "--games", 20, "--json").stdout
    )
    assert result["wins"] > 2 * result["losses"] + 4
