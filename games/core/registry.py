"""Finds games by name. A game's module, and so its kernels, load on first use."""

import pkgutil
from typing import Any

from games.core.errors import InputError, quoted
from games.core.protocols import TurnGame

# A rule change adds a version here and keeps the old one, so that stored games still replay.
_GAMES: dict[str, dict[int, str]] = {
    "backgammon": {1: "games.backgammon:BACKGAMMON"},
    "2048": {1: "games.twenty48:TWENTY48"},
}


def game_names() -> list[str]:
    return list(_GAMES)


def current_rules_version(name: str) -> int:
    if name not in _GAMES:
        raise InputError(f"unknown game {quoted(name)}; choose from {', '.join(_GAMES)}")
    return max(_GAMES[name])


def get_game(name: str, rules_version: int | None = None) -> TurnGame[Any]:
    """A game's rules, in the newest version unless one is named."""
    newest = current_rules_version(name)
    path = _GAMES[name].get(newest if rules_version is None else rules_version)
    if path is None:
        raise InputError(
            f"this Playground knows the rules of {name} up to version {newest}, not {rules_version}"
        )
    game: TurnGame[Any] = pkgutil.resolve_name(path)
    return game
