"""The agents that a game has by its rules alone."""

from collections.abc import Callable
from typing import Any

from agents.core import Agent
from agents.core.own_states import OnOwnStates
from agents.core.registry import AgentFactory
from agents.search.alpha_beta import AlphaBeta
from agents.search.deepening import DepthSearch
from agents.search.evaluations import EVALUATIONS
from agents.search.expectimax import Expectimax
from agents.search.levels import LEVELS, Level, LevelAgent
from agents.search.minimax import Minimax
from agents.search.uct import Uct
from games.core import TurnGame, get_game
from games.core.file_game import FileGame
from games.core.registry import game_info

_POSITIONS_BY_VIEW = 1500

_Method = Callable[[TurnGame[Any], int], Agent]
_WITHOUT_CHANCE: dict[str, _Method] = {"uct": Uct, "minimax": Minimax, "alpha-beta": AlphaBeta}
_WITH_CHANCE: dict[str, _Method] = {"uct": Uct, "expectimax": Expectimax}


def agents_for(name: str) -> dict[str, AgentFactory]:
    if file := game_info(name).file:
        levels = {each: _level(level, file.has_chance) for each, level in LEVELS.items()}
        methods = levels | (_WITH_CHANCE if file.has_chance else _WITHOUT_CHANCE)
        return {each: _for_file(file, method) for each, method in methods.items()}
    if game_info(name).has_chance:  # These have searches of their own.
        return {}
    return {
        "uct": lambda seed, _weights: _uct(name, seed),
        "minimax": lambda seed, _weights: _by_view(Minimax, name, seed),
        "alpha-beta": lambda seed, _weights: _by_view(AlphaBeta, name, seed),
    }


def _level(level: Level, has_chance: bool) -> _Method:
    return lambda rules, seed: LevelAgent(rules, level, seed, has_chance=has_chance)


def _for_file(game: FileGame, method: _Method) -> AgentFactory:
    return lambda seed, _weights: OnOwnStates(game, method(game.rules, seed))


def _uct(name: str, seed: int) -> Agent:
    rules: Any = get_game(name)
    if game_info(name).kind != "grid":
        return Uct(rules, seed)
    from agents.search.grid_uct import GridUct  # It compiles when it is imported.

    return GridUct(rules, seed)


def _by_view(method: type[DepthSearch], name: str, seed: int) -> Agent:
    rules, judge = get_game(name), EVALUATIONS.get(name)
    evaluate = (lambda state: judge(rules.view(state))) if judge else None
    return method(rules, seed, evaluate=evaluate, usual_positions=_POSITIONS_BY_VIEW)
