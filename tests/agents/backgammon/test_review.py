"""These hold for any sound network: they use exact counts, and errors that are gross."""

import msgspec
import pytest

from agents.backgammon.review.features import ROLLS, features_of, shots_at
from agents.backgammon.review.judge import Judge, play_of, replies_to
from agents.backgammon.review.ratings import BLUNDER, Tally
from agents.backgammon.review.reasons import Reason, play_reasons
from agents.backgammon.review.report import Report, review
from games.backgammon.ids import read_id
from games.backgammon.mat import read_mat
from games.core import InputError
from playground.coach.wording import why
from tests.support.backgammon import after, on_turn, position
from tests.support.matches import BLUNDERS, match_text

OPENING = {24: 2, 13: 5, 8: 3, 6: 5}
START = on_turn(OPENING, OPENING, (3, 1))


@pytest.fixture(scope="module")
def judge():
    return Judge()


@pytest.mark.parametrize(("distance", "shots"), [(1, 11), (6, 17), (7, 6), (11, 2), (13, 0)])
def test_shots_are_those_of_the_textbook_table(distance, shots):
    assert shots_at(position({1 + distance: 1}, {24: 1})) == shots


def test_splitting_the_back_checkers_leaves_no_shot():
    split = features_of(play_of(START, "move 24/21 24/23"))
    assert (split.shots, split.blots, split.back) == (0, 0, 2)


def test_features_are_counted_after_the_play():
    made = features_of(play_of(START, "move 8/5 6/5"))
    assert (made.points, made.shots, made.blots, made.prime) == ({5, 6, 8, 13, 24}, 0, 0, 2)


def test_a_play_that_the_search_would_drop_is_judged_as_deeply_as_the_best(judge):
    verdict = judge.verdict(START, "move 6/2", 3, most=2)
    best, _, played = verdict.decision.candidates
    assert (best.action, played.action) == ("move 8/5 6/5", verdict.decision.action)
    assert (best.depth, played.depth) == (3, 3)
    assert verdict.loss == pytest.approx(best.value - played.value)
    assert verdict.loss > BLUNDER
    assert judge.verdict(START, "move 6/5 8/5", 2).loss == 0


def test_one_play_is_valued_as_the_search_values_it(judge):
    best = judge.plays(START, 2)[0]
    assert judge.valued(START, best.play, 2).equity == pytest.approx(best.equity, abs=2e-4)


def test_forced_and_obvious_decisions_do_not_count(judge):
    assert not judge.verdict(on_turn({6: 1}, {6: 5}, (6, 5)), None, 2).counts
    far_behind = on_turn({6: 15}, {1: 4})
    assert not judge.verdict(far_behind, "roll", 2).counts
    assert judge.verdict(far_behind, "double", 2).counts


def test_cube_errors_of_both_sides(judge):
    sure_win = on_turn({1: 3}, {6: 6})
    assert judge.verdict(after(sure_win, "double"), "take", 2).loss == pytest.approx(1, abs=0.02)
    assert judge.verdict(after(sure_win, "double"), "pass", 2).loss == 0
    last_roll = on_turn({5: 1, 2: 1}, {1: 1})  # 19 of 36 rolls win
    assert judge.verdict(last_roll, "roll", 3).loss == pytest.approx(2 / 36, abs=0.005)


@pytest.mark.parametrize("action", ["double", "move 8/1", "roll"])
def test_an_illegal_action_is_refused(judge, action):
    with pytest.raises(InputError):
        judge.verdict(START, action, 1)


def test_the_replies_average_to_the_play(judge):
    best = judge.plays(START, 2)[0]
    replies = replies_to(judge, START, best.play, 1)
    assert [reply.dice for reply in replies] == list(ROLLS)
    mean = sum(ROLLS[reply.dice] * reply.equity for reply in replies) / 36
    assert mean == pytest.approx(best.equity, abs=0.005)


@pytest.mark.parametrize(("length", "gammons_matter"), [(0, True), (1, False)])
def test_gammons_are_a_reason_only_where_they_count(judge, length, gammons_matter):
    state = on_turn(OPENING, OPENING, (3, 1), {"length": length})
    plays = (judge.valued(state, play_of(state, f"move {p}"), 1) for p in ("8/5 6/5", "6/3 6/5"))
    reasons = play_reasons(state, *plays)
    assert Reason("makes_point", 5, 5) in reasons.board
    assert any("gammon" in reason.kind for reason in reasons.chances) == gammons_matter


def test_reasons_become_sentences(judge):
    text = why(judge, START, "move 8/5 6/5", "move 6/2", 1)
    assert text.startswith("Compared with 6/2, 8/5 6/5 makes the 5-point, leaves no shot instead")
    text = why(judge, after(on_turn({1: 3}, {6: 6}), "double"), "pass", "take", 1)
    assert text.startswith("With 36 pips to 3, the taker wins 0.")
    assert text.endswith("more than the 1 that passing costs.")


@pytest.mark.parametrize(
    ("xgid", "phrase"),
    [
        ("----EEE------------cccc---:1:1:1:00:1:5:0:7:10", "The double is optional"),
        ("------B-----------------b-:0:0:1:00:0:0:0:0:10", "A double by the underdog"),
        ("------B-----------------b-:0:0:1:00:0:0:2:0:10", "would be beavered"),
        ("------B-----------------b-:0:0:1:D:0:0:2:0:10", "a beaver doubles that"),
        ("-b----E-C---eE---c-e----B-:0:0:1:D:5:6:0:7:10", "50.0% after a pass. This is the leader"),
    ],
)
def test_a_cube_sentence_fits_the_score_and_the_rules(judge, xgid, phrase):
    assert phrase in why(judge, read_id(f"XGID={xgid}"), "double", "roll", 2)


def test_a_sentence_says_which_blots_it_leaves_out(judge):
    state = on_turn(OPENING, OPENING, (5, 2))
    assert why(judge, state, "move 24/22 13/8", "move 13/11 8/3", 1).endswith("are not counted.")


def test_pr_is_500_times_the_mean_loss():
    tally = Tally.of([0, 0.01, 0.02, 0.08]) + Tally.of([0.09])
    assert (tally.pr, tally.errors, tally.blunders, Tally().pr) == (20, 1, 2, None)


def test_a_review_rates_checker_play_and_cube_apart(judge):
    done = []
    report = review(read_mat(BLUNDERS.encode()), judge, 2, done.append)
    zoe, bo = report.ratings
    assert (zoe.checker.blunders, zoe.cube.blunders) == (2, 1)
    assert (bo.checker.blunders, bo.cube.blunders) == (0, 1)
    assert [(each.move, each.seat) for each in report.moments[-2:]] == [(3, 0), (3, 1)]
    assert report.moments[0].luck > 0.1  # 3-1 is the best opening roll, however it is played
    assert report.moments[-1].standing > 0.55
    assert done == sorted(done) and done[-1] == 1
    encoded = msgspec.json.encode(report, enc_hook=str)  # The notes are phrases.
    assert msgspec.json.decode(encoded, type=Report).ratings == report.ratings


def test_luck_and_errors_account_for_the_result(judge):
    match = read_mat(match_text("xg.mat").encode())
    report = review(match._replace(games=match.games[1:2]), judge, 1)
    given_away = sum((2 * each.seat - 1) * each.loss * each.view["cube"] for each in report.moments)
    luck = report.ratings[0].luck - report.ratings[1].luck
    assert luck + given_away == pytest.approx(match.games[1].result.points, abs=0.8)
