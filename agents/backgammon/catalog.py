"""The backgammon agents by name."""

import functools
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from agents.backgammon.agent import BackgammonAgent
from agents.backgammon.kernels import bearoff
from agents.backgammon.levels import LEVELS
from agents.backgammon.stakes import stakes_of
from agents.backgammon.two_sided import two_sided_table
from agents.core import Budget
from agents.core.registry import AgentFactory
from games.backgammon import Phase, State
from games.backgammon.step_graph import step_graph

AGENTS: dict[str, AgentFactory] = {
    name: functools.partial(BackgammonAgent, level) for name, level in LEVELS.items()
}


def warm_up_steps() -> list[Callable[[], object]]:
    before_roll = State(phase=Phase.ROLL)
    rolled = replace(before_roll, phase=Phase.MOVE, dice=(3, 1))
    return [
        functools.partial(step_graph, rolled.position, (3, 1)),
        functools.partial(_decide, before_roll, 1),
        functools.partial(_decide, rolled, 2),
        _compile_bear_offs,
    ]


def _decide(state: State, plies: int) -> None:
    BackgammonAgent(LEVELS["master"]).decide(state, Budget(plies))


def _compile_bear_offs() -> None:
    """On empty tables and no boards. The real tables can wait until a game needs them."""
    floats, boards = np.empty((0, 0), np.float32), np.empty((0, 0, 0), np.int8)
    tables = bearoff.Tables(floats, floats, *two_sided_table(np.zeros((1, 6), np.int8)))
    bearoff.look_up_outcomes(tables, boards, floats)
    bearoff.look_up_equities(tables, boards, stakes_of(State()), 0, np.empty((0, 0, 0)))
    bearoff.mark_short(tables, boards, np.empty(0, np.bool_))
