import itertools

import pytest

from agents.core import Budget, Decision, make_agent
from agents.core.arena import play_ticks
from games.core import MalformedAction
from games.pacman.game import PACMAN
from tests.support.pacman import SEED, arrange, place


def move(name, **arrangement):
    return make_agent("pacman", name).decide(arrange(**arrangement), Budget()).action


def test_starter_flees_else_hunts_else_eats():
    scene = {"pacman": (44, 4, "E"), "pills": [(52, 4), (32, 4)]}
    assert move("starter", **scene, ghosts=[(63, 4, "W")]) == "W"
    assert move("starter", **scene, ghosts=[(64, 4, "W")]) == "E"
    assert move("starter", **scene, ghosts=[(8, 4, "W")], edible_ticks=9) == "W"
    assert move("nearest-pill", **scene, ghosts=[(50, 4, "W")]) == "E"


def test_the_playout_rules_avoid_a_corridor_whose_end_a_ghost_reaches_first():
    scene = {"pacman": (28, 4, "N"), "pills": [(52, 4)]}
    assert move("playout", **scene) == "E"
    assert move("playout", **scene, ghosts=[(96, 4, "W")]) == "W"
    assert move("playout", pacman=(44, 4, "E"), ghosts=[(50, 4, "W")]) == "W"


def test_the_random_agent_never_reverses():
    agent, states = make_agent("pacman", "random"), [arrange()]
    for _ in range(400):
        states.append(PACMAN.step(states[-1], agent.decide(states[-1], Budget()).action, 0))
    turns = {place(a)[2] + place(b)[2] for a, b in itertools.pairwise(states)}
    assert len(turns) > 8 and not turns & {"NS", "SN", "EW", "WE"}


class Failing:
    def __init__(self, fail):
        self._fail = fail

    def decide(self, state, budget):
        return self._fail() if state.tick == 5 else Decision("W")


def test_an_agents_error_ends_the_match_instead_of_repeating_its_move():
    with pytest.raises(ZeroDivisionError):
        play_ticks(PACMAN, {}, Failing(lambda: 1 / 0), SEED, Budget())
    with pytest.raises(MalformedAction):
        play_ticks(PACMAN, {}, Failing(lambda: Decision("left")), SEED, Budget())
