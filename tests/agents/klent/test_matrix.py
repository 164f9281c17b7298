"""Matching pennies, against figures that were computed apart from this code."""

import numpy as np
import pytest

from games.core import InputError
from tests.agents.klent import matrix
from tests.agents.klent.matrix import MATCHING_PENNIES, ROCK_PAPER_SCISSORS


def pennies(alpha, beta, steps=400):
    xs, ys = matrix.orbit(MATCHING_PENNIES, (0.6, 0.4), (0.45, 0.55), alpha, beta, steps)
    return xs[:, 0], ys[:, 0]


def test_inside_the_condition_both_policies_spiral_in():
    x, y = pennies(0.5, 1)
    assert matrix.is_guaranteed(MATCHING_PENNIES, 0.5, 1)
    assert (x[1], y[1]) == pytest.approx((0.53419, 0.40120), abs=5e-6)
    assert (x[400], y[400]) == pytest.approx((0.5, 0.5), abs=1e-10, rel=0)


@pytest.mark.parametrize(
    ("alpha", "beta", "reach"), [(0.3, 1, 0.37), (0.5, 0.5, 0.33), (0.1, 4, 0.30), (0.03, 0.1, 0.5)]
)
def test_outside_it_they_cycle(alpha, beta, reach):
    assert not matrix.is_guaranteed(MATCHING_PENNIES, alpha, beta)
    for policy in pennies(alpha, beta, 2000):
        assert np.abs(policy[1000:] - 0.5).max() == pytest.approx(reach, abs=0.005)


def test_the_condition_is_enough_but_not_needed():
    assert matrix.threshold(MATCHING_PENNIES) == pytest.approx(1)
    assert matrix.threshold(ROCK_PAPER_SCISSORS) == pytest.approx(0.75)
    assert not matrix.is_guaranteed(ROCK_PAPER_SCISSORS, 0.3, 1)
    xs, _ = matrix.orbit(ROCK_PAPER_SCISSORS, (0.6, 0.2, 0.2), (0.2, 0.3, 0.5), 0.3, 1, 400)
    assert xs[-1] == pytest.approx([1 / 3] * 3)


def test_a_probability_that_underflows_does_no_harm():
    assert np.isfinite(pennies(0.0001, 0)).all()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"alpha": 0, "beta": 0}, "not both 0"),
        ({"beta": float("nan")}, "from 0 up"),
        ({"x": (0.6, 0.6)}, "add up to 1"),
        ({"y": (1,)}, "2 probabilities"),
        ({"payoffs": (1, 2)}, "a matrix"),
        ({"steps": -1}, "at least 0"),
    ],
)
def test_bad_input_is_named(changes, cause):
    usual = {"payoffs": MATCHING_PENNIES, "x": (1, 0), "y": (1, 0), "alpha": 1, "beta": 1}
    with pytest.raises(InputError, match=cause):
        matrix.orbit(**usual | {"steps": 1} | changes)
