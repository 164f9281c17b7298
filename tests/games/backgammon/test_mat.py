import datetime
import re

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.gnubg_review import run_gnubg
from games.backgammon import Rules
from games.backgammon.mat import MAX_MAT_BYTES, MatError, read_mat, write_mat
from games.backgammon.transcript import transcript_of
from games.backgammon.typed_match import TypedMatch
from games.core import InputError
from games.core.record import Forfeit
from tests.support.matches import DIALECTS, ILLEGAL, RIGHT, essence, match_text, short_match
from tests.support.records import random_record

SETTINGS = [
    {"length": 25},
    {"length": 3, "cube": False},
    {"length": 0, "games": 4, "jacoby": True},
    {"length": 0, "games": 6, "beavers": True},
]


def read(text):
    return read_mat(text.encode())


def changed(name, old, new):
    assert match_text(name).count(old) == 1
    return match_text(name).replace(old, new)


@pytest.mark.parametrize("name", DIALECTS)
def test_every_dialect_gives_the_same_match(name):
    match = read(match_text(name))
    assert essence(match) == essence(read(match_text()))
    assert match.players == ("Zoë", "Bo Li")
    assert [(game.result.points, game.result.ending) for game in match.games] == [
        (1, "pass"),
        (2, "bearoff"),
        (2, "resignation"),
    ]
    assert (match.final_score, match.notes) == ((5, 0), ())
    assert match.rules.length == (0 if name == "xg.mat" else 5)
    assert match.date == (None if name == "gnubg.mat" else datetime.date(2026, 3, 14))


@pytest.mark.parametrize("name", DIALECTS)
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.rstrip().encode("latin-1"),
        lambda text: text.encode("utf-16"),
        lambda text: re.sub(" {8}", "\t", f"From last night:\n\n{text}").encode(),
        lambda text: text.replace(" ", "\xa0").encode(),
        lambda text: text.replace("ë", "e\u0308\x1b").encode(),
    ],
    ids=["Windows", "Latin-1", "UTF-16", "tabs and a title", "pasted from a page", "odd names"],
)
def test_a_file_reads_alike_however_it_was_saved(name, save):
    assert essence(read_mat(save(match_text(name)))) == essence(read(match_text()))


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("galaxy.txt", "53:\n  7)      ", "53:   7)"),
        ("galaxy.txt", "  7)" + " " * 30 + "Losses", "  7)  Losses"),
        ("studio.txt", "32: 1/off", "32: 1/off 0/0"),
        ("studio.txt", "????", "????\n       Resigned Game"),
        ("xg.mat", "Doubles => 2                     Drops", "Doubles ==> 2  Passes"),
    ],
)
def test_quirks_of_real_writers(name, old, new):
    assert essence(read(changed(name, old, new))) == essence(read(match_text()))


def test_a_resignation_before_the_roll():
    match = read(changed("studio.txt", "53: ????", "00: ????"))
    assert (match.final_score, match.turns[-1].seat) == ((5, 0), 0)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("13/9 13/10", "13/9 13/11", "game 1, move 2, line 6: Zoë's play is not legal: 13/11 does"),
        ("13/9 13/10", "13/9", "game 1, move 2, line 6: .* not a full, legal play of 4-3"),
        ("43: 13/9 13/10", "43:", "game 1, move 2, line 6: .* can be played, so it must be"),
        ("43: 13/9 13/10", "73: 13/6 13/10", "game 1, move 2, line 6: 73 is not a roll"),
        ("51: 24/23 13/8", "55: 13/3 13/3", "game 1, move 1, line 5: a game cannot open with a"),
        ("2                Drops", "4   Drops", "game 1, move 4, line 8: the cube would go to 2,"),
        ("Wins 1 point", "Wins 2 points", "game 1, move 4, line 9: the game is worth 1, not 2"),
        ("Zoë : 3 ", "Zoë : 4 ", "game 3, line 42: the score is given as 4-0, but .* 3-0"),
        ("  9) 33: 10/7 7/4 6/3 6/3        65: 7/1 7/2\n", "", "line 21: move 9 is missing"),
        ("31: 6/3 3/2", "oops", "game 2, move 10, line 22: cannot read 'oops'"),
        (" Game 3", " 5 point match", "a second match starts"),
        (" 5 point match", " 3 point match", "game 3, line 42: the match is already over"),
        (" 5 point match", " 4 point match", "move 4, line 46: nobody can double in the Crawford"),
    ],
)
def test_a_fault_is_named_with_its_place(old, new, message):
    with pytest.raises(MatError, match=message):
        read(changed("gnubg.mat", old, new))


