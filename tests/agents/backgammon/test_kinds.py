"""Kinds of position and of cube error, and how sure a PR is."""

import numpy as np
import pytest

from agents.backgammon.review.kinds import PositionKind, cube_error, position_kind
from agents.backgammon.review.weaknesses import Sample, weakness_in

START = "24x2 13x5 8x3 6x5"
HOME = "6x3 5x3 4x3 3x2 2x2 1x2"

# Each side in its own numbering, with 25 for the bar. The first is on turn.
TYPICAL = {
    "opening": {
        "the start": (START, START),
        "after 3-1 and a split": ("24x2 13x5 8x2 6x4 5x2", "24 21 13x4 11 8x3 6x5"),
        "a slot is hit": ("25 24x2 13x4 8x3 6x5", "24 20 13x5 8x3 6x5"),
        "a loose hit": ("25 24 13x4 11 8x3 6x5", "24x2 13x4 8x3 6x5 5"),
        "an early anchor": ("20x2 13x3 9x2 8x3 6x5", START),
    },
    "middle_game": {
        "a fight for points": ("24 22 13x2 11 10 8x3 6x4 5x2", "23x2 13x2 9x2 8x3 6x4 4x2"),
        "one checker back": ("24 13x3 10 8x3 6x3 5x2 4x2", "13x3 11 9 8x3 7x2 6x5"),
        "two anchors without the pips": ("22x2 20x2 13x2 8x3 6x4 5x2", "24x2 23 21 13x3 8x3 6x5"),
    },
    "blitz": {
        "5-5 on a split": ("25 21 13x4 11 8x3 6x5", "24x2 13x5 8 6x3 3x2 1x2"),
        "two on the bar": ("24x2 13x3 9 8 6x4 4x2 3x2", "25x2 13x5 8x3 6x5"),
        "five points closed": ("24 18 13 8 6x3 5x2 4x2 3x2 2x2", "25x2 13x4 8x3 6x4 5x2"),
        "both have entered apart": ("24x2 13x3 8x2 6x4 3x2 1x2", "21 20 13x5 8x3 6x5"),
    },
    "prime": {
        "prime against prime": ("23x2 13 8x2 7x2 6x3 5x3 4x2", "24x2 9x2 8x2 7x2 6x3 5x2 4x2"),
        "four in a row": ("24 22 13x3 8x2 7x2 6x4 5x2", "24x2 13x4 8x3 6x4 4x2"),
        "a broken five": ("24x2 13x2 9x2 8x2 6x3 5x2 4x2", "23 13x4 8x4 6x4 3x2"),
        "a full prime on the bar": ("13 10 8x2 7x2 6x3 5x2 4x2 3x2", "25 13x4 8x4 6x4 5x2"),
    },
    "holding_game": {
        "the 20-point": ("20x2 13x3 8x3 6x3 5x2 4x2", "13x4 8x4 6x3 4x2 3x2"),
        "the bar point": ("18x2 13x2 8x2 6x3 5x2 4x2 3x2", "13x2 9 8x3 6x4 5x3 4x2"),
        "mutual": ("20x2 13x4 8x3 6x4 3x2", "20x2 13x3 8x3 6x5 4x2"),
        "midpoints": ("13x2 8x2 6x4 5x3 4x2 3x2", "13x2 7x2 6x4 5x3 4x2 2x2"),
        "the ace point": ("24x2 8 6x3 5x3 4x2 3x2 2x2", "6x2 5x3 4x3 3x2 2x2 0x3"),
    },
    "back_game": {
        "1-3": ("24x2 22x2 13x3 8x3 6x3 5x2", "13x2 9x2 8x3 7x2 6x3 5x3"),
        "2-3 in the bear-off": ("23x2 22x2 8 6x3 5x3 4x2 3x2", "6x3 5x4 4x4 1x2 0x2"),
    },
    "late_contact": {
        "bearing off against the bar": (HOME, "25 13x2 8x3 6x5 5x2 4x2"),
        "containing a late hit": ("20 15 8x2 7x2 6x3 5x2 4x2 3x2", "25 3x2 2x4 1x3 0x5"),
        "waiting for a last shot": ("23 6x3 5x3 4x2 3x2 2x2 1x2", "8 7 6x3 5x4 4x3 3x3"),
    },
    "race": {
        "midpoints have passed": ("12x2 8x4 6x5 5x2 4x2", "11x3 8x3 6x5 4x2 3x2"),
        "saving the gammon": ("17 9 6x5 5x4 4x4", "3x2 2x3 1x2 0x8"),
    },
    "bear_off": {"both home": (HOME, HOME), "the other is not home": (HOME, "12 7 6x5 5x4 4x4")},
}


