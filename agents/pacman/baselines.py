"""Players that do not search: the competition's examples, and the search's playout rules."""

import random
from collections.abc import Callable

import numpy as np

from agents.core import Budget, Decision
from agents.pacman.kernels.jit import kernel
from agents.pacman.kernels.playout import nearest_pill, playout_move
from agents.pacman.records import SIMULATION
from games.pacman.kernels.ways import away_from, distance, exits, towards
from games.pacman.layout import INPUTS
from games.pacman.records import GHOSTS, Box, box, new_record
from games.pacman.state import State
from games.pacman.tables import tables_of

_FLEE_WITHIN = 20


@kernel
def to_nearest_pill(plays: Box, mazes: Box) -> int:
    play, maze = plays[0], mazes[0]
    return towards(maze, play.pacman, exits(maze, play.pacman), nearest_pill(play, maze))


@kernel
def starter_move(plays: Box, mazes: Box) -> int:
    play, maze = plays[0], mazes[0]
    pacman, prey, least = play.pacman, -1, 1 << 30
    for number in range(GHOSTS):
        ghost = play.ghosts[number]
        gap = distance(maze, pacman.node, ghost.node)
        if not (ghost.edible or ghost.lair or ghost.eyes) and gap < _FLEE_WITHIN:
            return away_from(maze, pacman, exits(maze, pacman), ghost.node)
        if ghost.edible and gap < least:
            prey, least = ghost.node, gap
    if prey >= 0:
        return towards(maze, pacman, exits(maze, pacman), prey)
    return to_nearest_pill(plays, mazes)


class KernelAgent:
    """Answers each state by one kernel."""

    def __init__(self, choose: Callable[[Box, Box], int]) -> None:
        self._choose = choose

    def decide(self, state: State, budget: Budget) -> Decision:
        return Decision(INPUTS[self._choose(box(state.record()), box(tables_of(state.layout)))])


class RandomWalker:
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
        self._run = new_record(SIMULATION)
        self._run["may_reverse"] = True

    def decide(self, state: State, budget: Budget) -> Decision:
        run = self._run
        run["play"], run["events"] = state.record(), state.events
        run["play"]["random"] = np.uint64(self._random.getrandbits(64))
        return Decision(INPUTS[playout_move(box(run), box(tables_of(state.layout)))])