@pytest.mark.parametrize("name", DIALECTS)
@given(data=st.data())
@settings(max_examples=25)
def test_a_cut_off_file_is_never_taken_for_a_whole_match(name, data):
    text = match_text(name).replace("0 point match", "5 point match")
    cut = data.draw(st.integers(text.index("Game 1") + 6, text.rindex("Wins")))
    try:
        said = " ".join(read(text[:cut]).notes)
    except MatError as error:
        said = str(error)
    assert re.match(r"game \d, (move \d+, )?line \d+: ", said)


def test_a_cut_within_a_play_is_named_as_one():
    with pytest.raises(MatError, match="game 1, move 2, line 6: the record is cut off, or Zoë's"):
        read(match_text().partition(" 13/10")[0] + " 13/")


@pytest.mark.parametrize(
    ("data", "name", "message"),
    [
        (b"RGMH\1\0\0\0", "match", "eXtreme Gammon's own format.*export"),
        (b"\x78\x9c", "Match.XG", "eXtreme Gammon's own format"),
        (b"", "", "not a .mat file"),
        (b"7 point match", "", "ends before game 1"),
        (b" " * (MAX_MAT_BYTES + 1), "", "at most 256 kB"),
        (b'; [Variation "Nackgammon"]\n1 point match\nGame 1', "", "not 'Nackgammon'"),
    ],
    ids=range(6),
)
def test_other_files_get_advice(data, name, message):
    with pytest.raises(InputError, match=message):
        read_mat(data, name)


def test_what_is_inferred_is_noted():
    abandoned = read(changed("studio.txt", " 7)  Wins 2 point", " 7)  Wins 2008 point"))
    assert abandoned.notes == ("game 3, move 7, line 57: 2008 points are counted as 6",)

    single = match_text("galaxy.txt").partition(" Game 2")[0]
    assert "stops at 1-0" in read(single).notes[0]
    money = read(single.replace("5 point match", "16 point match"))
    assert (money.rules.length, money.rules.jacoby) == (0, True)
    assert "read as money play" in money.notes[0]


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Zoë,1712", "Zoë"),
        ("Zoë, 1712.35/204", "Zoë"),
        ("Zoë (1712)", "Zoë"),
        ("Kay, Zoë", "Kay, Zoë"),
        ("Zoë (2)", "Zoë (2)"),
        ("Zoë1712", "Zoë1712"),
    ],
)
def test_a_rating_is_no_part_of_a_name(written, name):
    first, later = match_text().split("Zoë", 1)
    text = first + written + later.replace("Zoë", f"{name},1720")
    assert read(text).players == (name, "Bo Li")


def test_an_unfinished_last_game_is_read_as_far_as_it_goes():
    match = read(match_text().partition("  9) 33")[0])
    assert [game.result.points for game in match.games] == [1, 0]
    assert match.turns == read(match_text()).turns[: len(match.turns)]
    assert "game 2, move 8, line 20: the game has no result" in match.notes[0]
    assert match.games[1].resignations == ()
    not_begun = match_text().partition(" Game 2")[0] + " Game 2\n Zoë : 1   Bo Li : 0\n"
    assert len(read(not_begun).games) == 1


@pytest.mark.parametrize("part", ["44: 13/9", "44: 13/5", "44: 24/20(2) 13/9", "65: 24/18"])
def test_a_resignation_after_half_a_play(part):
    match = read(short_match(f"  2) {part}", RIGHT + "Wins 1 point"))
    assert (match.final_score, match.turns[-1].action) == ((0, 1), "")
    assert "only part of a play" in match.notes[0]
    assert [(each.seat, bool(each.state.dice)) for each in match.games[0].resignations] == [
        (0, True)
    ]


def test_a_wrong_last_play_is_no_part_of_one():
    with pytest.raises(MatError, match="13/10 does not fit 4-4"):
        read(short_match("  2) 44: 13/10", RIGHT + "Wins 1 point"))


