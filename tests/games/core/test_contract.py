"""What every registered turn game promises."""

import copy
import random
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.core import CHANCE, Entry, InputError, Seed, game_names, get_game
from games.core.contract import MAX_STEPS, check_contract
from games.core.registry import game_info
from games.core.replay import draw, last_state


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


def test_the_check_that_a_file_gets_finds_no_fault(game):
    info = game_info(game.name)
    rules = info.file.rules if info.file else game
    # Backgammon takes any spelling of a play.
    is_lenient = game.name == "backgammon"
    found = check_contract(rules, Path(game.name), takes_other_actions=is_lenient, effort=0.3)
    assert found == info.has_chance


def test_a_log_replays_to_the_same_state(game, playthroughs):
    for seed, states, log in playthroughs:
        assert last_state(game, {}, log, seed) == states[-1]


def test_states_are_hashable_values(game, playthroughs):
    for state in playthroughs[0][1]:
        same = copy.deepcopy(state)
        assert (state, hash(state)) == (same, hash(same))


def test_a_player_cannot_act_for_chance(game, playthroughs):
    _, states, log = playthroughs[0]
    assert not any(game.legal_actions(each) for each in states if game.actor(each) == CHANCE)
    drawn = {action for actor, action in log[:40] if actor == CHANCE}
    for state in (state for state in states[:40] if game.actor(state) != CHANCE):
        for action in drawn:
            with pytest.raises(InputError):
                game.apply(state, action)


def test_views_tell_states_apart(game, playthroughs):
    views = [msgspec.json.encode(game.view(state)) for state in playthroughs[0][1]]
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
