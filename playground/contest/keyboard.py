"""Lets a person play in place of a bot."""

import re
import sys
from collections import deque

import typer

HELP = "Move with the arrow keys or N, E, S, W. Q ends the game."

# Terminals send an escape sequence for an arrow key, and the Windows console a prefix and a letter.
_ARROWS = {
    prefix + letter: direction
    for prefixes, letters in ((("\x1b[", "\x1bO"), "ACBD"), (("\xe0", "\x00"), "HMPK"))
    for prefix in prefixes
    for letter, direction in zip(letters, "nesw", strict=True)
}
_KEY = re.compile(r"\x1b\[[0-9;]*[@-~]|\x1bO.|[\xe0\x00].|.", re.DOTALL)


class Keyboard:
    """Takes single key presses from a terminal, and one character a round from a pipe."""

    def __init__(self) -> None:
        self._keys: deque[str] = deque()

    def answer(self, _line: str) -> str | None:
        while not self._keys:
            if not (typed := _read()):
                return None
            keys = _KEY.findall("".join(typed.split()).lstrip("\ufeff"))
            # Delete, function keys and the like cost no round.
            self._keys.extend(key for key in keys if len(key) == 1 or key in _ARROWS)
        key = self._keys.popleft()
        return None if key in "qQ" else _ARROWS.get(key, key)


def _read() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.buffer.readline(4096).decode(errors="replace")
    try:
        return typer.getchar()
    except EOFError:
        return ""
