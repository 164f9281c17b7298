"""What every game reads: settings, seeds, actions and exported records."""

import functools
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from games.core import Entry, InputError, Seed, game_names, get_game, get_tick_game
from games.core.record import (
    FORFEIT_VERSION,
    Forfeit,
    Record,
    final_outcome,
    read_record,
    verify,
    write_record,
)
from games.core.replay import last_state
from games.core.ticks import replay_ticks
from tests.support.fuzzing import (
    fuzz,
    garbage,
    is_storable,
    read_or_refuse,
    saved,
    spoilt,
    spoilt_json,
)
from tests.support.pacman import SEED, SMALL
from tests.support.records import random_record

PACMAN = get_tick_game("pacman")
GAMES = {name: get_game(name) for name in game_names()} | {"pacman": PACMAN}
names = st.sampled_from(list(GAMES))


@functools.cache
def short_record(name):
    """Of a game that was given up after a few moves."""
    if name == "pacman":
        settings, log = PACMAN.settings({"mazes": [SMALL]}), [Entry(0, "W9"), Entry(0, "S4")]
        seeds = {"seed": SEED.hex, "seed_hash": SEED.commitment}
        record = Record(
            game=name,
            rules_version=1,
            settings=settings,
            players=["Zoë"],
            outcome=None,
            log=log,
            **seeds,
        )
        state, _ = replay_ticks(PACMAN, settings, log, SEED)
    else:
        record = random_record(name)
        record = replace(record, log=record.log[:4])
        state = last_state(GAMES[name], record.settings, record.log)
    forfeit = Forfeit(0, "left")
    version, outcome = FORFEIT_VERSION, final_outcome(GAMES[name], state, forfeit)
    return replace(record, version=version, forfeit=forfeit, outcome=outcome)


@fuzz(100)
@given(names, st.data())
def test_settings_can_be_stored_and_read_again(name, data):
    game, sample = GAMES[name], short_record(name).settings or {"size": 8}
    settings = data.draw(spoilt_json([sample]))
    if checked := read_or_refuse(game.settings, settings):
        assert is_storable(checked)
        assert game.start(json.loads(json.dumps(checked))) == game.start(settings)


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        ("hex", {"\x1b[2J\0": 1}, r"no field '\\x1b\[2J\\x00'"),
        ("2048", {"x" * 5000: 1}, "no field 'x{40}…'; choose from size, spawn, undo$"),
        ("2048", {"spawn": [[10**5000, 1]]}, "a new tile is at most 1048576$"),
        ("pacman", {"rules": "\ud800"}, "not Unicode text"),
        ("backgammon", {"\ud800": 1}, "not Unicode text"),
    ],
)
def test_bad_settings_are_named_in_one_short_line(name, settings, cause):
    with pytest.raises(InputError, match=cause):
        GAMES[name].settings(settings)


@fuzz(40)
@given(spoilt(["42", "0x2A", "ab" * 32, "a phrase"]))
def test_a_seed_reads_back(text):
    if seed := read_or_refuse(Seed.from_text, text):
        assert Seed.from_text(seed.hex) == seed


@fuzz(80)
@given(st.sampled_from(game_names()), st.data())
def test_an_action_that_applies_can_be_stored(name, data):
    game, record = GAMES[name], short_record(name)
    state = last_state(game, record.settings, record.log[:-1])
    words = [record.log[-1].action, *game.legal_actions(state)[:5]]
    action = data.draw(spoilt(words, ["x", "=Q", "pass", "swap"]) | garbage(words))
    if after := read_or_refuse(game.apply, state, action):
        assert is_storable(action) and after != state


@fuzz(150)
@given(names, st.data())
def test_a_record_verifies_only_with_its_true_result(name, data):
    true = short_record(name)
    text = write_record(true).decode()
    texts = spoilt([text], ['"', "null", "[", '{"a":']) | spoilt_json([json.loads(text)]).map(
        json.dumps
    )
    if record := read_or_refuse(read_record, data.draw(saved(texts))):
        assert read_record(write_record(record)) == record
        found = read_or_refuse(verify, record)
        if found and (record.log, record.settings) == (true.log, true.settings):
            assert found.outcome.scores == true.outcome.scores


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"left"', b'"%s"' % (b"x" * 5000), r"forfeit.reason must be one of .*, not 'x{1,200}…'$"),
        (b'"version":2', b'"version":' + b"9" * 4000, ": version must be .* not a huge number$"),
        (b'_version":1', b'_version":' + b"9" * 4000, "rules_version must be .* huge number$"),
    ],
    ids=["reason", "version", "rules"],
)
def test_a_record_names_a_bad_value_in_one_short_line(old, new, cause):
    with pytest.raises(InputError, match=cause):
        read_record(write_record(short_record("hex")).replace(old, new))
