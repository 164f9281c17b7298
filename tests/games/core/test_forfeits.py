"""A forfeit has one winner and one score: in the record, the transcript and the .mat file."""

import pytest
from msgspec.structs import replace

from games.backgammon import BACKGAMMON, Phase, State
from games.backgammon.mat import read_mat, write_mat
from games.backgammon.state import Rules
from games.backgammon.transcript import transcript_of
from games.core import CHANCE, Outcome, get_game
from games.core.record import (
    Forfeit,
    final_outcome,
    read_record,
    record_version,
    verify,
    write_record,
)
from games.core.replay import ReplayError, last_state, replay
from tests.support.records import random_record


def forfeited(record, steps, forfeit):
    game, log = get_game(record.game), record.log[:steps]
    outcome = final_outcome(game, last_state(game, record.settings, log), forfeit)
    version = record_version(game.seats, forfeit)
    return replace(record, version=version, log=log, forfeit=forfeit, outcome=outcome)


def side(**points):
    counts = [0] * 26
    for point, count in points.items():
        counts[int(point[1:])] = count
    counts[0] = 15 - sum(counts)
    return tuple(counts)


@pytest.mark.parametrize(
    ("reason", "outcome"),
    [
        ("left", Outcome((0, 1), 1)),
        ("time", Outcome((0, 1), 1)),
        ("awarded", Outcome((0, 1), 1)),
        ("stopped", Outcome((0, 0), None)),
    ],
)
def test_a_board_game_is_won_one_to_nothing(reason, outcome):
    record = forfeited(random_record("checkers"), 3, Forfeit(0, reason))
    assert verify(read_record(write_record(record))).outcome == outcome


def test_the_leader_who_gives_up_a_match_loses_it():
    state = State(Rules(length=7), Phase.ROLL, score=(2, 0))
    assert final_outcome(BACKGAMMON, state, Forfeit(0, "left")) == Outcome((2, 7), 1)


@pytest.mark.parametrize(
    ("facts", "points"),
    [
        ({}, 1),
        ({"cube": 4}, 4),
        ({"phase": Phase.DOUBLED, "turn": 1, "cube": 2}, 2),
        ({"phase": Phase.RESIGNED, "resignation": 2}, 2),
        ({"phase": Phase.RESIGNED, "resignation": 2, "turn": 1}, 1),
        ({"sides": (side(p6=14), side(p1=2)), "cube": 2}, 2),
        ({"sides": (side(p6=14, p12=1), side(p1=2)), "cube": 2}, 4),
        ({"sides": (side(p6=14, p23=1), side(p1=2))}, 3),
        ({"sides": (side(p6=14, p23=1), side(p1=2)), "rules": Rules(jacoby=True)}, 1),
    ],
)
def test_a_money_forfeit_scores_the_running_game(facts, points):
    state = State(**{"phase": Phase.ROLL, "score": (5, 1)} | facts)
    assert final_outcome(BACKGAMMON, state, Forfeit(0, "time")) == Outcome((5, 1 + points), 1)


@pytest.mark.parametrize("settings", [{"length": 25}, {"games": 3, "beavers": True}])
@pytest.mark.parametrize("forfeit", [Forfeit(0, "left"), Forfeit(1, "time"), Forfeit(0, "stopped")])
def test_the_record_the_transcript_and_the_mat_file_agree(settings, forfeit):
    whole = random_record(settings=settings)
    states = list(replay(BACKGAMMON, BACKGAMMON.start(whole.settings), whole.log))[:60]
    assert Phase.DOUBLED in {state.phase for state in states}
    for steps, state in enumerate(states, start=1):
        if BACKGAMMON.actor(state) not in (None, CHANCE):
            record = forfeited(whole, steps, forfeit)
            match = transcript_of(record)
            assert verify(record).outcome.scores == match.final_score
            assert read_mat(write_mat(match).encode()).final_score == match.final_score


def test_each_version_is_checked_by_its_own_scoring():
    record = forfeited(random_record(settings={"length": 3}), 2, Forfeit(0, "left"))
    unscored = Outcome((0, 0), 1)
    assert (record.version, record.outcome) == (2, Outcome((0, 3), 1))
    assert verify(replace(record, version=1, outcome=unscored)).outcome == unscored
    with pytest.raises(ReplayError, match="does not lead to the result"):
        verify(replace(record, outcome=unscored))
