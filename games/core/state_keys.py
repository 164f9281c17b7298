"""Compares states by their contents, whether or not their class defines equality or a hash."""

import dataclasses
from collections.abc import Hashable, Mapping
from enum import Enum
from typing import Any

_PLAIN = (str, bytes, int, float, bool, type(None))


def contents(value: Any) -> Hashable:
    """An immutable copy, made of tuples. Its `repr` is the same in every process."""
    if type(value) in _PLAIN:
        return value  # type: ignore[no-any-return]
    if isinstance(value, tuple | list):
        return tuple(map(contents, value))
    if isinstance(value, Mapping):
        return tuple(sorted(map(contents, value.items()), key=repr))
    if isinstance(value, set | frozenset):
        return tuple(sorted(map(contents, value), key=repr))
    if isinstance(value, Enum):
        return value.name
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return contents(value.tolist())
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return tuple(
            contents(getattr(value, each.name))
            for each in dataclasses.fields(value)
            if each.compare
        )
    if callable(value):
        return str(getattr(value, "__qualname__", type(value).__name__))
    # What pickle would save, without the function that rebuilds it.
    _, *parts = value.__reduce_ex__(2)
    return contents([list(part) if hasattr(part, "__next__") else part for part in parts])


def table_key(state: Any) -> Hashable:
    """The state itself if it can be a dictionary's key, which is much faster."""
    try:
        hash(state)
    except TypeError:
        return contents(state)
    return state  # type: ignore[no-any-return]
