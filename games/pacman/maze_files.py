"""Reads either kind of maze file, and finds our own mazes."""

import functools
import re
from pathlib import Path

from games.core.phrases import Numeral, Phrase
from games.pacman.drawing import read_drawing
from games.pacman.layout import Layout, MazeError
from games.pacman.node_list import HEADER, read_node_list

MAX_MAZE_CHARACTERS = 100_000
MAZE_NAMES = ("harbour", "orchard", "foundry", "citadel")

_MAX_HEADER = 200


@functools.lru_cache(maxsize=16)
def read_maze(text: str) -> Layout:
    """Read a drawing or a competition's file. Raises MazeError."""
    if len(text) > MAX_MAZE_CHARACTERS:
        raise MazeError(Phrase("a maze has at most %s characters", Numeral(MAX_MAZE_CHARACTERS)))
    lines = lines_of(text)
    first = " ".join(next((line for line in lines if line.strip()), "").split())
    is_node_list = len(first) <= _MAX_HEADER and HEADER.fullmatch(first)
    return read_node_list(lines) if is_node_list else read_drawing(lines)


def lines_of(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text.lstrip("\ufeff"))


@functools.cache
def own_mazes() -> tuple[str, ...]:
    """These drawings are part of the rules: stored games replay on them."""
    folder = Path(__file__).parent / "mazes"
    return tuple((folder / f"{name}.txt").read_text("ascii") for name in MAZE_NAMES)
