"""Files as a teacher or a student writes them, and a list of games that forgets them again."""

import contextlib
import os
from pathlib import Path
from unittest import mock

from games.core import add_game_file, game_names, get_game
from games.core.registry import GAMES

FOLDER = Path(__file__).with_name("game_files")
MATCHES, PIG, COINS = (FOLDER / f"{name}.py" for name in ("matches", "pig", "coins"))


@contextlib.contextmanager
def scratch_registry():
    game_names()
    with mock.patch.dict(GAMES), mock.patch.dict(os.environ):
        yield


def loaded(path):
    return get_game(add_game_file(path))


def edited(original, folder, *changes):
    """A copy in which each (old, new) is replaced."""
    text = original.read_text("utf-8")
    for old, new in changes:
        assert old in text, old
        text = text.replace(old, new)
    path = folder / original.name
    path.write_text(text, "utf-8")
    return path
