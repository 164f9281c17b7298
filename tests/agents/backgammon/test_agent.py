import dataclasses
import functools
import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.backgammon.evaluators import Evaluator, new_evaluator
from agents.backgammon.hints import Adviser
from agents.backgammon.levels import LEVELS
from agents.backgammon.lookahead import Search
from agents.backgammon.network import SHIPPED
from agents.backgammon.play_table import PlayTable
from agents.backgammon.resignation import resignation_due
from agents.backgammon.stakes import match_equity, stakes_of
from agents.core import Budget, make_agent
from agents.core.arena import duel
from agents.core.weights import load_weights
from games.backgammon import BACKGAMMON, Phase, Play, State, legal_plays
from games.core import Seed
from tests.support.backgammon import BAR, after, on_turn, positions, rolls

CLOSED_BOARD = {6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 2}


def decide(state, level="expert", budget=None, seed=0):
    return make_agent("backgammon", level, seed=seed).decide(state, budget or Budget())


def opening(dice):
    return State(phase=Phase.MOVE, dice=dice, game_number=1)


@pytest.mark.parametrize(
    ("dice", "play"),
    [((3, 1), "8/5 6/5"), ((6, 1), "13/7 8/7"), ((4, 2), "8/4 6/4"), ((6, 5), "24/13")],
)
@pytest.mark.parametrize("level", ["expert", "master"])
def test_the_openings_that_experts_agree_on(dice, play, level):
    assert decide(opening(dice), level).action == f"move {play}"


@given(positions(), st.none() | rolls, st.sampled_from(list(LEVELS)[:-1]), st.sampled_from([0, 5]))
def test_every_level_acts_legally_with_sound_chances(at, dice, level, length):
    state = dataclasses.replace(on_turn({}, {}, dice, {"length": length}), sides=tuple(at))
    decision = decide(state, level)
    assert decision.action in BACKGAMMON.legal_actions(state) + state.resignations()
    for candidate in decision.candidates if dice else ():
        chances = candidate.details["chances"]
        assert 0 <= chances["win_backgammon"] <= chances["win_gammon"] <= chances["win"] <= 1
        assert chances["lose_backgammon"] <= chances["lose_gammon"] <= 1.001 - chances["win"]


def test_the_last_roll_is_counted_exactly():
    # 19 of the 36 rolls bear off both checkers, and the opponent cannot miss.
    hint = Adviser(2).hint(on_turn({5: 1, 2: 1}, {1: 1}))
    assert hint["no_double"] == pytest.approx(2 / 36, abs=0.002)
    assert hint["double_take"] == pytest.approx(4 / 36, abs=0.004)
    assert hint["verdict"] == "double_take"


@pytest.mark.parametrize(
    ("mover", "opponent", "jacoby", "verdict"),
    [
        ({6: 15}, {6: 15}, False, "no_double"),
        ({6: 5, 5: 5, 4: 5}, {8: 2, 6: 13}, False, "double_pass"),
        # A gammon in 150 games, and no roll that lets the opponent take.
        ({6: 5, 5: 5, 4: 5}, {8: 10, 6: 5}, False, "too_good"),
        (CLOSED_BOARD, {BAR: 4, 13: 5, 8: 6}, False, "too_good"),
        (CLOSED_BOARD, {BAR: 4, 13: 5, 8: 6}, True, "double_pass"),
    ],
)
def test_cube_verdicts(mover, opponent, jacoby, verdict):
    state = on_turn(mover, opponent, rules={"jacoby": jacoby})
    assert decide(state).details["verdict"] == verdict
    assert decide(state).action == ("double" if verdict == "double_pass" else "roll")
    assert decide(after(state, "double")).action == ("take" if verdict == "no_double" else "pass")


def test_the_cube_model_knows_that_a_hopeless_side_is_about_to_be_doubled_out():
    # The roller wins one race in ten. A blend of a dead and a live cube leaves it about -0.93.
    state = on_turn({10: 3, 9: 2, 7: 1, 6: 5, 5: 4}, {6: 6, 5: 5, 4: 4}, cube=2, cube_owner=1)
    shallow, deep = (Search().cube_action(state, plies).equities.no_double for plies in (1, 3))
    assert -1 <= shallow < -0.97
    assert shallow == pytest.approx(deep, abs=0.015)


def test_four_plies_go_to_the_leading_plays_only():
    ranked = Search().rank_plays(on_turn({8: 1, 6: 4, 4: 3}, {6: 5, 5: 3}, (4, 1)), 4)
    depths = [play.plies for play in ranked]
    assert depths == sorted(depths, reverse=True)
    assert 2 <= depths.count(4) <= 3 < len(depths)


def test_a_wild_double_is_beavered():
    state = on_turn({6: 10, 5: 5}, {6: 5, 5: 5, 4: 5}, rules={"beavers": True})
    assert decide(after(state, "double")).action == "beaver"


def test_the_trailer_doubles_at_once_after_the_crawford_game():
    state = after(opening((2, 1)), "move 13/11 24/23")
    rules = BACKGAMMON.start({"length": 5}).rules
    assert decide(dataclasses.replace(state, rules=rules, score=(4, 3))).action == "double"


