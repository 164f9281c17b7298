"""A ghost comes north to the junction at (28, 4), where it goes west or east."""

import collections

import pytest

from games.pacman.game import PACMAN
from tests.support.pacman import arrange, place

DECIDING = (28, 4, "N")
SPREAD = [(92, 116, "W"), (8, 116, "E"), (96, 4, "W")]
WEST, EAST, BY_POWER = (18, 4, "W"), (40, 4, "E"), (4, 6, "S")
CHASING = 8 * 25


def choices(team, pacman, number=0, others=SPREAD, deciding=DECIDING, **fields):
    """The share of each direction over many ticks' luck."""
    ghosts = [*others[:number], deciding, *others[number:]]
    state = arrange(team=team, pacman=pacman, ghosts=ghosts, **fields)
    words = range(1, 2**64, 2**64 // 500)
    counts = collections.Counter(place(PACMAN.step(state, "-", word), number)[2] for word in words)
    return {way: count / len(words) for way, count in counts.items()}


def about(**shares):
    return pytest.approx(shares, abs=0.05)


def test_random_ghosts_go_straight_on_when_their_order_is_illegal():
    assert choices("random", WEST) == about(W=0.5, E=0.5)
    assert choices("random", WEST, deciding=(28, 4, "E")) == about(E=0.8, S=0.2)


def test_starter_ghosts_mostly_chase_and_flee_when_threatened():
    assert choices("starter", WEST) == about(W=0.95, E=0.05)
    assert choices("starter", BY_POWER) == choices("starter", WEST, edible_ticks=9) == {"E": 1}
    assert choices("starter", BY_POWER, pills=[(8, 116)]) == about(W=0.95, E=0.05)


def test_aggressive_ghosts_chase_even_when_edible():
    assert (
        choices("aggressive", BY_POWER) == choices("aggressive", WEST, edible_ticks=9) == {"W": 1}
    )


def test_legacy_ghosts_each_measure_in_their_own_way():
    """The tunnel leads to her, while the straight line points away from it."""
    scene = {"pacman": (100, 56, "E"), "deciding": (16, 56, "S")}
    assert choices("legacy", number=0, **scene) == {"W": 1}
    assert choices("legacy", number=1, **scene) == choices("legacy", number=2, **scene) == {"S": 1}
    assert choices("legacy", WEST, number=3) == about(W=0.5, E=0.5)


def test_legacy2_ghosts_disperse_when_crowded():
    crowd = [(40, 16, "S"), (32, 16, "W"), (24, 16, "E")]
    assert choices("legacy2", EAST) == {"E": 1}
    assert choices("legacy2", EAST, others=crowd) == {"W": 1}
    assert choices("legacy2", (36, 4, "E"), others=crowd) == {"E": 1}


def test_pincer_ghosts_close_the_trap_and_never_follow_each_other():
    sure = {"ghost_randomness": 0, "tick": 1}
    assert choices("pincer", (50, 4, "W"), others=[(60, 4, "W"), None, None], **sure) == {"E": 1}
    assert choices("pincer", (50, 4, "E"), others=[(34, 4, "E"), None, None], **sure) == {"W": 1}


@pytest.mark.parametrize(("number", "way"), [(0, "E"), (1, "W"), (2, "E"), (3, "W")])
def test_classic_ghosts_scatter_to_their_corners(number, way):
    assert choices("classic", EAST, number) == {way: 1}


def test_ms_pacmans_blinky_and_pinky_scatter_at_random():
    assert choices("ms", EAST, 0) == choices("ms", EAST, 1) == about(W=0.5, E=0.5)
    assert choices("ms", EAST, 2) == {"E": 1}


@pytest.mark.parametrize(
    ("number", "pacman", "way"),
    [
        (0, (40, 4, "W"), "E"),
        (1, (40, 4, "W"), "W"),  # four tiles ahead of her
        (1, (40, 24, "N"), "W"),  # and as far left when she faces up
        (1, (40, 24, "S"), "E"),
        (2, (40, 4, "E"), "W"),  # Blinky is far to her right
        (3, (64, 4, "E"), "E"),
        (3, (40, 4, "E"), "W"),  # too near, so back to the corner
    ],
)
def test_classic_targets(number, pacman, way):
    others = [(96, 4, "W"), None, None]
    assert choices("classic", pacman, number, others, mode_tick=CHASING) == {way: 1}
