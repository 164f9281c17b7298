"""These hold for any sound network: they use exact counts, and errors that are gross."""

import json
from dataclasses import replace

import msgspec
import pytest

from agents.backgammon.review.features import ROLLS, features_of, shots_at
from agents.backgammon.review.judge import Judge, play_of, replies_to
from agents.backgammon.review.ratings import BLUNDER, Tally
from agents.backgammon.review.reasons import Reason, play_reasons
from agents.backgammon.review.recount import recounted
from agents.backgammon.review.report import Report, review
from agents.backgammon.review.resignations import resignation_verdicts
from games.backgammon import Rules
from games.backgammon.ids import read_id
from games.backgammon.mat import read_mat, write_mat
from games.backgammon.transcript import Resignation, Transcript, Turn, transcript_of
from games.core import CHANCE, InputError
from playground.coach.wording import why
from tests.support.backgammon import after, on_turn, position
from tests.support.matches import BLUNDERS, match_text
from tests.support.records import random_record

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


def test_decisions_count_as_in_gnubg(judge):
    assert not judge.verdict(on_turn({6: 1}, {6: 5}, (6, 5)), None, 2).counts
    assert judge.verdict(on_turn({6: 15}, {1: 4}, (2, 1)), None, 2).counts  # lost either way
    far_behind = on_turn({6: 15}, {1: 4})
    assert not judge.verdict(far_behind, "roll", 2).counts
    assert judge.verdict(far_behind, "double", 2).counts
    assert judge.verdict(after(far_behind, "double"), "take", 2).counts
    # With 17 and 14 of 36 last rolls, a double loses 2/36 and 8/36.
    assert judge.verdict(on_turn({4: 1, 3: 1}, {1: 1}), "roll", 2).counts
    assert not judge.verdict(on_turn({5: 1, 3: 1}, {1: 1}), "roll", 2).counts


def test_a_stored_report_of_version_1_is_counted_again(judge):
    # After the Crawford game the trailer never doubles, not even when the game is lost.
    games, rules = read_mat(match_text().encode()).games, Rules(length=5)
    terms = {"rules": rules, "score": (4, 0), "cube": 1, "cube_owner": None}
    turns = tuple(
        Turn(replace(state, **terms), action.replace("double", "roll"), steps)
        for state, action, steps in games[1].turns
        if action != "take"
    )
    match = Transcript(("Zoë", "Bo"), rules, (games[0], games[1]._replace(turns=turns)))
    new = json.loads(msgspec.json.encode(review(match, judge, 1)))

    def was_listed(moment):
        decision = moment["decision"]
        hopeless = decision["action"] == "roll" and decision["details"]["no_double"] < -0.9
        return moment["loss"] > 0 or not hopeless

    listed = list(filter(was_listed, new["moments"]))
    assert len(listed) < len(new["moments"])
    old = json.loads(json.dumps(new | {"version": 1, "moments": listed}))
    for moment in old["moments"]:
        moment["counts"] = not moment["counts"]
    for rating in [*old["ratings"], *(each for game in old["games"] for each in game["ratings"])]:
        rating["checker"]["decisions"] = rating["cube"]["decisions"] = 99
    assert recounted(old) == new | {"moments": listed}
    assert recounted(new) == new


SURE_LOSS = on_turn({6: 5}, {1: 1})
SURE_GAMMON = on_turn({13: 15}, {1: 1})
LAST_ROLL = on_turn({5: 1, 2: 1}, {1: 1}, rules={"cube": False})  # 19 of 36 rolls win


@pytest.mark.parametrize(
    ("state", "seat", "size", "accepted", "losses"),
    [
        (SURE_LOSS, 0, 1, True, (0, 0)),
        (SURE_GAMMON, 0, 1, True, (0, 1)),
        (SURE_GAMMON, 0, 1, False, (0, 0)),
        (SURE_GAMMON, 0, 3, False, (1, 1)),
        (LAST_ROLL, 0, 1, True, (38 / 36, 0)),
        (LAST_ROLL, 1, 1, False, (34 / 36, 34 / 36)),
        (replace(SURE_GAMMON, rules=Rules(length=1)), 0, 1, True, (0, 0)),
        (replace(SURE_GAMMON, rules=Rules(jacoby=True)), 0, 1, True, (0, 0)),
    ],
)
def test_a_resignation_and_its_answer_are_graded(judge, state, seat, size, accepted, losses):
    verdicts = resignation_verdicts(judge, Resignation(0, state, seat, size, accepted), 2)
    assert [each for each, _ in verdicts] == [seat, 1 - seat]
    assert [verdict.loss for _, verdict in verdicts] == pytest.approx(losses, abs=0.01)


def test_resignations_stand_in_their_place_and_outside_pr(judge):
    log = [(CHANCE, "opening 3-1"), (0, "move 8/5 6/5"), (1, "resign gammon"), (0, "reject")]
    log += [(1, "roll"), (CHANCE, "dice 4-2"), (1, "move 8/4 6/4"), (0, "resign single")]
    record = random_record(settings={"length": 1})
    record = msgspec.structs.replace(record, log=[*log, (1, "accept")])
    report = review(transcript_of(record), judge, 1)
    assert [(each.after, each.seat, each.decision.action) for each in report.resignations] == [
        (1, 1, "resign gammon"),
        (1, 0, "reject"),
        (2, 0, "resign single"),
        (2, 1, "accept"),
    ]
    assert [each.loss > 0.5 for each in report.resignations] == [True, True, True, False]
    assert report.resignations[-1].standing == 0
    assert [rating.overall.decisions for rating in report.ratings] == [1, 1]
    in_file = review(read_mat(write_mat(transcript_of(record)).encode()), judge, 1)
    assert [each.loss for each in in_file.resignations] == [report.resignations[2].loss, 0]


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
        ("------A-----------------a-:0:0:1:D:0:0:0:0:10", "of games. The take is optional"),
        ("--A--A------------------a-:0:0:1:00:0:0:0:0:10", "of games. This is the last roll"),
        ("--A--A------------------a-:0:0:1:00:1:3:0:5:10", "last roll, but at this score"),
        ("----C----------------aaa--:0:0:1:00:0:0:0:0:10", "loses the market"),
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
