"""gnubg.sgf is gnubg.mat as GNU Backgammon saves it, with an analysis of one play left in."""

import pytest

from benchmarks.gnubg_review import run_gnubg
from games.backgammon import Rules
from games.backgammon.mat import MAX_FILE_BYTES, read_mat, without_analysis, write_mat
from games.backgammon.transcript import Transcript, transcript_of
from games.backgammon.typed_match import TypedMatch
from games.core import InputError
from tests.support.matches import BLUNDERS, ILLEGAL, essence, match_text
from tests.support.records import random_record

SGF = match_text("gnubg.sgf")


def read(text):
    return read_mat(text.encode())


@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("latin-1"),
        lambda text: text.replace("]\n;", "]C[a (;B[drop\\] note]\n;").encode(),
    ],
    ids=["plain", "Windows", "UTF-16", "Latin-1", "comments"],
)
def test_it_is_the_match_of_the_mat_file(save):
    match, expected = read_mat(save(SGF)), read(match_text())
    assert (essence(match), match.rules) == (essence(expected), expected.rules)
    assert (match.fingerprint, match.notes) == (expected.fingerprint, ())


def test_an_analysis_may_be_large_and_is_not_kept():
    start = SGF.index("]A[") + len("]A[0]")
    row = "[mhxt E ver 3 0.510310 0.134542 0.006264 0.128747 0.004000 0.039579 0C 0 1 0.000000 1]"
    large = (SGF[:start] + row * 20_000 + SGF[start:]).encode()
    assert len(without_analysis(large)) < len(SGF) < 10_000
    assert (
        essence(read_mat(large)) == essence(read_mat(without_analysis(large))) == essence(read(SGF))
    )
    with pytest.raises(InputError, match="or 16 MB"):
        read_mat(large.ljust(MAX_FILE_BYTES + 1))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("GM[6]", "GM[1]", "another game than backgammon"),
        ("RU[Crawford]", "RU[Crawford:Nackgammon]", "not 'Nackgammon'"),
        ("RU[Crawford]", "CV[2]", "game 1: a cube that was set by hand"),
        (";B[51", ";AE[a:y]AW[a]AB[x];B[51", "game 1: a game from a set-up position"),
        (";W[43m", ";W[43l", "game 1, move 2: Zoë's play is not legal"),
        (";W[double]", ";W[raise]", "game 1, move 4: cannot read 'raise'"),
        ("[ws:1]", "[ws:2]", "game 2: the score is given as 2-0"),
        ("[length:5][game:1]", "[length:7][game:0]", "a second match starts"),
        (SGF[-40:], "", "cut off or damaged"),
    ],
    ids=range(9),
)
def test_a_fault_is_named(old, new, message):
    assert old in SGF
    with pytest.raises(InputError, match=message):
        read(SGF.replace(old, new, 1))


def right_player_errs():
    typed = TypedMatch(Rules(length=7))
    for text in ("31 8/5 6/5", "65 24/14!", "21 13/11* 6/5", "43 b/21 13/10", "r"):
        typed.enter(0, text)
    return read(write_mat(Transcript(("Zoë", "Bo"), typed.state.rules, typed.games)))


@pytest.mark.gnubg
def test_what_gnubg_saves_is_the_match_that_it_was_given(tmp_path):
    rules = {"length": 7}, {"length": 0, "games": 4, "beavers": True}
    matches = [transcript_of(random_record(settings=each)) for each in rules]
    unfinished = match_text().partition("  9) 33")[0]
    matches += [read(ILLEGAL), right_player_errs(), read(unfinished), read(BLUNDERS)]
    commands = ["set jacoby off"]
    commands += [f"set analysis {part} evaluation plies 0" for part in ("chequer", "cubedecision")]
    for number, match in enumerate(matches):
        (tmp_path / f"{number}.mat").write_text(write_mat(match), "utf-8")
        commands += [f'import mat "{tmp_path}/{number}.mat"']
        commands += ["analyse match"] * (match is matches[-1])
        commands += [f'save match "{tmp_path}/{number}.sgf"']
    run_gnubg(*commands)
    for number, match in enumerate(matches):
        saved = (tmp_path / f"{number}.sgf").read_bytes()
        assert essence(read_mat(saved))[1:] == essence(match)[1:]
    assert b"]DA[" in saved
