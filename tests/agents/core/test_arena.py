import pytest

from agents.core import Budget, Decision, agent_names, make_agent
from agents.core.arena import duel, play
from games.core import CHANCE, InputError, Seed, game_names, get_game, resolve_chance
from games.core.registry import grid_game_names
from games.core.replay import replay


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


@pytest.mark.parametrize("name", game_names())
def test_every_agent_answers_with_an_action_that_applies(name):
    game = get_game(name)
    state, _ = resolve_chance(game, game.start({}), Seed.from_text("1"))
    budget = Budget(plies=1, seconds=0.02 if name in grid_game_names() else None)
    for agent in agent_names(name):
        decision = make_agent(name, agent).decide(state, budget)
        assert decision.action in game.legal_actions(state), agent
        assert all(each.action in game.legal_actions(state) for each in decision.candidates)


def test_an_unknown_agent():
    with pytest.raises(InputError, match="no agent 'oracle'; choose from random"):
        make_agent("backgammon", "oracle")


def test_playing_yields_a_log_that_replays_and_can_stop_early():
    game, seed = get_game("2048"), Seed.from_text("1")
    turns = list(play(game, game.start({}), [make_agent("2048", "corner")], seed, most_moves=5))
    log, states = zip(*turns, strict=True)
    assert [entry.actor for entry in log] == [CHANCE, CHANCE, *[0, CHANCE] * 5]
    assert tuple(replay(game, game.start({}), log, seed)) == states