def side(text):
    counts = [0] * 26
    for word in text.split():
        place, _, count = word.partition("x")
        counts[int(place)] = int(count or 1)
    return counts


def test_typical_positions_get_their_kind_whoever_is_on_turn():
    assert TYPICAL.keys() == set(PositionKind)
    for kind, positions in TYPICAL.items():
        for name, texts in positions.items():
            first, second = map(side, texts)
            assert sum(first) == sum(second) == 15, name
            assert not any(first[point] and second[25 - point] for point in range(1, 25)), name
            assert position_kind(first, second) == kind, name
            if kind not in ("race", "bear_off"):
                assert position_kind(second, first) == kind, name


@pytest.mark.parametrize(
    ("chosen", "best", "verdict", "error"),
    [
        ("roll", "double", "double_take", "missed_double"),
        ("roll", "double", "double_pass", "missed_double"),
        ("double", "roll", "no_double", "wrong_double"),
        ("double", "roll", "no_double_beaver", "wrong_double"),
        ("double", "roll", "too_good", "too_good"),
        ("take", "pass", "too_good", "wrong_take"),
        ("pass", "take", "no_double", "wrong_pass"),
        ("pass", "beaver", "no_double_beaver", "wrong_pass"),
        ("take", "beaver", "no_double_beaver", "beaver"),
        ("beaver", "take", "double_take", "beaver"),
    ],
)
def test_a_cube_error_is_named(chosen, best, verdict, error):
    assert cube_error(chosen, best, verdict) == error


def played(random, games, pr):
    """Most decisions lose nothing, a few lose much, and errors crowd into some games."""
    decisions = random.integers(1, 12, games)
    errors = random.poisson(0.25 * decisions * random.gamma(2, 0.5, games))
    lost = random.gamma(0.6 * errors, pr / 500 / 0.25 / 0.6)
    sums = decisions, lost, decisions**2, lost**2, decisions * lost
    return Sample(games, *(each.sum().item() for each in sums))


@pytest.mark.parametrize(("games", "pr"), [(10, 2), (10, 15), (40, 6), (400, 6)])
def test_the_interval_holds_the_true_pr_about_19_times_in_20(games, pr):
    random = np.random.default_rng(1)
    intervals = [played(random, games, pr).interval for _ in range(600)]
    assert 0.9 < np.mean([low <= pr <= high for low, high in intervals]) < 0.99


def test_few_games_give_no_interval_and_flawless_ones_no_certainty():
    flawless = Sample.of_game(5, 0)
    assert sum([flawless] * 9, Sample()).interval is None
    low, high = sum([flawless] * 10, Sample()).interval
    assert low == 0 < 1 < high
    assert weakness_in({"race": flawless}) is None


def test_a_real_weakness_is_found_and_chance_seldom_makes_one():
    random = np.random.default_rng(2)

    def weakness(in_blitzes):
        prs = dict.fromkeys(PositionKind, 6) | {"blitz": in_blitzes}
        return weakness_in({kind: played(random, 100, pr) for kind, pr in prs.items()})

    assert sum(weakness(6).is_clear for _ in range(100)) <= 7
    found = [weakness(15) for _ in range(20)]
    assert sum(each.is_clear and each.kind == "blitz" for each in found) >= 18
