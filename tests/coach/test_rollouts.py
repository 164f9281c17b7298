"""Rollouts as the analysis board gets them, also those that an earlier release stored."""

import pytest

from playground.coach.rollouts import with_cube_verdict
from tests.support.in_process import playground

TOO_GOOD = "XGID=aCBB-CB-a---Bb-----bbAbbc-:0:0:1:00:0:0:0:0:10"
WON = "XGID=--A-----------------a-----:0:0:1:00:0:0:0:0:10"


def shown(position, no_double, taken, gammon):
    """Of a rollout as it was stored when each loss was measured against the larger equity."""
    chances = {"win": 0.9, "win_gammon": gammon, "win_backgammon": 0.0}
    chances |= {"lose_gammon": 0.01, "lose_backgammon": 0.0}
    rows = [
        {
            "name": name,
            "equity": {"mean": mean, "margin": 0.01, "count": 324},
            "behind": {"mean": taken - mean, "margin": 0.02 * (mean != taken), "count": 324},
            "chances": chances,
        }
        for name, mean in (("no_double", no_double), ("double_take", taken))
    ]
    result = {"version": 1, "trials": 324, "rows": rows}
    return with_cube_verdict({"position": position, "cubeless": False}, result)


def choices(result):
    return [
        (each["name"], each["equity"].mean, each["behind"] and round(each["behind"].mean, 3))
        for each in result["cube"]["choices"]
    ]


def test_a_stored_rollout_gets_the_right_losses_and_the_pass():
    result = shown(TOO_GOOD, 1.135, 2.078, 0.4)
    assert result["cube"]["verdict"] == "too_good"
    rows = [("no_double", 1.135, 0), ("double_take", 2.078, None), ("double_pass", 1, 0.135)]
    assert choices(result) == rows
    assert [row["behind"].mean for row in result["rows"]] == pytest.approx([0, 0.135])
    assert shown(WON, 1.0000000075, 2, 0)["cube"]["verdict"] == "double_pass"


def test_a_stored_rollout_of_a_doubled_position_is_turned_to_the_taker():
    result = shown(TOO_GOOD.replace(":00:", ":D:"), 1.135, 2.078, 0.4)
    assert result["cube"]["verdict"] == "pass"
    assert choices(result) == [("take", -2.078, 1.078), ("pass", -1, 0)]
    [row] = result["rows"]
    assert (row["chances"]["win"], row["chances"]["lose_gammon"]) == (0.1, 0.4)


def test_the_command_line_answers_a_double_for_the_taker():
    doubled = "XGID=--A--A------------------a-:0:0:1:D:0:0:0:0:10"
    lines = playground("backgammon", "hint", doubled).stdout.splitlines()
    assert lines[1].split()[0] == "47.2%"
    assert [line.split() for line in lines[3:5]] == [["Take", "-0.111"], ["Pass", "-1.000"]]
    assert lines[5] == "Answer to the double at 3-ply: Take"


def test_the_command_line_values_a_beaver():
    behind = "XGID=------B-----------------a-:0:0:1:00:0:0:2:0:10"
    assert "Double, beaver -2.000" in playground("backgammon", "hint", behind).stdout
