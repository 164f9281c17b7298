"""A person in the bot's place."""

import sys

import typer

HELP = "Move with the arrow keys or N, E, S, W. Q ends the game."

# Terminals send an escape sequence for an arrow key, and the Windows console a prefix and a letter.
_ARROWS = {
    prefix + letter: direction
    for prefixes, letters in ((("\x1b[", "\x1bO"), "ACBD"), (("\xe0", "\x00"), "HMPK"))
    for prefix in prefixes
    for letter, direction in zip(letters, "nesw", strict=True)
}
_LONGEST_KEY = max(map(len, _ARROWS))


class Keyboard:
    """Takes single key presses from a terminal, and one character a round from a pipe."""

    def __init__(self) -> None:
        self._typed = ""

    def ask(self, _line: str) -> str | None:
        while not self._typed:
            if not (typed := _read()):
                return None
            self._typed = "".join(typed.split()).lstrip("\ufeff")
        starts = (self._typed[:length] for length in range(2, _LONGEST_KEY + 1))
        key = next((start for start in starts if start in _ARROWS), self._typed[0])
        self._typed = self._typed[len(key) :]
        return None if key in "qQ" else _ARROWS.get(key, key)


def _read() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.buffer.readline(4096).decode(errors="replace")
    try:
        return typer.getchar()
    except EOFError:
        return ""
