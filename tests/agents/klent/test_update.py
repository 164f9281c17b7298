import numpy as np
import pytest

from agents.klent.klent import SelfPlay, improved_policy, lambda_returns, without_search
from agents.klent.policy import sample
from agents.klent.simulator import Observation

NAN = np.nan


class CountUp:
    """Players add 1 or 2 in turn, and 7 or more wins. A state is the total and the mover's sign."""

    def start(self, count, random):
        return np.tile([0, 1], (count, 1))

    def observe(self, states):
        moves = np.tile([0, 1], (len(states), 1))
        return Observation(states[:, 0].copy(), moves, moves >= 0, states[:, 1].astype(np.float32))

    def advance(self, states, moves, random):
        states[:, 0] += moves + 1
        results = np.where(states[:, 0] >= 7, states[:, 1], NAN)
        states[:, 1] *= -1
        return results


def play(boards, steps, logits, q, random, alpha=1.0):
    phase = SelfPlay(CountUp(), boards, steps, random)
    choose = without_search(lambda seen: (logits[seen.planes], q[seen.planes]), alpha, 0.1, random)
    while not phase.is_over:
        phase.advance(choose)
    return phase


def test_a_single_update():
    improved = improved_policy(np.log([0.5, 0.3, 0.2]), [0.2, 0, -0.1], alpha=0.03, beta=0.1)
    assert improved == pytest.approx([0.8374, 0.1214, 0.0412], abs=5e-5)


@pytest.mark.parametrize(("alpha", "beta"), [(0.03, 0.1), (0, 0.1), (0.03, 0)])
def test_illegal_moves_get_nothing(alpha, beta):
    improved = improved_policy([0, 0, 9], [-1, -1, 1], alpha, beta, legal=[True, True, False])
    assert improved.tolist() == [0.5, 0.5, 0]


def test_sampling_follows_the_policy():
    drawn = sample(np.tile([0, 0.25, 0, 0.75, 0], (4000, 1)), np.random.default_rng(0))
    assert set(drawn) == {1, 3}
    assert np.mean(drawn == 3) == pytest.approx(0.75, abs=0.03)


@pytest.mark.parametrize(
    ("trace_decay", "expected"), [(0, [0.2, 0.6, -1]), (1, [-1, -1, -1]), (0.5, [0, -0.2, -1])]
)
def test_returns_stay_within_their_game_and_skip_an_unfinished_one(trace_decay, expected):
    values, results = np.array([0.9, 0.2, 0.6, 0.1, 0.3]), np.array([NAN, NAN, -1, NAN, NAN])
    returns = lambda_returns(values, results, trace_decay)
    assert returns == pytest.approx([*expected, NAN, NAN], nan_ok=True)


def test_count_up_converges_to_the_regularised_equilibrium():
    (logits, q), random = np.zeros((2, 7, 2)), np.random.default_rng(0)
    for iteration in range(60):
        played = play(8000, 0, logits, q, random).finish(np.exp(-1 / 8)).experience
        for state, move in np.ndindex(7, 2):
            rows = (played.planes == state) & (played.chosen == move)
            logits[state] = np.log(played.policies[rows][0])
            q[state, move] += (played.returns[rows].mean() - q[state, move]) / max(
                1, iteration - 15
            )
    expected = [0.766, 0.502, 0.188, 0.836, 0.559, 0.119, 0.5]
    assert np.exp(logits[:, 0]) == pytest.approx(expected, abs=0.003)


def test_the_papers_phase_restarts_games_and_drops_the_unfinished():
    always_two = np.tile([-1.0, 1.0], (7, 1))
    phase = play(3, 10, np.zeros((7, 2)), always_two, np.random.default_rng(0), alpha=0)
    played = phase.finish(1).experience
    assert phase.calls == 30
    assert played.planes[::3].tolist() == [0, 2, 4, 6] * 2
    assert played.returns[::3].tolist() == [-1, 1, -1, 1] * 2
