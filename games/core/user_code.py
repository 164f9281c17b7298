"""Runs a Python file that the person at the terminal has named, and words its errors."""

import hashlib
import importlib.util
import os
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

from games.core.errors import InputError

MAX_SOURCE_BYTES = 1 << 20
_MAX_MESSAGE = 200
_MOST_MOVES = 60


class CodeError(InputError):
    """A fault in someone's Python file. Like Python's own errors, it is not translated."""

    code = "code"


def is_python_file(argument: str) -> bool:
    """Whether an argument that may be a name or a file is a file."""
    return argument.lower().endswith(".py")


def read_source(path: Path) -> str:
    """Decoded as Python does it. Raises CodeError."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_SOURCE_BYTES + 1)
    except OSError as error:
        raise CodeError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > MAX_SOURCE_BYTES:
        raise CodeError(f"{path} is larger than {MAX_SOURCE_BYTES >> 20} MiB")
    try:
        return importlib.util.decode_source(data)
    except (SyntaxError, ValueError, LookupError):
        raise CodeError(f"{path} is no text that Python reads; save it as UTF-8") from None


def run_source(source: str, path: Path) -> ModuleType:
    """As a module of its own, whatever the file is called. Raises whatever the code raises."""
    module = ModuleType(f"_file_{hashlib.sha256(os.fsencode(path)).hexdigest()[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # Dataclasses and pickle look for it there.
    exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    return module


def describe_error(error: BaseException, path: Path) -> str:
    """One line, as in "my.py, line 7: KeyError: 'a'", with the last line of `path` that ran."""
    name, message = path.name, str(error)
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == str(path)]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        name, message, lines = Path(error.filename).name, error.msg, [error.lineno]
    message = " ".join(message.split())
    if len(message) > _MAX_MESSAGE:
        message = message[:_MAX_MESSAGE] + "…"
    place = f"{name}, line {lines[-1]}" if lines else name
    return f"{place}: {type(error).__name__}" + (f": {message}" if message else "")


def describe_moves(actions: Sequence[str]) -> str:
    """Where in a game something happened."""
    if not actions:
        return "at the start"
    separator = "; " if any("," in each or " " in each for each in actions) else ", "
    if len(actions) > _MOST_MOVES:
        return f"after {len(actions):,} moves that begin {separator.join(actions[:12])}"
    return f"after the move{'s' * (len(actions) > 1)} {separator.join(actions)}"
