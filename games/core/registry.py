"""The list of games. A game's module, and so its kernels, load only when it is played."""

import contextlib
import functools
import importlib.util
import logging
import os
import pkgutil
import threading
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from games.core.errors import InputError, quoted
from games.core.file_game import FileGame, GameFault
from games.core.loading import load_entry_point, load_file, load_shipped
from games.core.phrases import Phrase
from games.core.protocols import TickGame, TurnGame
from games.core.user_code import is_python_file

ENTRY_POINTS = "playground.games"
FILES_VARIABLE = "PLAYGROUND_GAMES"
_SHIPPED_FILES = "games.classics"


class GameInfo(NamedTuple):
    """What is known of a game without loading its rules."""

    title: str
    rules: Mapping[int, str]
    """By version. A rule change adds one and keeps the old, so that stored games still replay."""
    kind: Literal["turns", "grid", "ticks"] = "turns"
    """A grid game is a turn game whose rules are a `GridGame`."""
    sizes: tuple[int, ...] = ()
    """The square boards on offer, if there is a choice. The largest is the default."""
    has_chance: bool = False
    file: FileGame | None = None
    """The rules of a one-file game."""


class RulesUnavailable(InputError):
    """A stored game whose file is not loaded, or has other rules by now."""

    code = "rules_unavailable"


GAMES = {
    "backgammon": GameInfo(
        Phrase("Backgammon"), {1: "games.backgammon:BACKGAMMON"}, has_chance=True
    ),
    "2048": GameInfo("2048", {1: "games.twenty48:TWENTY48"}, has_chance=True),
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
    "pacman": GameInfo(
        Phrase("Ms. Pac-Man"), {1: "games.pacman.game:PACMAN"}, "ticks", has_chance=True
    ),
}
"""One-file games join it when one of the functions below is first called."""

_adding = threading.RLock()
_has_looked = False


def game_names() -> list[str]:
    """The games of turns."""
    _add_one_file_games()
    return [name for name, info in GAMES.items() if info.kind != "ticks"]


def file_games() -> list[FileGame]:
    """The one-file games: ours, those of installed packages, and those that were added."""
    _add_one_file_games()
    return [info.file for info in GAMES.values() if info.file]


def grid_game_names() -> list[str]:
    return [name for name, info in GAMES.items() if info.kind == "grid"]


def tick_game_names() -> list[str]:
    return [name for name, info in GAMES.items() if info.kind == "ticks"]


def game_info(name: str) -> GameInfo:
    if name not in GAMES:
        _add_one_file_games()
    if name not in GAMES:
        raise InputError(
            "unknown game %(name)s; choose from %(known)s",
            name=quoted(name),
            known=", ".join(GAMES),
        )
    return GAMES[name]


def current_rules_version(name: str) -> int:
    return max(game_info(name).rules)


def current_fingerprint(name: str) -> str:
    """To be stored with a new game. It is empty for our own games."""
    return file.fingerprint if (file := game_info(name).file) else ""


def check_stored_rules(name: str, fingerprint: str, rules_version: int | None = None) -> None:
    """Raise RulesUnavailable unless a game that was stored with these can be replayed."""
    if name not in GAMES:
        _add_one_file_games()
    if name not in GAMES:
        raise RulesUnavailable(
            Phrase(
                "unknown game %(name)s; if it is a Python file's, name that with --game FILE",
                name=quoted(name),
            )
        )
    has_other_version = fingerprint and rules_version not in (None, current_rules_version(name))
    if fingerprint != current_fingerprint(name) or has_other_version:
        raise RulesUnavailable(
            Phrase(
                "this game of %(name)s was played by other rules; name the file as it was then "
                "with --game FILE",
                name=name,
            )
        )


def add_game_file(path: str | os.PathLike[str]) -> str:
    """Load, check and list a file's game in this process, and return its name.

    This runs the file, so the path must come from whoever started the process.
    """
    _add_one_file_games()
    return _add_file(Path(path))


def name_or_file(argument: str) -> str:
    """The name of the game that a command's argument gives by its name, or as a file."""
    return add_game_file(argument) if is_python_file(argument) else argument


def share_game_files(paths: Sequence[str | os.PathLike[str]]) -> list[str]:
    """As `add_game_file`, and for the processes that this one starts too."""
    names = [add_game_file(path) for path in paths]
    shared = [*_shared_files(), *(str(Path(path).resolve()) for path in paths)]
    os.environ[FILES_VARIABLE] = os.pathsep.join(dict.fromkeys(shared))
    return names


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


def _load(name: str, rules_version: int | None) -> Any:
    info = game_info(name)
    newest = max(info.rules)
    path = info.rules.get(newest if rules_version is None else rules_version)
    if path is None:
        raise InputError(
            "this Playground knows the rules of %(name)s up to version %(newest)s, not %(wanted)s",
            name=name,
            newest=newest,
            wanted=rules_version,
        )
    return info.file or _resolve(path)


_resolve = functools.cache(pkgutil.resolve_name)


def _add_one_file_games() -> None:
    global _has_looked
    with _adding:
        if _has_looked:
            return
        _has_looked = True  # A game's file may itself ask for a game.
        spec = importlib.util.find_spec(_SHIPPED_FILES)
        assert spec and spec.origin
        for path in sorted(Path(spec.origin).resolve().parent.glob("[a-z]*.py")):
            _add(load_shipped(path))
        from importlib.metadata import entry_points  # Loading it would slow every command.

        for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda each: each.name):
            with _left_out_if_faulty(f"The installed game {entry.name}"):
                _add(load_entry_point(entry))
        for each in _shared_files():
            with _left_out_if_faulty(f"A game in {FILES_VARIABLE}"):
                _add_file(Path(each))


@contextlib.contextmanager
def _left_out_if_faulty(what: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        logging.getLogger(__name__).warning("%s is left out. %s", what, error)


def _shared_files() -> list[str]:
    return [each for each in os.environ.get(FILES_VARIABLE, "").split(os.pathsep) if each]


def _add_file(path: Path) -> str:
    ours = (each for each in file_games() if each.is_shipped and each.path == path.resolve())
    return shipped.name if (shipped := next(ours, None)) else _add(load_file(path))


def _add(game: FileGame) -> str:
    if (taken := GAMES.get(game.name)) and not (taken.file and taken.file.path == game.path):
        raise GameFault(
            f"{game.path.name}: there is a game named {game.name} already; "
            f'give yours another, as in name = "my-{game.name}"'
        )
    GAMES[game.name] = GameInfo(
        game.title, {game.rules_version: str(game.path)}, has_chance=game.has_chance, file=game
    )
    return game.name
