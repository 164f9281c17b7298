import pytest

from agents.core import Budget, Decision, agent_names, make_agent
from agents.core.arena import (
    duel,
    estimate,
    estimate_lead,
    estimate_share,
    margin_of_mean,
    wilson_interval,
)
from games.core import InputError, Seed, game_names, get_game, resolve_chance


class Scripted:
    """Doubles when it can and answers doubles as told."""

    def __init__(self, answer):
        self.answer, self.seats = answer, set()

    def decide(self, state, budget):
        game = get_game("backgammon")
        self.seats.add(game.actor(state))
        legal = game.legal_actions(state)
        return Decision(next((each for each in self.answer if each in legal), legal[0]))


def test_a_duel_changes_seats_and_reports_for_the_first_agent():
    bold, timid = Scripted(["double"]), Scripted(["pass"])
    outcomes = list(duel(get_game("backgammon"), {}, (bold, timid), Seed.from_text("1"), 4))
    assert [(outcome.scores, outcome.winner) for outcome in outcomes] == [((1, 0), 0)] * 4
    assert bold.seats == timid.seats == {0, 1}


def test_in_a_one_player_game_both_agents_get_the_same_seeds():
    twins = make_agent("2048", "random", seed=3), make_agent("2048", "random", seed=3)
    outcomes = list(duel(get_game("2048"), {}, twins, Seed.from_text("1"), 3))
    assert [outcome.winner for outcome in outcomes] == [None] * 3
    assert len({outcome.scores for outcome in outcomes}) == 3


def test_estimates():
    assert f"{estimate([1, 2, 3, 4]):+.2f}" == "+2.50 ± 2.05"
    assert f"{estimate([7]):.1f}" == "7.0"


def test_wilsons_interval():
    assert wilson_interval(81 / 263, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


@pytest.mark.parametrize(
    ("found", "text"),
    [
        (estimate_share([1] * 20), "1.000 ± 0.161"),
        (estimate_share([0] * 20), "0.000 ± 0.161"),
        (estimate_share([0.5] * 20), "0.500 ± 0.081"),
        (estimate_share([1] * 19 + [0]), "0.950 ± 0.153"),
        (estimate_share([1]), "1.000"),
        (estimate_lead([1] * 20), "1.000 ± 0.322"),
        (estimate_lead([-2] * 20), "-2.000 ± 0.645"),
    ],
)
def test_a_clean_sweep_is_no_certainty(found, text):
    assert f"{found:.3f}" == text


def test_mixed_results_keep_students_interval():
    assert estimate_share([0, 1] * 20) == estimate([0, 1] * 20)
    assert estimate_lead([9000, 9100]) == estimate([9000, 9100])


@pytest.mark.parametrize("name", game_names())
def test_every_agent_answers_with_an_action_that_applies(name):
    game = get_game(name)
    state, _ = resolve_chance(game, game.start({}), Seed.from_text("1"))
    for agent in agent_names(name):
        decision = make_agent(name, agent).decide(state, Budget(plies=1))
        assert decision.action in game.legal_actions(state), agent
        assert all(each.action in game.legal_actions(state) for each in decision.candidates)


def test_an_unknown_agent():
    with pytest.raises(InputError, match="no agent 'oracle'; choose from random"):
        make_agent("backgammon", "oracle")


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (5, 2.776), (11, 2.228), (121, 1.980)])
def test_intervals_follow_students_t(count, t):
    assert margin_of_mean(variance=count, count=count) == pytest.approx(t, abs=0.002)
