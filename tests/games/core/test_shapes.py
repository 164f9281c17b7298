"""Input that does not fit is refused in our own words."""

import json
import re
from typing import Annotated, Literal

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.core import Entry, InputError, get_game, get_tick_game
from games.core.shapes import ShapeError, read_json, read_value


class Move(msgspec.Struct, tag="move", forbid_unknown_fields=True):
    seq: Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
    pace: Annotated[float, msgspec.Meta(ge=0.1, le=10)] | None = None
    key: Annotated[str, msgspec.Meta(max_length=4, pattern="^[a-z]*$")] = ""
    log: list[Entry] = []
    scores: dict[str, int] = {}


class Leave(msgspec.Struct, tag="leave"):
    reason: Literal["time", "left"] = "left"
    seat: int | str = 0


MOVE = {"type": "move", "seq": 1}


@pytest.mark.parametrize(
    ("value", "sentence"),
    [
        ([], "it must be an object, not a list of length 0"),
        ({}, "type must be one of 'move', 'leave', not null"),
        ({"type": "jump"}, "type must be one of 'move', 'leave', not 'jump'"),
        ({"type": "move"}, "the field seq is missing"),
        (MOVE | {"seq": -1}, "seq must be a whole number from 0 to 2,147,483,647, not -1"),
        (MOVE | {"pace": True}, "pace must be a number from 0.1 to 10, not true"),
        (MOVE | {"key": "abcde"}, "key must be a text of 0 to 4 characters, not 'abcde'"),
        (MOVE | {"key": "A"}, "key has a character that is not allowed: 'A'"),
        (MOVE | {"log": [[0, "a"], [0, 5]]}, "log[1][1] must be a text, not 5"),
        (MOVE | {"log": [[0]]}, "log[0] must be a list of length 2, not a list of length 1"),
        (MOVE | {"scores": {"a": "b"}}, "scores holds something that does not belong there"),
        (MOVE | {"x": 1}, "there is no field 'x'; choose from seq, pace, key, log, scores"),
        ({"type": "leave", "reason": "x"}, "reason must be one of 'left', 'time', not 'x'"),
        ({"type": "leave", "seat": 0.5}, "seat must be either a whole number or a text, not 0.5"),
    ],
)
def test_the_field_its_range_and_the_value_are_named(value, sentence):
    for read, data in (read_value, value), (read_json, json.dumps(value)):
        with pytest.raises(ShapeError) as raised:
            read(data, Move | Leave)
        assert str(raised.value) == sentence


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        (" ", "there is no text"),
        ('{"type": "move"', "the JSON stops before its end"),
        ('{"type": "leave", "ä": ?}', "the text is not JSON, near character 24"),
        ('{"type": "leave", "x": ' + "[" * 100_000, "the JSON is nested too deeply"),
        ('{"type": "move", "seq": 1, "pace": 1e999}', "a number is too large"),
        ('"\ud800"', "a name or value is not Unicode text"),
    ],
    ids=range(6),
)
def test_text_that_is_not_json(text, sentence):
    with pytest.raises(ShapeError) as raised:
        read_json(text, Move | Leave)
    assert str(raised.value) == sentence


def test_what_fits_is_converted():
    assert read_json('{"type": "move", "seq": "3"}', Move | Leave, strict=False) == Move(3)


@pytest.mark.parametrize(
    ("game", "chosen", "sentence"),
    [
        ("2048", {"size": 9}, "size must be a whole number from 2 to 8, not 9"),
        ("2048", {"size": 10**5000}, "size must be a whole number from 2 to 8, not a huge number"),
        ("backgammon", {"cube": "yes"}, "cube must be true or false, not 'yes'"),
        ("othello", {"size": 9}, "size must be one of 6, 8, not 9"),
        ("checkers", {"size": 9}, "there is no field 'size', nor any other"),
        ("pacman", {"mazes": 3}, "mazes must be a list of 0 to 8 items, not 3"),
    ],
    ids=range(6),
)
def test_settings(game, chosen, sentence):
    with pytest.raises(InputError) as raised:
        (get_tick_game if game == "pacman" else get_game)(game).settings(chosen)
    assert str(raised.value) == f"bad settings: {sentence}"


NAMES = st.sampled_from(["seq", "pace", "key", "log", "scores", "seat", "x - at `$.log[7].seq"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("a\n\0", max_size=300),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=3),
    max_leaves=5,
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.sampled_from([MOVE, {"type": "leave"}, {}]), st.dictionaries(NAMES, VALUES, max_size=2))
def test_any_refusal_is_one_short_line_of_our_own(start, changes):
    try:
        read_value(start | changes, Move | Leave)
    except ShapeError as error:
        sentence = str(error)
        assert sentence.isprintable()
        assert len(sentence) < 300
        assert not re.search("Expected|Object|Invalid|something else", sentence)
