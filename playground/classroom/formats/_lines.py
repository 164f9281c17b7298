"""Reads a list that a host has typed with one item a line."""

from collections.abc import Callable
from typing import TypeVar

from games.core import InputError

Item = TypeVar("Item")


def read_lines(text: str, read: Callable[[str], Item]) -> list[Item]:
    """Blank lines are skipped. Raises InputError with the number of the first faulty line."""
    items = []
    for number, line in enumerate(map(str.strip, text.splitlines()), start=1):
        try:
            items += [read(line)] if line else []
        except InputError as error:
            raise InputError("Line %(line)d: %(why)s", line=number, why=error) from None
    return items
