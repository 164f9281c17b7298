"""Players that do not search."""

import random
from collections.abc import Callable

import numpy as np

from agents.core import Budget, Decision
from agents.pacman.kernels.playout import playout_move
from agents.pacman.records import RUN
from games.pacman.layout import INPUTS
from games.pacman.records import Box, box, new_record
from games.pacman.state import State
from games.pacman.tables import tables_of


class Reflex:
    """Answers each state by one kernel."""

    def __init__(self, choose: Callable[[Box, Box], int]) -> None:
        self._choose = choose

    def decide(self, state: State, budget: Budget) -> Decision:
        return Decision(INPUTS[self._choose(box(state.record()), box(tables_of(state.layout)))])


class Wanderer:
    """Takes any way but back."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def decide(self, state: State, budget: Budget) -> Decision:
        pacman = state.record()["pacman"]
        back = pacman["heading"] ^ 2
        ways = [way for way in state.layout.nodes[pacman["node"]].exits if way != back]
        return Decision(INPUTS[self._random.choice(ways)])


class PlayoutRules:
    """The search's playout rules, without the search."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self._run = new_record(RUN)
        self._run["may_reverse"] = True

    def decide(self, state: State, budget: Budget) -> Decision:
        run = self._run
        run["play"], run["events"] = state.record(), state.events
        run["play"]["random"] = np.uint64(self._random.getrandbits(64))
        return Decision(INPUTS[playout_move(box(run), box(tables_of(state.layout)))])
