"""Means and their intervals."""

import pytest

from agents.core.estimates import (
    estimate,
    estimate_lead,
    estimate_share,
    margin_of_mean,
    wilson_interval,
)


def test_estimates():
    assert f"{estimate([1, 2, 3, 4]):+.2f}" == "+2.50 ± 2.05"
    assert f"{estimate([7]):.1f}" == "7.0"


def test_wilsons_interval():
    assert wilson_interval(81 / 263, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


@pytest.mark.parametrize(
    ("found", "text"),
    [
        (estimate_share([1] * 20), "1.000 ± 0.161"),
        (estimate_share([0] * 20), "0.000 ± 0.161"),
        (estimate_share([0.5] * 20), "0.500 ± 0.081"),
        (estimate_share([1] * 19 + [0]), "0.950 ± 0.153"),
        (estimate_share([1]), "1.000"),
        (estimate_lead([1] * 20), "1.000 ± 0.322"),
        (estimate_lead([-2] * 20), "-2.000 ± 0.645"),
    ],
)
def test_a_clean_sweep_is_no_certainty(found, text):
    assert f"{found:.3f}" == text


def test_mixed_results_keep_students_interval():
    assert estimate_share([0, 1] * 20) == estimate([0, 1] * 20)
    assert estimate_lead([9000, 9100]) == estimate([9000, 9100])


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (5, 2.776), (11, 2.228), (121, 1.980)])
def test_intervals_follow_students_t(count, t):
    assert margin_of_mean(variance=count, count=count) == pytest.approx(t, abs=0.002)
