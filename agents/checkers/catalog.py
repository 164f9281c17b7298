"""The checkers agents by name."""

import functools
from collections.abc import Callable
from pathlib import Path

from agents.checkers.agent import CheckersAgent
from agents.checkers.levels import AS_TRAINED, LEVELS, Level
from agents.checkers.polynomial import load_coefficients, material_only
from agents.core import Agent, Budget
from agents.core.registry import AgentFactory
from games.boards.checkers import CHECKERS


def _learned(level: Level, seed: int, weights: Path | None) -> Agent:
    return CheckersAgent(level, load_coefficients(weights), seed)


AGENTS: dict[str, AgentFactory] = {
    **{name: functools.partial(_learned, level) for name, level in LEVELS.items()},
    "samuel": functools.partial(_learned, AS_TRAINED),
    "material": lambda seed, _weights: CheckersAgent(AS_TRAINED, material_only(), seed),
}


def warm_up_steps() -> list[Callable[[], object]]:
    return [_move, _decide]


def _move() -> None:
    CHECKERS.view(CHECKERS.apply(CHECKERS.start({}), "11-15"))


def _decide() -> None:
    AGENTS["material"](0, None).decide(CHECKERS.start({}), Budget(plies=1))
