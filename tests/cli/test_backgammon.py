import json
import re

import pytest

from playground.cli.backgammon_text import hint_lines
from tests.support.coach import EVEN_CHANCES, LAST_ROLL, SHORT_RACE
from tests.support.in_process import playground, refusal

START = "4HPwATDgc/ABMA"


@pytest.mark.parametrize("dice", [["31"], ["1-3"], ["3", "1"], ["cAkAAAAAAAAE", "31"]])
def test_hint_ranks_the_plays_of_a_roll(dice):
    _title, best, *others = playground("backgammon", "hint", START, *dice).stdout.splitlines()
    assert best.split()[:3] == ["1.", "8/5", "6/5"]
    assert len(others) == 15


def test_an_id_may_come_with_the_text_that_was_copied_with_it():
    copied = f"{LAST_ROLL}\n\nX:Ada   O:Bo\nScore is X:0 O:0. Unlimited Game\n"
    assert playground("backgammon", "convert", copied).stdout.splitlines()[1] == LAST_ROLL


def test_hint_without_dice_gives_the_cube_action():
    done = playground("backgammon", "hint", START, "--ply", 2)
    assert done.stdout.splitlines()[-1] == "Action at 2-ply: No double, take"


def test_plays_are_listed_by_equity_whatever_their_depth():
    def move(play, equity, ply):
        chances = dict.fromkeys(EVEN_CHANCES, 0.5)
        return {"play": play, "equity": equity, "ply": ply, "chances": chances}

    moves = [move("a", -0.1, 3), move("b", -0.465, 3), move("c", -0.181, 2), move("d", -0.09, 1)]
    lines = [line.split() for line in hint_lines({"moves": moves})[1:]]
    assert [line[1] for line in lines] == ["a", "c", "b", "out", "d"]
    assert [line[4] for line in lines[1:3]] == ["0.081", "0.365"]


def test_cube_explains_a_race():
    two_rolls_each = "XGID=-D----------------------d-:0:0:1:00:0:0:0:0:10"
    printed = playground("backgammon", "cube", two_rolls_each, "--ply", 2).stdout
    lines = [" ".join(line.split()) for line in printed.splitlines()]
    assert {"Dead cube 25.0% 25.0%", "Live cube 20.0% 20.0%", "Keith count 13 13"} < set(lines)
    assert re.search(r"Double, pass +7\d\.\d% to 100\.0% +<- this position, 86\.1%", printed)
    assert "3-away - D/T D/P D/P D/P D/P D/P D/P" in lines
    assert "go by its verdict" not in printed
    answer = json.loads(playground("backgammon", "cube", two_rolls_each, "--json").stdout)
    assert answer["race"]["effective"][0] == {"count": 14.97, "is_exact": True}


def test_cube_says_why_the_window_differs_from_the_verdict():
    printed = playground("backgammon", "cube", SHORT_RACE).stdout
    assert "Action at 3-ply: Double, take" in printed
    assert re.search(r"No double, take .* this position", printed)
    assert "go by its verdict" in printed


def test_rollout_compares_the_best_plays_or_the_cube_actions():
    short = "--games", 4, "--turns", 2, "--ply", 2
    _title, best, _second, note = playground(
        "backgammon", "rollout", START, 31, *short
    ).stdout.splitlines()
    assert best.startswith("8/5 6/5")
    assert note.startswith("4 games each at 2-ply")
    answer = json.loads(playground("backgammon", "rollout", LAST_ROLL, *short, "--json").stdout)
    assert (answer["verdict"], answer["is_sure"]) == ("double_take", True)
    assert answer["rows"][1]["equity"]["mean"] == pytest.approx(4 / 36, abs=1e-4)
    assert "24/13" in refusal("backgammon", "rollout", START, 31, "--play", "24/13")


def test_a_batch_goes_on_after_a_bad_line():
    questions = [
        {"position_id": START, "dice": [3, 1]},
        {"position_id": START, "dice": [7, 1]},
        {"position_id": START, "cube_owner": "on_roll"},
    ]
    stdin = "\n".join(map(json.dumps, questions)).encode()
    done = playground("backgammon", "hint", "--batch", "-", "--ply", 1, stdin=stdin)
    plays, bad, cube = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 2
    assert plays["moves"][0]["result"] == "sGfwATDgc/ABMA"
    assert "not a roll" in bad["error"]
    assert (cube["double"], cube["take"], cube["double_pass"]) == (False, True, 1)


def test_convert_goes_both_ways():
    xgid = "-b----E-C---eE---c-e----B-:1:-1:1:52:2:0:0:7:10"
    gnubg_id, _ = playground("backgammon", "convert", xgid).stdout.split()
    assert gnubg_id.startswith(f"{START}:")
    converted = json.loads(
        playground("backgammon", "convert", *gnubg_id.split(":"), "--json").stdout
    )
    assert converted["xgid"] == f"XGID={xgid}"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "either an ID or --batch"),
        (["4HPw"], "not a Position ID"),
        ([START, "--plies"], "no such option"),
        ([START, "--weights", "README.md"], "README.md"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause):
    assert cause in refusal("backgammon", "hint", *arguments)
