"""Loads the game in a Python file."""

from pathlib import Path

from games.core.completed import REQUIRED
from games.core.file_game import FileGame, GameFault
from games.core.user_code import describe_error, read_source, run_source


def load_shipped(path: Path) -> FileGame:
    """Without the check, which the tests make."""
    source = read_source(path)
    return FileGame(run_source(source, path).GAME, path, source, is_shipped=True)


def load_game(path: Path, attribute: str = "GAME") -> FileGame:
    """Run the file. Raises InputError."""
    source = read_source(path)
    try:
        module = run_source(source, path)
    except (Exception, SystemExit) as error:
        raise GameFault(describe_error(error, path)) from None
    own = getattr(module, attribute, None)
    if missing := [each for each in REQUIRED if not hasattr(own, each)]:
        raise GameFault(f"{path.name} must define {attribute}, with {', '.join(missing)}")
    return FileGame(own, path, source)
