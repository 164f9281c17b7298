"""Reads a file's view, however its author has written the cells."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from games.core import Json
from games.core.file_game import GameFault

EMPTY = "."
MAX_SIDE = 30
MAX_CELL_TEXT = 12
MAX_NESTING = 8

_BLANKS = frozenset([EMPTY, "", "_", "-", "·"])
_CELLS_KEYS = ("cells", "board", "grid")
_SIZE_KEYS = ("rows", "columns", "cols")


class GridView(NamedTuple):
    rows: int
    columns: int
    cells: list[str]
    """Row by row from the top, with EMPTY for a blank."""
    line: list[int]
    rest: Json


def plain(value: Any, depth: int = 0) -> Any:
    """As JSON holds it. Whatever it cannot hold becomes text."""
    if depth > MAX_NESTING:
        raise GameFault(f"view() nests more than {MAX_NESTING} levels deep")
    if hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or type(value) in (bool, int, float):
        return value
    if isinstance(value, Mapping):
        return {str(key): plain(each, depth + 1) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each, depth + 1) for each in value]
    if isinstance(value, set | frozenset):
        return sorted((plain(each, depth + 1) for each in value), key=repr)
    return str(value)


def read_grid(view: Json) -> GridView | None:
    """Of a `plain` view; None if it shows no grid. Raises GameFault if its sizes disagree."""
    key = next((each for each in _CELLS_KEYS if isinstance(view.get(each), str | list)), None)
    if key is None:
        return None
    rows, columns = view.get("rows"), view.get("columns", view.get("cols"))
    lines = view[key].splitlines() if isinstance(view[key], str) else view[key]
    if type(rows) is int and type(columns) is int:
        cells = _flat(lines, rows * columns)
        if len(cells) != rows * columns:
            raise GameFault(
                f"view() says {rows} rows and {columns} columns, but gives {len(cells)} cells; "
                "give a list with one item for each cell, or a list of rows"
            )
    elif _is_rectangle(lines, has_texts=key == "cells"):
        rows, columns = len(lines), len(lines[0])
        cells = [cell for line in lines for cell in line]
    else:
        return None
    if not (0 < rows <= MAX_SIDE and 0 < columns <= MAX_SIDE):
        return None
    rest = {name: each for name, each in view.items() if name not in (key, "line", *_SIZE_KEYS)}
    line = _indices(view.get("line"), rows, columns)
    return GridView(rows, columns, list(map(_text, cells)), line, rest)


def _flat(lines: list[Any], count: int) -> list[Any]:
    """Items may be cells, rows of cells, or texts with a character or a word for each cell."""
    if all(isinstance(each, list) for each in lines):
        return [cell for line in lines for cell in line]
    if len(lines) == count or not all(isinstance(each, str) for each in lines):
        return lines
    characters = list("".join(lines))
    words = " ".join(lines).split()
    return words if len(words) == count != len(characters) else characters


def _is_rectangle(lines: list[Any], *, has_texts: bool) -> bool:
    """Under another key than `cells`, texts of one length may well be a flat list of pieces."""
    kinds = (list, str) if has_texts else list
    if len(lines) < 2 or not all(isinstance(each, kinds) for each in lines):
        return False
    return len(lines[0]) > 1 and all(len(each) == len(lines[0]) for each in lines)


def _text(cell: Any) -> str:
    if cell is None or cell is False:
        return EMPTY
    if isinstance(cell, list):
        cell = " ".join(map(str, cell))
    text = "●" if cell is True else str(cell).strip()[:MAX_CELL_TEXT]
    return EMPTY if text in _BLANKS else text


def _indices(line: Any, rows: int, columns: int) -> list[int]:
    found = []
    for each in line if isinstance(line, list) else ():
        match each:
            case int(at) if 0 <= at < rows * columns:
                found.append(at)
            case [int(row), int(column)] if 0 <= row < rows and 0 <= column < columns:
                found.append(row * columns + column)
    return found
