"""IDs, plays and .mat files."""

import base64

from hypothesis import given
from hypothesis import strategies as st

from games.backgammon import BACKGAMMON
from games.backgammon.ids import gnubg_id, read_id, xgid
from games.backgammon.mat import read_mat, write_mat
from games.backgammon.notation import format_play, read_play
from games.backgammon.position import Position
from tests.support.fuzzing import fuzz, garbage, is_storable, read_or_refuse, saved, spoilt
from tests.support.matches import BLUNDERS, DIALECTS, ILLEGAL, match_text

IDS = [
    "4HPwATDgc/ABMA:cAkAAAAAAAAA",
    "Position ID: 4HPwATDgc/ABMA Match ID: QYkqASAAIAAA",
    "XGID=-b----E-C---eE---c-e----B-:0:0:1:52:0:0:3:0:10",
    "XGID=aBBB-----------------bbb-A:1:1:1:D:2:4:0:7:10",
]
PLAYS = ["8/5 6/5", "24/23/20", "bar/22* 13/11(2) 6/off", "24/20"]
MAT_WORDS = [
    *(" Doubles => 2", " Takes", " Drops", " Beavers => 4", " Raccoons", " Resigns", " 00: "),
    *(" Wins 1 point", " Wins 9999 points and the match", " Losses 2 points", " 66: ", " ???"),
    *("\n Game 2\n", "\n 0 point match\n", '; [CubeLimit "1"]\n', '; [Jacoby "On"]\n'),
]


SGF_WORDS = [";W[double]", ";B[take]", ";PL[B]DI[31]", ";AE[a:y]AW[a]", "RE[B+9R]", ")(;", "zy"]


def base64_of(size):
    return st.binary(min_size=size, max_size=size).map(lambda data: base64.b64encode(data).decode())


@fuzz(100)
@given(
    spoilt(IDS, list("aAoOpPDBR+/—–"))
    | garbage(["XGID=", "Position ID", ":0", ":1", *IDS[0].split(":")])
    | base64_of(10)
    | base64_of(9).map("4HPwATDgc/ABMA:{}".format)
)
def test_an_id_reads_back_and_can_be_played_from(text):
    if not (state := read_or_refuse(read_id, text)):
        return
    for write in (xgid, gnubg_id):
        again = read_id(write(state))
        assert (again.sides, again.cube, again.score) == (state.sides, state.cube, state.score)
    settings = {"position": text, "length": state.rules.length}
    if start := read_or_refuse(BACKGAMMON.start, settings):
        assert is_storable(BACKGAMMON.settings(settings))
        for action in BACKGAMMON.legal_actions(start)[:3]:
            assert BACKGAMMON.apply(start, action) != start


@fuzz(60)
@given(spoilt(PLAYS) | garbage(["24", "8", "6", "5", "/", "/", " ", "bar", "off", "(2)"]))
def test_a_play_reads_back(text):
    if play := read_or_refuse(read_play, Position(), (3, 1), text):
        assert read_play(Position(), (3, 1), format_play(play.steps)).result == play.result


@fuzz(60)
@given(
    saved(
        spoilt([BLUNDERS, BLUNDERS.replace("3 point", "0 point"), ILLEGAL], MAT_WORDS)
        | spoilt([match_text("gnubg.sgf")], SGF_WORDS)
        | spoilt(list(map(match_text, DIALECTS)), MAT_WORDS)
    )
)
def test_a_match_reads_back(data):
    if match := read_or_refuse(read_mat, data):
        assert is_storable([match.players, match.notes])
        again = read_mat(write_mat(match).encode())
        assert (again.fingerprint, again.final_score) == (match.fingerprint, match.final_score)
