"""Finds a game, and the encoding that suits it."""

import os
import pkgutil
from typing import Any

from agents.envs.encodings.base import Encoding
from games.core import Json, TurnGame, get_game, get_tick_game, tick_game_names
from games.core.completed import CompletedRules
from games.core.file_game import FileGame
from games.core.registry import grid_game_names, name_or_file
from games.core.user_code import CodeError

# By name, since each loads kernels.
_BACKGAMMON = "agents.envs.encodings.backgammon:BackgammonEncoding"
_BOARDS = "agents.envs.encodings.boards:BoardEncoding"
_VIEWS = "agents.envs.encodings.views:ViewEncoding"


def encoding_of(game: str | os.PathLike[str] | TurnGame[Any], settings: Json) -> Encoding:
    rules = _rules_of(game)
    if rules.seats != 2:
        raise CodeError(
            f"aec_env needs a game for two, and {rules.name} is for {rules.seats}; "
            "gymnasium.make has playground/2048-v0 and playground/MsPacman-v0"
        )
    own = {"backgammon": _BACKGAMMON} | dict.fromkeys(["checkers", *grid_game_names()], _BOARDS)
    is_ours = rules.name in own and rules is get_game(rules.name)
    encoding: Encoding = pkgutil.resolve_name(own[rules.name] if is_ours else _VIEWS)(
        rules, settings
    )
    return encoding


def _rules_of(game: Any) -> Any:
    if isinstance(game, str | os.PathLike):
        name = name_or_file(os.fspath(game))
        return get_tick_game(name) if name in tick_game_names() else get_game(name)
    if isinstance(game, FileGame) or type(game).__module__.startswith("games."):
        return game
    return CompletedRules(game, getattr(game, "name", type(game).__name__.lower()))
