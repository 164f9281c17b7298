"""Loads the game in a Python file or an installed package, and holds it to the contract."""

import contextlib
import importlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from games.core.completed import REQUIRED
from games.core.contract import check_contract
from games.core.file_game import FileGame, GameFault
from games.core.fingerprint import fingerprint
from games.core.time_limit import time_limit
from games.core.user_code import describe_error, read_source, run_source

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

MAX_LOADING_SECONDS = 20
MAX_RULES_VERSION = 32_767


def load_shipped(path: Path) -> FileGame:
    """Without the check, which the tests make."""
    source = read_source(path)
    return FileGame(run_source(source, path).GAME, path, source, is_shipped=True)


def load_file(path: Path) -> FileGame:
    """Raises CodeError."""
    source, path = read_source(path), path.resolve()
    with _running(path), _importing_from(path.parent):
        own = _game_in(run_source(source, path), "GAME", path)
        game = FileGame(own, path, source)
    return _checked(game)


def load_entry_point(entry: "EntryPoint") -> FileGame:
    """Of the form `module` or `module:GAME`. Raises CodeError."""
    with _running(Path(entry.value)):
        module = importlib.import_module(entry.module)
        path = Path(module.__file__ or entry.module)
        own = _game_in(module, attribute := entry.attr or "GAME", path)
        game = FileGame(own, path, read_source(path), usual_name=entry.name)
    game.attribute = attribute
    return _checked(game)


@contextlib.contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Only while the file runs: a server should not go on to import from a folder of downloads."""
    sys.path.append(place := str(folder))
    try:
        yield
    finally:
        with contextlib.suppress(ValueError):
            sys.path.remove(place)


@contextlib.contextmanager
def _running(path: Path) -> Iterator[None]:
    """Nobody is there to answer `input`, and standard output is for results."""
    keyboard = sys.stdin
    try:
        with (
            Path(os.devnull).open() as sys.stdin,
            contextlib.redirect_stdout(sys.stderr),
            time_limit(MAX_LOADING_SECONDS),
        ):
            yield
    except GameFault:
        raise
    except (Exception, SystemExit) as error:
        raise GameFault(describe_error(error, path)) from None
    finally:
        sys.stdin = keyboard


def _game_in(module: ModuleType, name: str, path: Path) -> Any:
    own = getattr(module, name, None)
    if own is None:
        fault = f"a game's file must define {name}, as in {name} = MyGame()"
    elif isinstance(own, type):
        fault = f"{name} must be an object and not a class; write {name} = {own.__name__}()"
    elif missing := [each for each in REQUIRED if not callable(getattr(own, each, None))]:
        fault = f"{name} must have the method{'s' * (len(missing) > 1)} {', '.join(missing)}"
    elif not _is_within(getattr(own, "seats", 2), 2):
        fault = f"seats must be 1 or 2, not {own.seats!r}"
    elif not _is_within(getattr(own, "rules_version", 1), MAX_RULES_VERSION):
        fault = f"rules_version must be a whole number from 1 to {MAX_RULES_VERSION}"
    elif wrong := [
        each for each in ("name", "title") if not isinstance(getattr(own, each, ""), str)
    ]:
        fault = f"{wrong[0]} must be a text"
    else:
        return own
    raise GameFault(f"{path.name}: {fault}")


def _is_within(value: object, most: int) -> bool:
    return type(value) is int and 1 <= value <= most


def _checked(game: FileGame) -> FileGame:
    # A print in the rules would come thousands of times.
    with (
        Path(os.devnull).open("w", encoding="utf-8") as nowhere,
        contextlib.redirect_stdout(nowhere),
    ):
        game.has_chance |= check_contract(game.rules, game.path)
        game.fingerprint = game.guarded(fingerprint, game)
    return game
