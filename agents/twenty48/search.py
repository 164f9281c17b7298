"""Expectimax under a budget, for any way of valuing afterstates."""

import time
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from agents.core import Budget, Decision
from agents.twenty48.graph import ILLEGAL, Graph, back_up, enlarged, new_graph
from agents.twenty48.problem import Problem, decision, legal_values, pose
from games.twenty48 import State

MAX_PLIES = 12
MAX_BRANCHES = 2_000_000
"""A search stops short of its plies rather than grow past this, which takes up to 300 MB."""

_KEPT_BRANCHES = 16_000
_TIME_MARGIN = 0.7
_TIMED_BRANCHES = 200


class Ply(NamedTuple):
    """The deepest nodes are `first` to `end`, and have `empties` empty cells between them."""

    first: int
    end: int
    empties: int
    branches: int


class Valuer(Protocol):
    """A board representation with its moves, and a way to value afterstates."""

    name: str
    effort: int
    """Without a number of plies, the search goes as deep as this many branches allow."""
    seconds_per_branch: float
    """A cautious guess, until the search has timed itself."""

    def stored_cells(self, problem: Problem) -> int:
        """How many bytes a board needs besides its key."""

    def begin(self, graph: Graph, problem: Problem) -> Ply | None:
        """Add the first ply, or return None for a board that this valuer cannot play."""

    def deepen(self, graph: Graph, problem: Problem, ply: Ply) -> Ply: ...

    def value_leaves(self, graph: Graph, problem: Problem, ply: Ply) -> float:
        """Fill in the values of the ply's nodes, and return the value of a lost game."""

    def unit(self, problem: Problem) -> float:
        """What a value is multiplied by before people see it."""


class Expectimax:
    """Searches with the first of `valuers` that can play the board."""

    def __init__(self, valuers: Sequence[Valuer], plies: int | None = None) -> None:
        self._valuers, self._plies = valuers, plies
        self._graphs: dict[int, Graph] = {}
        self._paces: dict[tuple[str, int], float] = {}

    def decide(self, state: State, budget: Budget) -> Decision:
        started = time.perf_counter()
        problem = pose(state)
        for valuer in self._valuers:
            graph = self._graph(valuer.stored_cells(problem))
            if ply := valuer.begin(graph, problem):
                break
        else:
            raise ValueError("no valuer can play this board")
        pace_key = valuer.name, problem.size
        pace = self._paces.get(pace_key, valuer.seconds_per_branch)
        plies, most_branches = self._limits(valuer, budget, pace)
        depth = 1
        while depth < plies and ply.empties:
            branches = ply.branches + ply.empties * len(problem.spawns.exponents)
            if branches > most_branches:
                break
            if branches > len(graph.chances):
                graph = enlarged(graph, branches)
            ply = valuer.deepen(graph, problem, ply)
            depth += 1
        values = back_up(graph, ply.first, valuer.value_leaves(graph, problem, ply))
        seconds = time.perf_counter() - started
        if ply.branches >= _TIMED_BRANCHES:
            # One pause of the whole process must not make the next searches shallow.
            self._paces[pace_key] = 0.9 * pace + 0.1 * min(seconds / ply.branches, 2 * pace)
        elif pace > valuer.seconds_per_branch:
            self._paces[pace_key] = 0.99 * pace
        return decision(
            legal_values(values, valuer.unit(problem)),
            depth=depth,
            positions=ply.end - ILLEGAL - 1,
            seconds=seconds,
            details={"values": valuer.name},
        )

    def _limits(self, valuer: Valuer, budget: Budget, pace: float) -> tuple[int, float]:
        own_plies = self._plies if valuer is self._valuers[0] else None
        plies = own_plies if budget.plies is None else budget.plies
        branches: float = valuer.effort if plies is None else MAX_BRANCHES
        if budget.seconds is not None:
            branches = min(branches, _TIME_MARGIN * budget.seconds / pace)
        return MAX_PLIES if plies is None else min(plies, MAX_PLIES), branches

    def _graph(self, cells: int) -> Graph:
        if cells not in self._graphs:
            self._graphs[cells] = new_graph(_KEPT_BRANCHES, cells)
        return self._graphs[cells]
