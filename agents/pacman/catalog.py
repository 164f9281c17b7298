"""The Pac-Man agents by name."""

import functools
from collections.abc import Callable

from agents.core import Budget
from agents.core.registry import AgentFactory
from agents.pacman.baselines import (
    KernelAgent,
    PlayoutRules,
    RandomWalker,
    starter_move,
    to_nearest_pill,
)
from agents.pacman.mcts import TreeSearch
from games.pacman.game import PACMAN

AGENTS: dict[str, AgentFactory] = {
    "random": lambda seed, _weights: RandomWalker(seed),
    "nearest-pill": lambda _seed, _weights: KernelAgent(to_nearest_pill),
    "starter": lambda _seed, _weights: KernelAgent(starter_move),
    "playout": lambda seed, _weights: PlayoutRules(seed),
    "mcts": lambda seed, _weights: TreeSearch(seed),
}


def warm_up_steps() -> list[Callable[[], object]]:
    return [_try_rules, *(functools.partial(_try_out, name) for name in AGENTS)]


def _try_rules() -> None:
    PACMAN.view(PACMAN.step(PACMAN.start({}), "-", 0))


def _try_out(name: str) -> None:
    AGENTS[name](0, None).decide(PACMAN.start({}), Budget(simulations=1))