def test_an_illegal_play_that_stood():
    match = read(ILLEGAL)
    stood, reply = match.turns[4], match.turns[-1]
    assert (stood.action, stood.state.dice) == ("", (6, 5))
    assert (reply.state.position.opponent[24], reply.state.position.opponent[14]) == (1, 1)
    assert "move 2, line 5: an illegal play stood" in match.notes[0]
    assert essence(read(write_mat(match))) == essence(match)
    with pytest.raises(MatError, match="position after the illegal play is impossible"):
        read(ILLEGAL.replace(";-4;", ";-9;"))


@pytest.mark.parametrize(
    ("cube", "written", "counted"), [(1, 4, 3), (1, 6, 3), (2, 1, 2), (2, 5, 4), (1, 7, 7)]
)
def test_a_resignation_of_points_that_the_cube_cannot_give(cube, written, counted):
    doubled = ["  2)  Doubles => 2     Takes"] * (cube == 2)
    match = read(short_match(*doubled, RIGHT + f"Wins {written} points"))
    assert match.final_score == (0, counted)
    assert any("are counted as" in note for note in match.notes) == (written != counted)


@pytest.mark.parametrize("score", [3, 4])
def test_the_next_game_says_what_an_overstated_resignation_counted(score):
    second = " Game 2", f" Zoë : 0    Bo Li : {score}", "  1) 31: 8/5 6/5", " Wins 1 point"
    assert read(short_match(RIGHT + "Wins 4 points", *second)).final_score == (1, score)


def test_galaxy_caps_the_points_of_a_money_game():
    played = read(match_text())
    typed = TypedMatch(Rules())
    for index, turn in enumerate(each for each in played.games[1].turns if each.state.dice):
        for text in ["d", "t"] * (1 <= index <= 5):
            typed.enter(turn.seat, text)
        typed.enter(turn.seat, "{}{}".format(*turn.state.dice) + turn.action.removeprefix("move"))
    text = write_mat(played._replace(rules=Rules(length=16), games=typed.games))
    match = read(text.replace("Playground", "BackgammonGalaxy").replace("Wins 32", "Wins 16"))
    assert (match.rules.length, match.final_score) == (0, (32, 0))
    assert match.notes[0].endswith("the game is worth 32, not 16")


def test_a_match_without_the_crawford_rule_is_written_as_one():
    text = '; [Crawford "Off"]\n' + changed("gnubg.mat", " 5 point match", " 4 point match")
    assert essence(read(write_mat(read(text)))) == essence(read(text))


@pytest.mark.parametrize("rules", SETTINGS, ids=str)
def test_a_written_match_is_read_back(rules):
    match = transcript_of(random_record(settings=rules))
    again = read(write_mat(match))
    assert (essence(again), again.rules) == (essence(match), match.rules)


def test_names_cannot_break_the_format():
    record = msgspec.structs.replace(random_record(), players=['a : 3 "x"]', "1) Wins 1 point"])
    match = transcript_of(record)
    assert essence(read(write_mat(match)))[1:] == essence(match)[1:]


@pytest.mark.gnubg
def test_gnubg_imports_our_files_without_a_warning_and_we_read_its_own(tmp_path):
    matches = [read(match_text()), *(transcript_of(random_record(settings=s)) for s in SETTINGS)]
    # It reads no resignation as more than three times the cube.
    record = random_record(settings={"length": 3})
    given_up = msgspec.structs.replace(record, log=record.log[:9], forfeit=Forfeit(1, "left"))
    matches.append(transcript_of(given_up))
    matches.append(read(match_text("studio.txt")))
    commands = []
    for number, match in enumerate(matches):
        (tmp_path / f"{number}.mat").write_text(write_mat(match), "utf-8")
        commands += [f'import mat "{tmp_path}/{number}.mat"']
        commands += [f'export match mat "{tmp_path}/{number}.back"']
    assert not re.search("(?i)warn|invalid|illegal|unrecogni|error", run_gnubg(*commands))
    for number, match in enumerate(matches):
        back = read_mat((tmp_path / f"{number}.back").read_bytes())
        assert essence(back)[1:] == essence(match)[1:]
