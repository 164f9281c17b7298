"""What every registered turn game promises."""

import copy
import random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.core import CHANCE, Entry, InputError, Seed, game_names, get_game
from games.core.replay import draw, last_state

MAX_STEPS = 5000


@pytest.fixture(scope="module", params=game_names())
def game(request):
    return get_game(request.param)


@pytest.fixture(scope="module")
def playthroughs(game):
    """Random games, each as its seed, its states and its log."""
    played = []
    for number in range(5):
        seed, chooser = Seed.from_text(str(number)), random.Random(number)
        states, log = [game.start({})], []
        while (actor := game.actor(states[-1])) is not None and len(log) < MAX_STEPS:
            if actor == CHANCE:
                action = draw(game, states[-1], seed)
            else:
                action = chooser.choice(game.legal_actions(states[-1]))
            log.append(Entry(actor, action))
            states.append(game.apply(states[-1], action))
        played.append((seed, states, log))
    return played


def test_games_end_with_a_score_for_each_seat(game, playthroughs):
    for _, (*earlier, last), _ in playthroughs:
        assert all(game.outcome(state) is None for state in earlier)
        outcome = game.outcome(last)
        assert outcome.scores == tuple(game.scores(last))
        assert len(outcome.scores) == game.seats
        assert outcome.winner in (None, *range(game.seats))
        assert not game.legal_actions(last)


def test_a_log_replays_to_the_same_state(game, playthroughs):
    for seed, states, log in playthroughs:
        assert last_state(game, {}, log, seed) == states[-1]


def test_every_listed_action_applies_and_leaves_the_state_alone(game, playthroughs):
    for state in playthroughs[0][1][:-1]:
        before = copy.deepcopy(state)
        if game.actor(state) == CHANCE:
            actions, weights = zip(*game.chance_outcomes(state), strict=True)
            assert all(isinstance(weight, int) and weight > 0 for weight in weights)
            assert not game.legal_actions(state)
        else:
            actions = game.legal_actions(state)
            assert 0 <= game.actor(state) < game.seats
        assert len(set(actions)) == len(actions) > 0
        assert all(game.apply(state, action) != state for action in actions)
        assert (state, hash(state)) == (before, hash(before))


def test_no_draw_is_used_twice(game, playthroughs):
    for _, states, _ in playthroughs:
        keys = [game.chance_key(state) for state in states if game.actor(state) == CHANCE]
        assert len(set(keys)) == len(keys)


def test_a_player_cannot_act_for_chance(game, playthroughs):
    _, states, log = playthroughs[0]
    drawn = {action for actor, action in log[:40] if actor == CHANCE}
    for state in (state for state in states[:40] if game.actor(state) != CHANCE):
        for action in drawn:
            with pytest.raises(InputError):
                game.apply(state, action)


def test_views_are_json(game, playthroughs):
    views = [msgspec.json.encode(game.view(state)) for state in playthroughs[0][1]]
    assert all(view.startswith(b"{") for view in views)
    assert len(set(views)) > len(views) / 4


@given(data=st.data())
def test_any_text_is_an_action_or_a_typed_error(game, playthroughs, data):
    _, states, log = playthroughs[0]
    number = data.draw(st.integers(0, len(log) - 1))
    real, noise = log[number].action, data.draw(st.text(max_size=8) | st.just("9" * 5000))
    cut = data.draw(st.integers(0, len(real)))
    try:
        after = game.apply(states[number], real[:cut] + noise + real[cut + 1 :])
    except InputError as error:
        assert error.code in ("malformed", "illegal")
        assert len(str(error).splitlines()) == 1
        assert len(str(error)) < 300
    else:
        assert after != states[number]


def test_unknown_games_and_versions():
    with pytest.raises(InputError, match="choose from backgammon"):
        get_game("gammon")
    with pytest.raises(InputError, match="not 99"):
        get_game("backgammon", 99)
