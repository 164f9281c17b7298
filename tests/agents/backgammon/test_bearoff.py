import functools
import itertools
import random
from collections import Counter

import numpy as np
import pytest

from agents.backgammon import bearoff
from agents.backgammon.evaluators import new_evaluator
from agents.backgammon.lookahead import Search
from agents.backgammon.stakes import match_equity, stakes_of
from benchmarks.gnubg_driver import running_gnubg
from games.backgammon import legal_plays
from tests.support.backgammon import on_turn, position, side


@functools.cache
def mean_rolls(mover):
    """By plain recursion over the rules' own plays."""
    if mover[0] == 15:
        return 0
    at = position({}, {1: 1})._replace(mover=mover)
    throws = itertools.product(range(1, 7), repeat=2)
    after = (min(mean_rolls(play.result.mover) for play in legal_plays(at, d)) for d in throws)
    return 1 + sum(after) / 36


def table_mean(checkers):
    chances = bearoff.tables()[0][bearoff.rank(np.array(side(checkers)[1:7], np.int8))]
    assert chances.sum() == pytest.approx(1)
    return chances @ np.arange(len(chances))


@pytest.mark.parametrize("checkers", [{6: 1}, {5: 1, 2: 1}, {6: 2, 4: 1, 1: 2}, {3: 2, 2: 3, 1: 3}])
def test_the_table_agrees_with_the_rules(checkers):
    assert table_mean(checkers) == pytest.approx(mean_rolls(side(checkers)), abs=1e-5)


def test_the_longest_bear_off_takes_the_known_number_of_rolls():
    assert table_mean({6: 15}) == pytest.approx(12.266, abs=0.001)


@pytest.mark.parametrize(
    ("mover", "opponent", "outcomes"),
    [
        ({5: 1, 2: 1}, {1: 1}, [0, 0, 17 / 36, 19 / 36, 0, 0]),
        ({1: 4}, {1: 15}, [0, 0, 0, 5 / 6, 1 / 6, 0]),
        # These 17 rolls bear one off: every 6, 5-1, 4-2, 3-3 and 2-2.
        ({6: 15}, {1: 1}, [0, 19 / 36, 17 / 36, 0, 0, 0]),
    ],
)
def test_wins_and_gammons_are_counted(mover, opponent, outcomes):
    boards = position(mover, opponent).board()[None]
    assert new_evaluator().outcomes(boards)[0].tolist() == pytest.approx(outcomes, abs=1e-6)


@functools.cache
def money_equity(at, ours, theirs):
    """Without a double now, by plain recursion. `ours` and `theirs` say who may double."""

    def after(play):
        if play.result.win_size():
            return 1
        rolling = money_equity(play.result.flipped(), theirs, ours)
        doubled = min(2 * money_equity(play.result.flipped(), False, True), 1)
        return -max(rolling, doubled) if theirs else -rolling

    throws = itertools.combinations_with_replacement(range(1, 7), 2)
    return sum(len(set(d)) * max(map(after, legal_plays(at, d))) for d in throws) / 36


SHORT = [
    ({6: 1}, {6: 1}),
    ({5: 1, 2: 1}, {6: 1, 1: 1}),
    ({6: 1, 3: 1, 1: 1}, {4: 1, 2: 2}),
    ({1: 8}, {2: 1, 1: 7}),
]


@pytest.mark.parametrize(("mover", "opponent"), SHORT)
@pytest.mark.parametrize("plies", [1, 3])
def test_short_bear_offs_are_exact_for_money_at_any_depth(mover, opponent, plies):
    at = position(mover, opponent)
    for owner in (None, 0, 1):
        state = on_turn(mover, opponent, cube=1 if owner is None else 2, cube_owner=owner)
        found = Search().cube_action(state, plies).equities
        assert found.no_double == pytest.approx(money_equity(at, owner != 1, owner != 0), abs=1e-4)
        assert found.double_take == pytest.approx(2 * money_equity(at, False, True), abs=1e-4)
        assert 2 * found.outcomes[3] - 1 == pytest.approx(money_equity(at, False, False), abs=1e-5)


@pytest.mark.parametrize("seat", [0, 1])
def test_plays_are_ranked_by_their_exact_equities(seat):
    state = on_turn({6: 1, 3: 1, 1: 1}, {4: 1, 2: 2}, (2, 1), cube=2, cube_owner=seat)
    ranked = Search().rank_plays(state, 2)
    assert len(ranked) > 2
    for each in ranked:
        theirs = each.play.result.flipped()
        rolling, taken = (
            money_equity(theirs, seat == 1, seat == 0),
            money_equity(theirs, False, True),
        )
        best = max(rolling, min(2 * taken, 1)) if seat else rolling
        assert each.equity == pytest.approx(-best, abs=1e-4)


def test_a_match_takes_only_the_chances_from_the_table():
    mover, opponent = SHORT[2]
    cubeless = money_equity(position(mover, opponent), False, False)
    last_game = on_turn(mover, opponent, rules={"length": 3}, score=(2, 2))
    assert Search().cube_action(last_game, 3).equities.no_double == pytest.approx(
        cubeless, abs=1e-4
    )
    # A taken cube is dead at this score, and the game is for the match.
    action = Search().cube_action(on_turn(mover, opponent, rules={"length": 2}), 1)
    one_point = 2 * match_equity((1, 2)) - 1
    assert action.equities.double_take == pytest.approx(cubeless / one_point, abs=1e-3)


def test_a_position_with_a_gammon_left_is_not_short():
    boards = np.array([position({1: count}, {1: 2}).board() for count in (14, 15)])
    assert new_evaluator().is_exact(boards, stakes_of(on_turn({}, {}))).tolist() == [True, False]


@pytest.mark.gnubg
def test_short_bear_offs_agree_with_gnubg():
    chance = random.Random(1)
    with running_gnubg() as gnubg:
        for _ in range(20):
            count, owner = chance.randint(3, 6), chance.choice([None, 0])
            sides = (Counter(chance.choices(range(1, 7), k=count)) for _ in range(2))
            state = on_turn(*sides, cube=1 if owner is None else 2, cube_owner=owner)
            ours = Search().cube_action(state, 1).equities
            assert ours[:2] == pytest.approx(gnubg.cube(state, 2), abs=5e-4)