def test_a_double_is_taken_when_passing_loses_the_match():
    state = on_turn({6: 5, 5: 5, 4: 5}, {8: 10, 6: 5}, rules={"length": 5}, score=(0, 4))
    assert decide(after(state, "double")).action == "pass"
    behind = dataclasses.replace(state, score=(2, 0), cube=2, cube_owner=0)
    assert decide(after(behind, "double")).action == "pass"
    desperate = dataclasses.replace(state, phase=Phase.DOUBLED, score=(4, 0))
    assert decide(desperate).action == "take"


def test_the_computed_match_equities_are_near_the_published_ones():
    # Kazaross XG2, by the points that the leader needs, against trailers up to 7 away.
    published = {
        1: [0.677, 0.751, 0.814, 0.842, 0.887, 0.907],
        2: [0.599, 0.669, 0.744, 0.799, 0.842],
        3: [0.572, 0.648, 0.711, 0.762],
        4: [0.577, 0.643, 0.699],
        5: [0.566, 0.626],
        6: [0.563],
    }
    for leader, row in published.items():
        ours = [match_equity((leader, trailer)) for trailer in range(leader + 1, 8)]
        assert ours == pytest.approx(row, abs=0.006)
    trailing = [match_equity((away, 1), post_crawford=True) for away in range(2, 7)]
    assert trailing == pytest.approx([0.488, 0.323, 0.310, 0.190, 0.181], abs=0.005)


def test_it_plays_for_gammons_at_a_score_where_only_its_own_count():
    def best(**fields):
        return decide(dataclasses.replace(opening((4, 3)), **fields)).candidates[0].details

    rules = BACKGAMMON.start({"length": 5}).rules
    trailing, leading = (best(rules=rules, score=s, crawford=True) for s in ((3, 4), (4, 3)))
    assert trailing["chances"]["win_gammon"] > leading["chances"]["win_gammon"]
    assert trailing["chances"]["lose_gammon"] > leading["chances"]["lose_gammon"]


def test_it_accepts_no_less_than_it_expects():
    gammoned = on_turn({13: 15}, {1: 2})
    assert decide(after(gammoned, "resign single")).action == "reject"
    assert decide(after(gammoned, "resign gammon")).action == "accept"
    assert decide(after(on_turn({6: 14}, {1: 2}), "resign single")).action == "accept"


@pytest.mark.parametrize(
    ("mover", "opponent", "offer"),
    [
        ({6: 14}, {1: 2}, "resign single"),
        ({13: 15}, {1: 2}, "resign gammon"),
        ({22: 15}, {1: 2}, "resign backgammon"),
        ({6: 4}, {1: 2}, None),
        ({6: 14, 7: 1}, {1: 2}, None),
    ],
    ids=["single", "gammon", "backgammon", "6-6 wins", "may save the gammon"],
)
def test_it_resigns_exactly_what_it_must_lose(mover, opponent, offer):
    assert resignation_due(on_turn(mover, opponent)) == offer


def test_a_budget_lowers_the_depth_and_never_raises_it():
    state = opening((4, 3))
    assert decide(state, "master").depth == 3
    assert decide(state, "master", Budget(plies=2)).depth == 2
    assert decide(state, "master", Budget(seconds=0)).depth == 1
    assert decide(state, "beginner", Budget(plies=3)).depth == 1


def test_a_weak_level_errs_by_its_seed():
    plays = [decide(opening((4, 3)), "beginner", seed=seed).action for seed in [*range(8)] * 2]
    assert plays[:8] == plays[8:]
    assert len(set(plays)) > 1


def test_a_hint_ranks_every_play_deepest_first():
    state = opening((2, 2))
    moves = Adviser(3).hint(state)["moves"]
    assert len(moves) == len(legal_plays(state.position, state.dice))
    ranks = [(move["ply"], move["equity"]) for move in moves]
    assert ranks == sorted(ranks, reverse=True)
    assert (ranks[0][0], ranks[-1][0]) == (3, 1)


def test_the_beginner_beats_random_play():
    agents = make_agent("backgammon", "beginner"), make_agent("backgammon", "random")
    outcomes = duel(BACKGAMMON, {"cube": False}, agents, Seed.from_text("duel"), 20)
    assert sum(outcome.winner == 0 for outcome in outcomes) >= 18


def test_the_levels_show_the_ratings_measured_for_the_shipped_network():
    measured = load_weights(SHIPPED).strength["pr_judged_by_gnubg"]
    assert {name: level.pr for name, level in LEVELS.items()} == pytest.approx(
        {name: rating["mean"] for name, rating in measured.items()}, abs=0.06
    )
    assert all(weak.pr > strong.pr for weak, strong in itertools.pairwise(LEVELS.values()))


@given(positions(), rolls, st.sampled_from([0, 5]))
def test_the_first_ply_in_one_kernel_ranks_as_its_separate_steps_do(at, dice, length):
    evaluator, stakes = new_evaluator(), stakes_of(on_turn({}, {}, rules={"length": length}))
    found = []
    for rank in (evaluator.rank_first_ply, functools.partial(Evaluator.rank_first_ply, evaluator)):
        table = PlayTable()
        table.set_position(at)
        found.append({play: v[0] for play, v in table.best_plays(rank(table, dice, stakes))})
    assert found[0] == pytest.approx(found[1], abs=2e-4)
    assert list(found[0].values()) == sorted(found[0].values(), reverse=True)
    assert set(found[0]) == set(legal_plays(at, dice) or [Play((), at)])
