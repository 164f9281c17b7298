"""Notes which entries of a table a student's code changes."""

from __future__ import annotations

import numbers
from collections.abc import Callable
from typing import Any

_LARGEST = 1e300


class Watcher:
    """`read` gives all entries, each under a tuple that names it. They may only be changed.

    If the table `grows`, new entries are welcome too, and count as having been 0.
    """

    def __init__(self, student: Any, read: Callable[[], Any], *, grows: bool = False) -> None:
        self._student, self._read, self._grows = student, read, grows
        self._entries = read()

    def changes(self) -> list[Any]:
        """Since the last call, as pairs of name and value."""
        try:
            entries = self._read()
        except (AttributeError, TypeError):  # Such as a number in the place of a row.
            raise self._student.stop("entries") from None
        if not self._grows and (strange := entries.keys() ^ self._entries.keys()):
            raise self._student.stop("entries", *next(iter(strange)))
        found = [
            [list(name), stored_number(self._student, value)]
            for name, value in entries.items()
            if value != self._entries.get(name, 0)
        ]
        self._entries = entries
        return found


def stored_number(student: Any, value: Any) -> float:
    """Stops the student's code unless what it has put into a table is a finite number."""
    if not (isinstance(value, numbers.Real) and abs(float(value)) <= _LARGEST):
        raise student.stop("entry", value)
    return float(value)
