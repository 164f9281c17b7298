import pytest

from agents.core import Budget, make_agent
from agents.twenty48.contestant import Contestant
from games.twenty48 import parse_board
from playground.contest.client import new_heat


def play(contestant, rounds, **settings):
    heat = new_heat(settings, 1, rounds)
    while not heat.ending:
        heat.play_round(lambda line: contestant.answer(parse_board(line)))
    assert (heat.ending, heat.invalid) == ("limit", 0)


@pytest.fixture
def contestant():
    return Contestant(make_agent("2048", "default"), Budget(2))


def test_the_rule_is_estimated_from_what_spawns(contestant):
    play(contestant, 400, size=5, spawn=[[8, 3], [32, 1]])
    counts = dict(contestant.spawn_rule)
    assert set(counts) == {8, 32}
    assert counts[8] + counts[32] == 2 + 399
    assert counts[8] / 401 == pytest.approx(0.75, abs=0.07)


def test_a_new_game_forgets_the_old_rule_and_size(contestant):
    play(contestant, 60, size=5, spawn=[[16, 1]])
    play(contestant, 60, size=4, spawn=[[4, 1]])
    assert contestant.spawn_rule == ((4, 61),)


def test_a_repeated_board_teaches_nothing(contestant):
    for _ in range(3):
        contestant.answer((8, 0, 0, 8))
    assert contestant.spawn_rule == ((8, 2), (16, 1))


@pytest.mark.parametrize("cells", [(2, 4, 4, 2), (0,) * 16])
def test_a_board_without_moves_still_gets_a_letter(contestant, cells):
    assert contestant.answer(cells) == "N"
