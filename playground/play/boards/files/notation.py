"""Finds out how a game's actions name cells, by trying the usual ways on moves that were made."""

import re
import string
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

_LETTER_AND_NUMBER = r"([a-z])(\d+)"
_TWO_NUMBERS = r"(\d+)\D+(\d+)"
_TWO_DIGITS = r"(\d)(\d)"
_NUMBER = r"(\d+)"
_LETTER = r"\b([a-z])\b"
_LEAST_AGREEMENT = 0.95


class Move(NamedTuple):
    seat: int
    action: str
    before: list[str]
    after: list[str]

    @property
    def changed(self) -> list[int]:
        return [at for at, cell in enumerate(self.after) if cell != self.before[at]]


class Notation(Struct, frozen=True):
    """static/play/boards/file/grid.js reads actions by it in the same way."""

    pattern: str
    names: list[str]
    """By cell, or by column: the pattern's groups, joined by commas."""
    across: list[str]
    down: list[str]
    by_column: bool = False

    def path(self, action: str) -> list[int]:
        """The one or two places that an action names; empty for an action that needs a button."""
        found = re.finditer(self.pattern, action.lower(), re.ASCII)
        names = [",".join(each.groups()) for each in found]
        is_known = len(names) <= (1 if self.by_column else 2) and all(
            each in self.names for each in names
        )
        return list(map(self.names.index, names)) if is_known else []


def find_notation(rows: int, columns: int, moves: Sequence[Move]) -> Notation | None:
    """The one by which most moves name a cell that they change, and hardly any another."""
    changing = [(move.action, changed) for move in moves if (changed := move.changed)]
    best, most = None, len(changing) // 2
    for notation in _usual_notations(rows, columns):
        paths = {action: notation.path(action) for action in dict(changing)}
        width = columns if notation.by_column else rows * columns
        agrees = [
            any(at % width == paths[action][-1] for at in changed)
            for action, changed in changing
            if paths[action]
        ]
        if sum(agrees) > most and sum(agrees) >= _LEAST_AGREEMENT * len(agrees):
            best, most = notation, sum(agrees)
    return best


def _usual_notations(rows: int, columns: int) -> Iterator[Notation]:
    letters = list(string.ascii_lowercase)
    column_labels = [_numbers(columns, 0), _numbers(columns, 1), letters[:columns]]
    row_labels = [_numbers(rows, 0), _numbers(rows, 1), letters[:rows]]
    for across in (each for each in column_labels if len(each) == columns):
        for labels in (each for each in row_labels if len(each) == rows):
            for down in (labels, labels[::-1]):
                yield from _by_coordinates(across, down)
    for first in (0, 1):
        yield Notation(_NUMBER, _numbers(rows * columns, first), [], [])
    for across in (each for each in column_labels if len(each) == columns):
        pattern = _LETTER if across[0].isalpha() else _NUMBER
        yield Notation(pattern, across, across, [], by_column=True)


def _by_coordinates(across: list[str], down: list[str]) -> Iterator[Notation]:
    row_first = [f"{row},{column}" for row in down for column in across]
    column_first = [f"{column},{row}" for row in down for column in across]
    for names in (row_first, column_first):
        first, second = names[0].split(",")
        if second.isdigit():
            for pattern in [_LETTER_AND_NUMBER] if first.isalpha() else [_TWO_NUMBERS, _TWO_DIGITS]:
                yield Notation(pattern, names, across, down)


def _numbers(count: int, first: int) -> list[str]:
    return [str(first + each) for each in range(count)]
