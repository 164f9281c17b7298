import json

import pytest

from tests.support.in_process import playground, refusal

START = "4HPwATDgc/ABMA"


@pytest.mark.parametrize("dice", [["31"], ["1-3"], ["3", "1"], ["cAkAAAAAAAAE", "31"]])
def test_hint_ranks_the_plays_of_a_roll(dice):
    _title, best, *others = playground("backgammon", "hint", START, *dice).stdout.splitlines()
    assert best.split()[:3] == ["1.", "8/5", "6/5"]
    assert len(others) == 15


def test_hint_without_dice_gives_the_cube_action():
    done = playground("backgammon", "hint", START, "--ply", 2)
    assert done.stdout.splitlines()[-1] == "Action at 2-ply: No double, take"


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
