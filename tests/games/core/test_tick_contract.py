"""What every registered tick game promises."""

import random

import msgspec
import pytest

from games.core import (
    Entry,
    IllegalAction,
    InputError,
    MalformedAction,
    Seed,
    get_game,
    get_tick_game,
    tick_game_names,
    tick_word,
)
from games.core.record import Record, read_record, verify, write_record
from games.core.replay import ReplayError
from games.core.ticks import pack_inputs, unpack_inputs

SEED = Seed.from_text("contract")


@pytest.fixture(scope="module", params=tick_game_names())
def game(request):
    return get_tick_game(request.param)


@pytest.fixture(scope="module")
def played(game):
    chooser, states, inputs = random.Random(0), [game.start({})], []
    for tick in range(20_000):
        inputs.append(chooser.choice(game.inputs) if tick % 9 == 0 else inputs[-1])
        states.append(game.step(states[-1], inputs[-1:], tick_word(SEED, tick)))
        if game.outcome(states[-1]):
            return states, inputs
    pytest.fail("random play never ends")


@pytest.fixture
def record(game, played):
    states, inputs = played
    return Record(
        game=game.name,
        rules_version=game.rules_version,
        settings=game.settings({}),
        players=["Ada"],
        seed_hash=SEED.commitment,
        seed=SEED.hex,
        outcome=game.outcome(states[-1]),
        log=pack_inputs(inputs),
    )


def test_states_are_values_with_json_views(game, played):
    states, inputs = played
    assert game.step(states[50], inputs[50:51], tick_word(SEED, 50)) == states[51]
    assert len(set(states)) == len({msgspec.json.encode(game.view(each)) for each in states})
    assert len(set(states)) == len(states)


def test_bad_inputs_and_ticks_after_the_end_are_refused(game, played):
    for inputs in ([], ["up"], [game.inputs[0]] * 2):
        with pytest.raises(MalformedAction):
            game.step(played[0][0], inputs, 0)
    with pytest.raises(IllegalAction):
        game.step(played[0][-1], game.inputs[:1], 0)


def test_a_record_verifies_from_seed_and_inputs(record, played):
    assert verify(read_record(write_record(record))).steps == len(played[1])


@pytest.mark.parametrize("action", ["W999999999", "W0", "12", "X3", "W3W3", ""])
def test_a_tampered_record_does_not(record, action):
    record.log.append(Entry(0, action))
    with pytest.raises(ReplayError):
        verify(record)


def test_inputs_pack_into_runs():
    assert pack_inputs("--WWWN") == [(0, "-2"), (0, "W3"), (0, "N1")]
    assert "".join(unpack_inputs(pack_inputs("--WWWN"))) == "--WWWN"


def test_each_kind_of_game_points_to_the_other(game):
    with pytest.raises(InputError, match="real time"):
        get_game(game.name)
    with pytest.raises(InputError, match="in turns"):
        get_tick_game("2048")
