import contextlib
import dataclasses

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.backgammon import Phase, Position, Rules, State, ids
from games.backgammon.notation import read_play
from games.core import InputError
from tests.support.backgammon import positions, rolls

START = "4HPwATDgc/ABMA"
START_XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


@st.composite
def states(draw):
    length, level, dice = draw(st.sampled_from([0, 7])), draw(st.integers(0, 6)), draw(rolls)
    rolled = draw(st.booleans())
    return State(
        rules=Rules(length=length, jacoby=not length and draw(st.booleans())),
        phase=Phase.MOVE if rolled else Phase.ROLL,
        sides=tuple(draw(positions())),
        turn=draw(st.integers(0, 1)),
        dice=(max(dice), min(dice)) if rolled else None,
        cube=1 << level,
        cube_owner=draw(st.integers(0, 1)) if level else None,
        score=draw(st.tuples(st.integers(0, 6), st.integers(0, 6))),
    )


def test_the_known_ids_of_the_opening():
    played = read_play(Position(), (3, 1), "8/5 6/5").result.flipped()
    assert (ids.position_id(Position()), ids.position_id(played)) == (START, "sGfwATDgc/ABMA")
    state = ids.read_id(START_XGID)
    assert (state.position, state.dice) == (Position(), (3, 1))


@given(states())
def test_both_notations_keep_the_whole_state(state):
    for text in (ids.gnubg_id(state), ids.xgid(state)):
        assert dataclasses.replace(ids.read_id(text), game_number=0) == state


@pytest.mark.parametrize(
    "text",
    [
        f" {START}\n",
        f"{START}:cAkAAAAAAAAE",
        f"cAkAAAAAAAAE:{START}",
        f"GNU Backgammon  Position ID: {START}\n   Match ID   : cAkAAAAAAAAE",
        START_XGID.removeprefix("XGID="),
    ],
)
def test_an_id_reads_as_it_is_pasted(text):
    assert ids.read_id(text).position == Position()


DIAGRAM = (
    " +13-14-15-16-17-18------19-20-21-22-23-24-+\n | X           O    |   | O              X |\n"
    * 9
)


@pytest.mark.parametrize(
    "text",
    [
        f"{START_XGID}\nX:Ada   O:Bo\nScore is X:0 O:0. Unlimited Game\n",
        f"{START_XGID}\r\n\r\nX:Ada   O:Bo\r\n{DIAGRAM}1. 3-ply 8/5 6/5 eq:+0.2",
        f"What would you play in {START_XGID}?",
        f"[xgid]{START_XGID}[/xgid]",
        f" Position-ID: {START}    Match-ID: cIkFAAAAAAAE\n",
        f"GNU Backgammon  Position ID: {START}\n   Match ID   : cIkFAAAAAAAE\n{DIAGRAM}",
        f"{DIAGRAM}Match ID: cIkFAAAAAAAE, Position ID: {START}.",
        f"{DIAGRAM}GNUBGID {START}:cIkFAAAAAAAE\n",
        START_XGID.removeprefix("XGID="),
    ],
    ids=range(9),
)
def test_an_id_is_found_in_the_text_that_was_copied_with_it(text):
    assert ids.xgid(ids.read_pasted_id(text)) == START_XGID


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DIAGRAM, "holds no Position ID"),
        (f"{DIAGRAM}Position ID: {START} Match ID: cIkF", "not a Match ID"),
        (START_XGID + ":3", "has 10 fields"),
        (DIAGRAM * 30 + START_XGID, "at most 20000"),
    ],
    ids=range(4),
)
def test_a_text_without_a_sound_id_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        ids.read_pasted_id(text)


@pytest.mark.parametrize(
    "text", ["", START[:-1], "/" * 14, START_XGID.replace(":31:", ":71:"), "A" * 300]
)
def test_a_bad_id_is_refused(text):
    with pytest.raises(InputError, match="ID"):
        ids.read_id(text)


@given(states(), st.booleans(), st.integers(0, 60), st.sampled_from("-:09AZaz/+é "))
def test_a_mistyped_id_is_refused_or_a_sound_position(state, as_xgid, place, typo):
    text = ids.xgid(state) if as_xgid else ids.gnubg_id(state)
    place %= len(text)
    with contextlib.suppress(InputError):
        for side in ids.read_id(text[:place] + typo + text[place + 1 :]).sides:
            assert sum(side) == 15
            assert min(side) >= 0
