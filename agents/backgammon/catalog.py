"""The backgammon agents by name."""

import functools
from collections.abc import Callable
from dataclasses import replace

from agents.backgammon import two_sided
from agents.backgammon.agent import BackgammonAgent
from agents.backgammon.levels import LEVELS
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
        two_sided.compile_solver,
    ]


def _decide(state: State, plies: int) -> None:
    BackgammonAgent(LEVELS["master"]).decide(state, Budget(plies))
