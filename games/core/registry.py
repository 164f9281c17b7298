"""The list of games. A game's module, and so its kernels, load only when it is played."""

import functools
import pkgutil
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from games.core.errors import InputError, quoted
from games.core.phrases import Phrase
from games.core.protocols import TickGame, TurnGame


class GameInfo(NamedTuple):
    """What is known of a game without loading its rules."""

    title: str
    rules: Mapping[int, str]
    """By version. A rule change adds one and keeps the old, so that stored games still replay."""
    kind: Literal["turns", "grid", "ticks"] = "turns"
    """A grid game is a turn game whose rules are a `GridGame`."""
    sizes: tuple[int, ...] = ()
    """The square boards on offer, if there is a choice. The largest is the default."""


GAMES = {
    "backgammon": GameInfo(Phrase("Backgammon"), {1: "games.backgammon:BACKGAMMON"}),
    "2048": GameInfo("2048", {1: "games.twenty48:TWENTY48"}),
    "checkers": GameInfo(Phrase("Checkers"), {1: "games.boards.checkers:CHECKERS"}),
    "othello": GameInfo(Phrase("Othello"), {1: "games.boards.othello:OTHELLO"}, "grid", (6, 8)),
    "hex": GameInfo(Phrase("Hex"), {1: "games.boards.hex:HEX"}, "grid", (5, 7, 9, 11)),
    "go": GameInfo(Phrase("Go"), {1: "games.boards.go:GO"}, "grid", (5, 7, 9)),
    "animal-shogi": GameInfo(
        Phrase("Animal shogi"), {1: "games.boards.animal_shogi:ANIMAL_SHOGI"}, "grid"
    ),
    "gardner-chess": GameInfo(
        Phrase("Gardner chess"), {1: "games.boards.gardner_chess:GARDNER_CHESS"}, "grid"
    ),
    "pacman": GameInfo(Phrase("Ms. Pac-Man"), {1: "games.pacman.game:PACMAN"}, "ticks"),
}


def game_names() -> list[str]:
    """The games of turns."""
    return [name for name, info in GAMES.items() if info.kind != "ticks"]


def grid_game_names() -> list[str]:
    return [name for name, info in GAMES.items() if info.kind == "grid"]


def tick_game_names() -> list[str]:
    return [name for name, info in GAMES.items() if info.kind == "ticks"]


def current_rules_version(name: str) -> int:
    if name not in GAMES:
        raise InputError(
            "unknown game %(name)s; choose from %(known)s",
            name=quoted(name),
            known=", ".join(GAMES),
        )
    return max(GAMES[name].rules)


def get_game(name: str, rules_version: int | None = None) -> TurnGame[Any]:
    """A turn game's rules, in the newest version unless one is named."""
    if name in GAMES and GAMES[name].kind == "ticks":
        raise InputError(
            "%(name)s is played in real time; choose from %(known)s",
            name=name,
            known=", ".join(game_names()),
        )
    game: TurnGame[Any] = _load(name, rules_version)
    return game


def get_tick_game(name: str, rules_version: int | None = None) -> TickGame[Any]:
    if name in GAMES and GAMES[name].kind != "ticks":
        raise InputError(
            "%(name)s is played in turns; choose from %(known)s",
            name=name,
            known=", ".join(tick_game_names()),
        )
    game: TickGame[Any] = _load(name, rules_version)
    return game


@functools.cache
def _load(name: str, rules_version: int | None) -> Any:
    newest = current_rules_version(name)
    path = GAMES[name].rules.get(newest if rules_version is None else rules_version)
    if path is None:
        raise InputError(
            "this Playground knows the rules of %(name)s up to version %(newest)s, not %(wanted)s",
            name=name,
            newest=newest,
            wanted=rules_version,
        )
    return pkgutil.resolve_name(path)
