"""The agents that a game has by its rules alone."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from agents.core import Agent
from agents.core.own_states import OnOwnStates
from agents.core.registry import AgentFactory
from agents.search.alpha_beta import AlphaBeta
from agents.search.expectimax import Expectimax
from agents.search.levels import LEVELS, Level, LevelAgent
from agents.search.minimax import Minimax
from agents.search.uct import Uct
from games.core import TurnGame, get_game
from games.core.file_game import FileGame
from games.core.registry import game_info

_Method = Callable[[TurnGame[Any], int], Agent]
_WITHOUT_CHANCE: dict[str, _Method] = {"uct": Uct, "minimax": Minimax, "alpha-beta": AlphaBeta}
_WITH_CHANCE: dict[str, _Method] = {"uct": Uct, "expectimax": Expectimax}


def agents_for(name: str) -> dict[str, AgentFactory]:
    if file := game_info(name).file:
        levels = {each: _level(level, file.has_chance) for each, level in LEVELS.items()}
        methods = levels | (_WITH_CHANCE if file.has_chance else _WITHOUT_CHANCE)
        return {each: _for_file(file, method) for each, method in methods.items()}
    if name in ("backgammon", "2048"):
        return {}
    return {each: _for_ours(name, method) for each, method in _WITHOUT_CHANCE.items()}


def _level(level: Level, has_chance: bool) -> _Method:
    return lambda rules, seed: LevelAgent(rules, level, seed, has_chance=has_chance)


def _for_file(game: FileGame, method: _Method) -> AgentFactory:
    return lambda seed, _weights: OnOwnStates(game, method(game.rules, seed))


def _for_ours(name: str, method: _Method) -> AgentFactory:
    def make(seed: int, _weights: Path | None) -> Agent:
        return method(get_game(name), seed)

    return make
