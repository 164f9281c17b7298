"""The historical opponents as agents."""

import functools
from collections.abc import Callable
from pathlib import Path

from agents.backgammon.agent import BackgammonAgent
from agents.backgammon.levels import Level
from agents.core import Agent, Budget
from agents.core.registry import AgentFactory
from agents.td_gammon.mcgammon import McGammon
from agents.td_gammon.versions import MCGAMMONS, TD_GAMMONS, Version
from games.backgammon import Phase, State


def _td_gammon(version: Version, seed: int, weights: Path | None) -> Agent:
    return BackgammonAgent(Level(version.plies), seed, weights or version.weights)


AGENTS: dict[str, AgentFactory] = {
    **{name: functools.partial(_td_gammon, version) for name, version in TD_GAMMONS.items()},
    **{name: functools.partial(McGammon, by_network) for name, by_network in MCGAMMONS.items()},
}


def warm_up_steps() -> list[Callable[[], object]]:
    return [functools.partial(_decide, name) for name in ("td-gammon-2.0", "mcgammon")]


def _decide(name: str) -> None:
    AGENTS[name](0, None).decide(State(phase=Phase.MOVE, dice=(3, 1)), Budget(simulations=1))
