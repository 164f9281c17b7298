import pytest

from games.backgammon import BACKGAMMON, Phase
from games.core import IllegalAction, InvalidSettings
from tests.support.backgammon import BAR, after, on_turn

RACE = {6: 15}, {6: 15}


def offered(state):
    return BACKGAMMON.legal_actions(state)


def win_one_point(state, seat):
    """Start the next game, and have the other seat resign it."""
    opening = "opening 1-2" if seat == 0 else "opening 2-1"
    return after(state, opening, "resign single", "accept")


def first_cube_decision(state):
    """Seat 0 opens the next game, and seat 1 is about to roll."""
    return after(state, "opening 3-1", "move 8/5 6/5")


def test_the_higher_opening_die_plays_both_and_ties_never_come():
    start = BACKGAMMON.start({})
    state = after(start, "opening 2-5")
    assert (BACKGAMMON.actor(state), sorted(state.dice)) == (1, [2, 5])
    assert len(BACKGAMMON.chance_outcomes(start)) == 30


@pytest.mark.parametrize(
    ("loser", "size"),
    [({6: 14}, 1), ({6: 15}, 2), ({6: 14, 18: 1}, 2), ({6: 14, 19: 1}, 3), ({6: 14, BAR: 1}, 3)],
)
@pytest.mark.parametrize("cube", [1, 4])
def test_gammons_and_backgammons_multiply_the_cube(loser, size, cube):
    state = after(on_turn({1: 1}, loser, (2, 1), cube=cube), "move 1/off")
    assert BACKGAMMON.outcome(state).scores == (size * cube, 0)


@pytest.mark.parametrize(("cube", "points"), [(1, 1), (2, 4)])
def test_the_jacoby_rule_counts_gammons_once_the_cube_is_turned(cube, points):
    state = on_turn({1: 1}, {6: 15}, (2, 1), {"jacoby": True}, cube=cube)
    assert after(state, "move 1/off").score == (points, 0)


def test_only_the_owner_redoubles_and_the_cube_passes_64():
    taken = after(on_turn(*RACE, cube=64, cube_owner=0), "double", "take")
    assert (taken.cube, taken.cube_owner) == (128, 1)
    theirs = after(taken, "dice 2-1", "move 6/3")
    assert offered(theirs) == ["roll", "double"]
    assert offered(after(theirs, "roll", "dice 2-1", "move 6/3")) == ["roll"]


def test_a_pass_loses_the_stake_before_the_double():
    assert after(on_turn(*RACE, cube=2, cube_owner=0), "double", "pass").score == (2, 0)


def test_a_beaver_redoubles_and_keeps_the_cube():
    assert "beaver" not in offered(after(on_turn(*RACE), "double"))
    beavered = after(on_turn(*RACE, rules={"beavers": True}), "double", "beaver")
    assert (BACKGAMMON.actor(beavered), offered(beavered)) == (0, ["take", "pass"])
    taken = after(beavered, "take")
    assert (taken.cube, taken.cube_owner) == (4, 1)
    assert after(beavered, "pass").score == (0, 2)


def test_the_crawford_game_comes_once():
    state = win_one_point(win_one_point(BACKGAMMON.start({"length": 3}), 0), 0)
    assert BACKGAMMON.outcome(state) is None
    assert offered(first_cube_decision(state)) == ["roll"]
    for _ in range(2):
        state = win_one_point(state, 1)
        assert not first_cube_decision(state).crawford
    assert BACKGAMMON.outcome(win_one_point(state, 1)).winner == 1


def test_the_trailer_may_double_after_the_crawford_game_and_nobody_a_dead_cube():
    rules = {"length": 5}
    assert offered(on_turn(*RACE, rules=rules, score=(2, 4))) == ["roll", "double"]
    assert offered(on_turn(*RACE, rules=rules, score=(4, 2))) == ["roll"]
    assert offered(on_turn(*RACE, rules=rules, score=(3, 0), cube=2, cube_owner=0)) == ["roll"]


def test_a_resignation_scores_once():
    state = after(on_turn(*RACE, rules={"length": 7}, cube=2), "resign gammon", "accept")
    assert state.score == (0, 4)
    for action in ("accept", "resign gammon"):
        with pytest.raises(IllegalAction):
            after(state, action)


def test_a_refused_resignation_keeps_the_dice_and_can_only_be_raised():
    state = after(on_turn(*RACE, (6, 5)), "resign single", "reject")
    assert (state.phase, state.dice) == (Phase.MOVE, (6, 5))
    assert state.resignations() == ["resign gammon", "resign backgammon"]


def test_a_money_session_lasts_for_its_games():
    state = win_one_point(BACKGAMMON.start({"games": 2}), 0)
    assert BACKGAMMON.outcome(state) is None
    assert BACKGAMMON.outcome(win_one_point(state, 1)).winner is None


@pytest.mark.parametrize(
    "settings", [{"length": 26}, {"length": 3, "jacoby": True}, {"cube": False, "beavers": True}]
)
def test_rules_that_do_not_fit_are_refused(settings):
    with pytest.raises(InvalidSettings):
        BACKGAMMON.start(settings)
