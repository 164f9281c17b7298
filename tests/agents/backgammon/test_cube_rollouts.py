"""The verdict of a rolled-out cube decision, and what each choice loses."""

import pytest

from agents.backgammon.cube_action import most_without_doubling
from agents.backgammon.cube_rollout import judge_answer, judge_double
from agents.backgammon.hints import Adviser
from agents.backgammon.rollouts import roll_out
from agents.backgammon.stakes import stakes_of
from agents.core.estimates import Estimate
from games.backgammon.ids import read_id
from games.core import InputError

TOO_GOOD = "XGID=aCBB-CB-a---Bb-----bbAbbc-:0:0:1:00:0:0:0:0:10"
CASH = "XGID=-BBBbBBB-B--b--A--bbb-bab-:0:0:1:00:0:0:0:0:10"
WON = "XGID=--A-----------------a-----:0:0:1:00:0:0:0:0:10"
DOUBLED_LAST_ROLL = "XGID=--A--A------------------a-:0:0:1:D:0:0:0:0:10"
DEADLOCK = "XGID=aBBBBBB------------bbbbbbA:0:0:1:00:0:0:0:0:10"
MONEY, BEAVERS = read_id(CASH), read_id(CASH.replace("0:0:10", "2:0:10"))


def losses(cube):
    return {each.name: each.behind and round(each.behind.mean, 3) for each in cube.choices}


@pytest.mark.parametrize(
    ("no_double", "taken", "gammon", "verdict", "lost"),
    [
        (0.5, 0.4, 0.1, "no_double", [0, 0.1, None]),
        (0.6, 0.75, 0.1, "double_take", [0.15, 0, None]),
        (0.919, 1.115, 0.1, "double_pass", [0.081, None, 0]),
        (1.135, 2.078, 0.4, "too_good", [0, None, 0.135]),
        (1.004, 2, 0, "double_pass", [0, None, 0]),
        (1.0003, 2, 0.0003, "double_pass", [0, None, 0]),
    ],
)
def test_a_double_is_worth_what_the_best_answer_leaves(no_double, taken, gammon, verdict, lost):
    equities = Estimate(no_double, 0.01, 324), Estimate(taken, 0.02, 324)
    cube = judge_double(MONEY, *equities, 0.015, (gammon, 0))
    assert (cube.verdict, cube.is_sure) == (verdict, True)
    assert losses(cube) == dict(zip(["no_double", "double_take", "double_pass"], lost, strict=True))


@pytest.mark.parametrize(("no_double", "taken"), [(0.6, 0.61), (0.8, 1.01), (1.005, 1.5)])
def test_a_close_verdict_is_not_sure(no_double, taken):
    equities = Estimate(no_double, 0.01, 324), Estimate(taken, 0.02, 324)
    assert not judge_double(MONEY, *equities, 0.015, (0.2, 0)).is_sure


def test_a_beaver_is_an_answer_too():
    waiting, taken = Estimate(0.05, 0.01, 324), Estimate(-0.2, 0.02, 324)
    cube = judge_double(BEAVERS, waiting, taken, 0.015, (0.1, 0))
    assert (cube.verdict, losses(cube)["double_beaver"]) == ("no_double_beaver", 0.45)
    answer = judge_answer(BEAVERS, taken)
    assert (answer.verdict, losses(answer)) == ("beaver", {"take": 0.2, "pass": 1.4, "beaver": 0})


@pytest.mark.parametrize("position", [TOO_GOOD, CASH])
def test_a_rollouts_loss_is_measured_against_the_pass(position):
    waiting, taken = roll_out(read_id(position), trials=16)
    assert taken.equity.mean > 1
    assert waiting.behind.mean == pytest.approx(max(1 - waiting.equity.mean, 0))
    assert taken.behind.mean == pytest.approx(max(waiting.equity.mean - 1, 0))
    assert (taken.behind.mean > 0) == (position == TOO_GOOD)


def test_nothing_is_too_good_without_gammons():
    waiting, taken = roll_out(read_id(WON), trials=4)
    assert (waiting.equity.mean, waiting.behind.mean, taken.behind.mean) == (1, 0, 0)
    jacoby, last_game = (read_id(TOO_GOOD.replace("0:0:10", end)) for end in ("1:0:10", "0:1:10"))
    assert [most_without_doubling(stakes_of(each), 0.4, 0) for each in (jacoby, last_game)] == [
        1,
        1,
    ]


def test_a_search_does_not_play_on_for_a_vanishing_gammon():
    hint = Adviser(3).hint(read_id("XGID=-C-DC-DA---------aa--aba--:0:0:-1:00:0:0:0:0:10"))
    assert 0 < hint["chances"]["win_gammon"] < 0.001
    assert (hint["verdict"], hint["no_double"]) == ("double_pass", 1)


def test_a_doubled_position_is_the_takers_question():
    [take] = roll_out(read_id(DOUBLED_LAST_ROLL), trials=8)
    assert (take.name, take.behind.mean) == ("take", 0)
    assert take.equity.mean == pytest.approx(-4 / 36, abs=1e-4)
    assert sum(take.outcomes[3:]) == pytest.approx(17 / 36, abs=1e-4)


def test_a_game_that_cannot_end_is_not_rolled_out():
    with pytest.raises(InputError, match="neither player can ever move"):
        roll_out(read_id(DEADLOCK))
