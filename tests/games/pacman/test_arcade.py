import pytest

from games.pacman.game import PACMAN
from games.pacman.records import ATE_FRUIT, REVERSED
from tests.support.pacman import after, arrange, ghost_field, place, run

STANDING = (100, 116, "E")


def arcade(**arrangement):
    return arrange("arcade", **arrangement)


def steps(states, ghost=None):
    return abs(place(states[-1], ghost)[0] - place(states[0], ghost)[0])


@pytest.mark.parametrize(
    ("level", "pacman", "ghost", "edible"), [(0, 16, 15, 10), (1, 18, 17, 11), (4, 20, 19, 12)]
)
def test_speeds_rise_by_level(level, pacman, ghost, edible):
    """In 16 ticks, an actor goes a node for each 5% of speed."""
    places = {"pacman": (44, 116, "E"), "ghosts": [None, (32, 4, "E")], "level": level}
    states = run(arcade(**places), "E" * 17)
    assert (steps(states), steps(states, 1)) == (pacman, ghost)
    assert steps(run(arcade(**places, edible_ticks=99), "E" * 17), 1) == edible


@pytest.mark.parametrize(("level", "nodes"), [(0, 8), (2, 9), (3, 17)])
def test_tunnels_slow_ghosts_on_the_first_three_levels(level, nodes):
    state = arcade(ghosts=[None, (90, 56, "E")], level=level)
    assert place(after(state, "-" * 16), 1)[0] - 90 == nodes


@pytest.mark.parametrize(("left", "nodes"), [(21, 15), (20, 16), (10, 17)])
def test_blinky_hurries_as_pills_run_out(left, nodes):
    state = arcade(pacman=STANDING, ghosts=[(32, 4, "E")], pills_left=left)
    assert steps(run(state, "-" * 17), 0) == nodes


@pytest.mark.parametrize(("level", "seconds"), [(0, 6), (4, 2), (5, 5), (17, 1), (16, 0), (30, 0)])
def test_edible_time_by_level(level, seconds):
    state = after(arcade(pacman=(4, 11, "S"), ghosts=[(60, 116, "W")], level=level), "S")
    assert PACMAN.view(state)["ghosts"][0].get("edible", 0) == max(0, 25 * seconds - 1)
    assert place(state, 0)[2] == "E"


def test_an_eaten_ghost_returns_as_harmless_eyes_and_revives():
    states = run(
        arcade(pacman=(40, 4, "E"), ghosts=[(44, 4, "W")], edible_ticks=150), "EE" + "W" * 90
    )
    eaten = next(each for each in states if each.score >= 200)
    assert place(after(eaten, "E" * 10)) == place(eaten), "everything stops for a moment"
    looks = [(ghost_field(each, "eyes")[0], ghost_field(each, "lair")[0] > 0) for each in states]
    assert list(dict.fromkeys(looks[looks.index((1, False)) :])) == [
        (1, False),
        (0, True),
        (0, False),
    ]
    assert (states[-1].lives, ghost_field(states[-1], "edible")[0]) == (3, 0)


def test_fruit_comes_after_64_pills_wanders_and_leaves():
    states = run(arcade(pacman=(99, 116, "E"), pills_left=222 - 63, level=2), "E" * 700)
    fruit = [PACMAN.view(each)["fruit"] for each in states]
    first, *_, last = (states[0].layout.nodes[each["node"]] for each in fruit if each)
    assert fruit[0]["points"] == 500 and fruit[-1] is None
    assert first.y == last.y == 56 and {first.x, last.x} <= {0, 1, 106, 107}
    assert len({each["node"] for each in fruit if each}) > 60


def test_fruit_scores_its_points():
    state = arcade(pacman=(41, 4, "E"), fruit_points=700, fruit_ticks=100)
    play = state.record()
    play["fruit"]["node"] = play["pacman"]["node"]
    eaten = after(state.of(state.settings, play), "E")
    assert (eaten.score, eaten.events, PACMAN.view(eaten)["fruit"]) == (700, ATE_FRUIT, None)


def test_modes_switch_on_time_and_reverse_the_ghosts():
    state = arcade(team="classic", pacman=STANDING, ghosts=[None, (32, 4, "E")])
    assert [each.tick for each in run(state, "-" * 200) if each.events & REVERSED] == [175]
    for seconds in (27, 34, 54, 59, 79, 84):
        state = arcade(team="classic", ghosts=[(32, 4, "E")], mode_tick=25 * seconds - 1)
        assert after(state, "-").events & REVERSED


def test_the_arcade_has_no_clock_for_a_level():
    assert after(arcade(level_tick=3999, tick=23_999), "-").level == 0
