"""The review of a finished game of 2048."""

import pytest

from agents.twenty48.outlook import Forecaster
from games.core import Seed, resolve_chance
from games.twenty48 import TWENTY48, parse_board, position
from playground.play.twenty48.descriptor import can_be_reviewed
from playground.play.twenty48.review.judging import judge_moves
from playground.play.twenty48.review.verdicts import grade_of, reason_for
from tests.support.classroom import Host, Student
from tests.support.twenty48 import after_keys, careless_keys, play_through

NEARLY_FULL = "[4,8,4,2],[32,16,8,2],[4,64,16,8],[64,128,64,16]"


def review_of(game):
    return game.replace("/games/", "/2048/review/")


@pytest.mark.parametrize(
    ("played", "best", "grade"),
    [
        (0.9, 0.005, "blunder"),
        (0.02, 0.01, "error"),
        (0.003, 0.001, "inaccuracy"),
        (0.0009, 0.00001, None),
        (0.5, 0.4, None),
    ],
)
def test_a_grade_needs_both_a_cost_and_a_factor(played, best, grade):
    assert grade_of(played, best) == grade


@pytest.mark.parametrize(
    ("board", "played", "better", "reason"),
    [
        (NEARLY_FULL, "S", "N", "ends the game 90 times in 100"),
        ("[8,16,8,0],[32,64,32,16],[16,8,16,8],[64,128,64,2]", "E", "N", "any new tile ends"),
        ("[0,0,0,0],[0,0,0,0],[2,0,0,0],[256,8,4,2]", "N", "E", "the 256 out of its corner"),
        ("[0,0,0,0],[0,0,0,0],[0,0,0,0],[8,8,0,0]", "N", "W", "15 free cells instead of 14"),
        ("[0,0,0,0],[0,0,0,0],[0,16,0,0],[16,2,0,0]", "E", "W", "two tiles of 16"),
        ("[0,32,4,4],[8,0,2,0],[16,0,32,4],[2,0,4,32]", "N", "E", "similar size"),
        ("[8,0,2,0],[0,0,16,8],[0,4,16,0],[4,16,0,8]", "N", "E", "more trouble"),
    ],
)
def test_the_reason_is_true_of_the_two_boards(board, played, better, reason):
    assert reason in reason_for(position(parse_board(board)), played, better)


def test_the_move_that_risks_the_game_is_a_blunder_whatever_tile_follows():
    state = position(parse_board(NEARLY_FULL))
    [move] = judge_moves(state, [(0, "S"), (-1, "4@3")])
    assert (move.grade, list(move.dangers)) == ("blunder", ["N", "S"])
    assert move.dangers["S"] > 0.85 and move.dangers["N"] < 0.1
    [safe] = judge_moves(state, [(0, "N")])
    assert (safe.grade, safe.reason) == (None, "")


def test_a_move_that_only_looks_bad_at_first_glance_is_no_blunder():
    state = position(parse_board("[512,256,64,32],[4,8,32,32],[2,4,8,0],[0,2,0,0]"))
    assert Forecaster().dangers(state)["S"] > 0.05
    [move] = judge_moves(state, [(0, "S")])
    assert move.grade in ("inaccuracy", "error") and move.dangers["S"] < 0.02


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"spawn": [[8, 1], [16, 1]]},
        {"spawn": [[4, 1]]},
        {"spawn": [[2, 1], [8, 1]]},
        {"size": 5},
    ],
)
def test_a_review_is_offered_where_the_bot_can_forecaster(settings):
    settings = TWENTY48.settings(settings)
    state, _ = resolve_chance(TWENTY48, TWENTY48.start(settings), Seed.from_text("any"))
    judged = judge_moves(state, [(0, TWENTY48.legal_actions(state)[0])])
    assert can_be_reviewed(settings) == bool(judged)


def test_only_a_finished_game_is_reviewed_and_not_during_a_ranked_activity(visit):
    visitor, keys = visit(), careless_keys("short")
    game = visitor.new_game("2048", seed="short")
    tab, review = visitor.open(game), review_of(game)
    play_through(tab, keys)
    assert [visitor.get(review + path).status for path in ("", "moves.json")] == [409, 409]
    tab.act("end")
    moves = visit().get(review + "moves.json").json()
    assert "".join(move["played"] for move in moves) == keys
    assert moves[-1]["cells"] == list(after_keys("short", keys[:-1]).cells)
    assert visitor.get(review + "moves.json?start=22").json() == moves[10:]
    assert {visitor.get(f"{review}moves.json?start={at}").status for at in ("x", 9999)} == {400}

    host = Host(visit())
    Student(visitor, host, "Ada")
    host.start("same", "2048")
    assert [visitor.get(review + path).status for path in ("", "moves.json")] == [403, 403]
