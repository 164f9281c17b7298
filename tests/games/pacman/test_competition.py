"""Row 4 is the top corridor, with junctions at x = 28 and 76. A power pill lies at (4, 12)."""

import pytest

from games.pacman.game import PACMAN
from games.pacman.records import CLEARED, REVERSED
from tests.support.pacman import after, arrange, ghost_field, place, run

FAR = (92, 116, "W")
SPREAD = [FAR, (8, 116, "E"), (96, 4, "W")]


def test_she_goes_as_asked_else_straight_on_else_stays():
    state = arrange(pacman=(6, 4, "W"))
    assert [place(each)[:2] for each in run(state, "NNNSE")] == [
        (5, 4),
        (4, 4),
        (4, 4),
        (4, 5),
        (4, 6),
    ]
    assert place(after(state, "E")) == (7, 4, "E")


def test_pills_score_once():
    assert after(arrange(pacman=(41, 4, "E")), "EEEEEEEWWWWWW").score == 20


@pytest.mark.parametrize(("level", "ticks"), [*enumerate([200, 179, 161, 145, 131, 118, 200])])
def test_a_power_pill_reverses_ghosts_and_its_time_decays(level, ticks):
    states = run(arrange(pacman=(4, 11, "S"), ghosts=[FAR], level=level), "S" + "-" * ticks)
    assert (states[0].score, place(states[0], 0)) == (50, (93, 116, "E"))
    assert ghost_field(states[0], "edible") == [1, 0, 0, 0]
    assert [ghost_field(each, "edible")[0] for each in states].index(0) == ticks - 1


def test_edible_ghosts_rest_on_even_ticks():
    states = run(arrange(ghosts=[FAR], edible_ticks=4), "------")
    assert [place(each, 0)[0] for each in states] == [92, 91, 91, 90, 89, 88]


def test_ghosts_are_worth_200_to_1600_and_wait_in_the_lair():
    ghosts = [(x, 4, "W") for x in (44, 48, 52, 56)]
    states = run(
        arrange(pacman=(40, 4, "E"), ghosts=ghosts, edible_ticks=99, pills=[(4, 116)]), "E" * 12
    )
    assert sorted({each.score for each in states}) == [200, 600, 1400, 3000]
    assert ghost_field(next(each for each in states if each.score), "lair")[0] == 39


def test_ghosts_leave_the_lair_in_turn():
    states = run(PACMAN.start({"rules": "competition", "ghosts": "random"}), "N" * 100)
    out = [[ghost_field(each, "lair")[n] for each in states].index(0) + 1 for n in range(4)]
    assert out == [40, 60, 80, 100]
    assert place(states[39], 0) == (52, 44, "-")


def test_a_death_resets_places_but_not_pills():
    state = after(arrange(pacman=(43, 4, "E"), ghosts=[(47, 4, "W")]), "E")
    assert (state.lives, state.score, place(state)) == (2, 10, (52, 92, "W"))
    assert ghost_field(state, "lair") == [39, 59, 79, 99]
    assert place(state.ending) == (44, 4, "E")
    assert PACMAN.view(state)["pills"] == PACMAN.view(state.ending)["pills"]
    assert after(arrange(pacman=(43, 4, "E"), ghosts=[(47, 4, "W")], lives=1), "E").is_over


def test_three_nodes_apart_is_no_contact():
    assert after(arrange(pacman=(43, 4, "E"), ghosts=[(40, 4, "E")]), "E" * 20).lives == 3


def test_one_extra_life_at_ten_thousand():
    states = run(arrange(pacman=(43, 4, "E"), score=9990), "E" * 9)
    assert [each.lives for each in states] == [4] * 9


@pytest.mark.parametrize("reason", [{"pills": [(44, 4)]}, {"level_tick": 3999}])
def test_a_level_ends_with_its_last_pill_or_its_time(reason):
    state = after(arrange(pacman=(43, 4, "E"), **reason), "E")
    assert (state.level, state.score, state.events & CLEARED) == (1, 10, CLEARED)
    assert (PACMAN.view(state)["maze"], PACMAN.view(state.ending)["maze"]) == (1, 0)
    assert state.record()["pills_left"] == 240
    assert ghost_field(state, "lair") == [35, 53, 71, 89]


def test_the_game_ends_after_24000_ticks_with_800_a_life():
    assert PACMAN.outcome(after(arrange(tick=23_999), "-")).scores == (2400,)


def test_ghosts_reverse_at_random_about_once_in_667_ticks():
    state = arrange(ghosts=[FAR], reverses_at_random=True)
    words = range(0, 2**64, 2**64 // 40_000)
    stepped = (PACMAN.step(state, "-", word) for word in words)
    turned = [each for each in stepped if each.events & REVERSED]
    assert 40 <= len(turned) <= 80
    assert place(turned[0], 0) == (93, 116, "E")


def test_ghosts_decide_before_they_see_her_move():
    """Her step brings her within 15 of the power pill, which would make the ghost flee."""
    state = arrange(team="legacy2", pacman=(11, 4, "W"), ghosts=[(28, 4, "N"), *SPREAD])
    assert place(after(state, "W"), 0) == (27, 4, "W")
    nearer = arrange(team="legacy2", pacman=(10, 4, "W"), ghosts=[(28, 4, "N"), *SPREAD])
    assert place(after(nearer, "W"), 0) == (29, 4, "E")
