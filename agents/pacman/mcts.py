"""Real-time Monte-Carlo tree search, after Pepels, Winands and Lanctot (2014)."""

import time
from collections.abc import Iterator

import msgspec
import numpy as np

from agents.core import Budget, Candidate, Decision
from agents.pacman.kernels.choice import best_child
from agents.pacman.kernels.planting import plant
from agents.pacman.kernels.tree import run_simulations
from agents.pacman.parameters import Parameters
from agents.pacman.records import REWARD_NAMES, SEARCH, SURVIVAL, Search
from games.core import Json
from games.pacman.kernels.arcade import coming_speed
from games.pacman.layout import INPUTS
from games.pacman.records import (
    ATE_GHOST,
    ATE_POWER,
    CLEARED,
    DIED,
    REVERSED,
    STEP,
    Maze,
    Play,
    box,
    new_record,
)
from games.pacman.state import State
from games.pacman.tables import tables_of

DEFAULT_SIMULATIONS = 500

_UPHEAVALS = DIED | CLEARED | ATE_GHOST | ATE_POWER | REVERSED
_FIRST_BATCH = 8


class TreeSearch:
    """Keeps its tree from one tick to the next, so one instance follows one game."""

    def __init__(self, seed: int = 0, parameters: Parameters | None = None) -> None:
        self.search: Search = new_record(SEARCH)
        random = np.random.SeedSequence(seed).generate_state(1, np.uint64)[0]
        self.search["start"]["play"]["random"] = random
        self._tree = self.search["tree"]
        self._seen: State | None = None
        self._in_danger = False
        self.configure(parameters or Parameters())

    def configure(self, parameters: Parameters) -> None:
        self.parameters, self._seen = parameters, None
        write_parameters(self.search, parameters)

    def decide(self, state: State, budget: Budget) -> Decision:
        """`positions` counts simulations."""
        started = time.perf_counter()
        play, maze = state.record(), tables_of(state.layout)
        searches, mazes = box(self.search), box(maze)
        plant(searches, mazes, box(play), self._in_danger, self._follows(state))
        self._seen, simulations = state, 0
        for batch in _batches(budget, started):
            run_simulations(searches, mazes, batch)
            simulations += batch
        options = self._tree[1 : 1 + self._tree[0]["child_count"]]
        best = options["best"].tolist()
        self._in_danger = max(each[SURVIVAL] for each in best) < self.parameters.survival_threshold
        chosen = best_child(searches, mazes, 0)
        tactic = int(self.search["tactic"])
        candidates = [
            Candidate(INPUTS[direction], value_for(tactic, values), 1, named(values))
            for direction, values in zip(options["direction"].tolist(), best, strict=True)
        ]
        return Decision(
            action=INPUTS[self._wish(play, maze, chosen)],
            candidates=tuple(sorted(candidates, key=lambda each: -each.value)),
            depth=int(self._tree["depth"][: self.search["size"]].max()),
            positions=simulations,
            seconds=time.perf_counter() - started,
            details={"tactic": REWARD_NAMES[tactic]},
        )

    def _follows(self, state: State) -> bool:
        """Whether the last tree is about the tick before this one, and still holds."""
        seen = self._seen
        if not self.parameters.reuse or seen is None or state.events & _UPHEAVALS:
            return False
        return seen.tick + 1 == state.tick and seen.settings is state.settings

    def _wish(self, play: Play, maze: Maze, chosen: int) -> int:
        """With two steps in this tick and a junction after the first, the turn there is due."""
        node = self._tree[chosen]
        direction = int(node["direction"])
        hurries = play["pacman"]["progress"] + coming_speed(box(play)) >= 2 * STEP
        if not (hurries and node["steps"] == 1 and node["child_count"]):
            return direction
        turn = int(self._tree[best_child(box(self.search), box(maze), chosen)]["direction"])
        keeps_first_step = direction == play["pacman"]["heading"] and (
            maze["nodes"][play["pacman"]["node"]]["neighbour"][turn] < 0
        )
        return turn if keeps_first_step else direction


def write_parameters(search: Search, parameters: Parameters) -> None:
    for name, value in msgspec.structs.asdict(parameters).items():
        search["parameters"][name] = value
    worth = search["corridor_worth"]
    worth[:] = np.arange(len(worth)) ** parameters.corridor_exponent


def value_for(tactic: int, values: list[float]) -> float:
    return values[SURVIVAL] * (1 if tactic == SURVIVAL else values[tactic])


def named(values: list[float]) -> Json:
    return dict(zip(REWARD_NAMES, values, strict=True))


def _batches(budget: Budget, started: float) -> Iterator[int]:
    """Kernels cannot see the clock, so each batch is sized to take half the time that is left."""
    if budget.seconds is None:
        yield budget.simulations or DEFAULT_SIMULATIONS
        return
    most, done, batch = budget.simulations or 1 << 40, 0, _FIRST_BATCH
    first_at = time.perf_counter()
    while (batch := min(batch, most - done)) > 0:
        yield batch
        done, now = done + batch, time.perf_counter()
        fitting = (started + budget.seconds - now) * done / (now - first_at + 1e-9)
        batch = int(min(fitting / 2 if fitting > 2 * _FIRST_BATCH else fitting, 8 * done))
