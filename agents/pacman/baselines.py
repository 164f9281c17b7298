"""Players that do not search: the competition's examples, and the search's playout rules."""

import random
from collections.abc import Callable

import numpy as np

from agents.core import Budget, Decision
from agents.pacman.kernels import kernel
from agents.pacman.kernels.playout import nearest_pill, playout_move
from agents.pacman.records import SIMULATION
from games.pacman.kernels.paths import away_from, distance, exits, towards
from games.pacman.layout import INPUTS
from games.pacman.records import GHOSTS, RecordArray, array_of, new_record
from games.pacman.state import State
from games.pacman.tables import tables_of

_FLEE_WITHIN = 20


@kernel
def to_nearest_pill(worlds: RecordArray, mazes: RecordArray) -> int:
    world, maze = worlds[0], mazes[0]
    return towards(maze, world.pacman, exits(maze, world.pacman), nearest_pill(world, maze))


@kernel
def starter_move(worlds: RecordArray, mazes: RecordArray) -> int:
    world, maze = worlds[0], mazes[0]
    pacman, prey, least = world.pacman, -1, 1 << 30
    for number in range(GHOSTS):
        ghost = world.ghosts[number]
        gap = distance(maze, pacman.node, ghost.node)
        if not (ghost.edible or ghost.lair or ghost.eyes) and gap < _FLEE_WITHIN:
            return away_from(maze, pacman, exits(maze, pacman), ghost.node)
        if ghost.edible and gap < least:
            prey, least = ghost.node, gap
    if prey >= 0:
        return towards(maze, pacman, exits(maze, pacman), prey)
    return to_nearest_pill(worlds, mazes)


class KernelAgent:
    """Answers each state by one kernel."""

    def __init__(self, choose: Callable[[RecordArray, RecordArray], int]) -> None:
        self._choose = choose

    def decide(self, state: State, budget: Budget) -> Decision:
        return Decision(
            INPUTS[self._choose(array_of(state.record()), array_of(tables_of(state.layout)))]
        )


class RandomWalker:
    """Takes any way but back."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def decide(self, state: State, budget: Budget) -> Decision:
        pacman = state.record()["pacman"]
        back = pacman["heading"] ^ 2
        options = [option for option in state.layout.nodes[pacman["node"]].exits if option != back]
        return Decision(INPUTS[self._random.choice(options)])


class PlayoutRules:
    """The search's playout rules, without the search."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self._run = new_record(SIMULATION)
        self._run["may_reverse"] = True

    def decide(self, state: State, budget: Budget) -> Decision:
        run = self._run
        run["world"], run["events"] = state.record(), state.events
        run["world"]["random"] = np.uint64(self._random.getrandbits(64))
        return Decision(INPUTS[playout_move(array_of(run), array_of(tables_of(state.layout)))])
