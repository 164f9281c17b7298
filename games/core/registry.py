"""Finds games by name. A game's module, and so its kernels, load on first use."""

import pkgutil
from typing import Any

from games.core.errors import InputError, quoted
from games.core.protocols import TickGame, TurnGame

# A rule change adds a version here and keeps the old one, so that stored games still replay.
_TURN_GAMES: dict[str, dict[int, str]] = {
    "backgammon": {1: "games.backgammon:BACKGAMMON"},
    "2048": {1: "games.twenty48:TWENTY48"},
    "checkers": {1: "games.boards.checkers:CHECKERS"},
    "othello": {1: "games.boards.othello:OTHELLO"},
    "hex": {1: "games.boards.hex:HEX"},
    "go": {1: "games.boards.go:GO"},
    "animal-shogi": {1: "games.boards.animal_shogi:ANIMAL_SHOGI"},
    "gardner-chess": {1: "games.boards.gardner_chess:GARDNER_CHESS"},
}
_TICK_GAMES: dict[str, dict[int, str]] = {
    "pacman": {1: "games.pacman.game:PACMAN"},
}
_GAMES = _TURN_GAMES | _TICK_GAMES


def game_names() -> list[str]:
    """The games of turns."""
    return list(_TURN_GAMES)


def tick_game_names() -> list[str]:
    return list(_TICK_GAMES)


def current_rules_version(name: str) -> int:
    if name not in _GAMES:
        raise InputError(
            "unknown game %(name)s; choose from %(games)s",
            name=quoted(name),
            games=", ".join(_GAMES),
        )
    return max(_GAMES[name])


def get_game(name: str, rules_version: int | None = None) -> TurnGame[Any]:
    """A turn game's rules, in the newest version unless one is named."""
    if name in _TICK_GAMES:
        raise InputError(
            "%(name)s is played in real time; choose from %(turn_games)s",
            name=name,
            turn_games=", ".join(_TURN_GAMES),
        )
    game: TurnGame[Any] = _load(name, rules_version)
    return game


def get_tick_game(name: str, rules_version: int | None = None) -> TickGame[Any]:
    if name in _TURN_GAMES:
        raise InputError(
            "%(name)s is played in turns; choose from %(tick_games)s",
            name=name,
            tick_games=", ".join(_TICK_GAMES),
        )
    game: TickGame[Any] = _load(name, rules_version)
    return game


def _load(name: str, rules_version: int | None) -> Any:
    newest = current_rules_version(name)
    path = _GAMES[name].get(newest if rules_version is None else rules_version)
    if path is None:
        raise InputError(
            "this Playground knows the rules of %(name)s up to version %(newest)s, not "
            "%(rules_version)s",
            name=name,
            newest=newest,
            rules_version=rules_version,
        )
    return pkgutil.resolve_name(path)
