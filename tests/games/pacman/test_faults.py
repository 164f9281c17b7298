"""The faults that Pac-Man engines are known for."""

import itertools
import random

import pytest

from games.core import Seed
from games.pacman import TEAMS
from games.pacman.game import PACMAN
from games.pacman.state import State
from tests.support.pacman import SMALL, after, arrange, place, run


@pytest.mark.parametrize(("rules", "level"), [("competition", 0), ("arcade", 0), ("arcade", 4)])
@pytest.mark.parametrize(("x", "y"), [(36, 4), (100, 56)], ids=["corridor", "tunnel"])
def test_she_never_passes_through_a_ghost(rules, level, x, y):
    for gap, progress in itertools.product(range(5, 14), range(0, 80, 10)):
        state = arrange(rules, pacman=(x, y, "E"), ghosts=[((x + gap) % 108, y, "W")], level=level)
        play = state.record()
        play["pacman"]["progress"] = play["ghosts"][0]["progress"] = progress
        assert after(State.of(state.settings, play), "E" * 9).lives == 2


@pytest.mark.parametrize("wish", "NS-")
def test_a_tunnels_mouth_has_walls_too(wish):
    states = run(arrange(pacman=(3, 56, "W")), wish * 7)
    assert [place(each)[:2] for each in states] == [(x % 108, 56) for x in range(2, -5, -1)]


def within_two_steps(layout, node):
    near = {node, *layout.nodes[node].neighbours} - {-1}
    return near | {further for each in near for further in layout.nodes[each].neighbours}


@pytest.mark.parametrize("rules", ["competition", "arcade"])
@pytest.mark.parametrize("team", TEAMS)
def test_everyone_keeps_to_the_corridors_and_no_ghost_gets_stuck(rules, team):
    for number, mazes in enumerate([{"first_maze": n} for n in range(4)] + [{"mazes": [SMALL]}]):
        chooser, start = (
            random.Random(number),
            PACMAN.start({"rules": rules, "ghosts": team, **mazes}),
        )
        inputs = "".join(chooser.choice("NESW") * chooser.randint(1, 20) for _ in range(100))
        still = [0] * 4
        for before, state in itertools.pairwise([start, *run(start, inputs, Seed.from_text(team))]):
            old, new = before.record(), (state.ending or state).record()
            assert new["pacman"]["node"] in within_two_steps(before.layout, old["pacman"]["node"])
            for ghost, (was, now) in enumerate(zip(old["ghosts"], new["ghosts"], strict=True)):
                assert now["lair"] or now["node"] in within_two_steps(before.layout, was["node"])
                waits = (now["node"], now["lair"]) == (was["node"], was["lair"]) and not old[
                    "freeze"
                ]
                still[ghost] = still[ghost] + 1 if waits else 0
            assert max(still) <= 3
