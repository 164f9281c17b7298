"""A moment of a game, as an immutable value."""

import operator
import struct
from typing import NamedTuple

import numpy as np

from games.pacman.layout import Layout
from games.pacman.records import DIED, WORLD, World, array_of
from games.pacman.settings import Settings
from games.pictures import shown_as_picture


def word_of(record: np.dtype[np.void], field: str) -> int:
    """Where a field starts, if the record is read as 64-bit words."""
    assert record.fields
    return record.fields[field][1] // 8


_FIELDS = ("over", "tick", "level", "score", "lives", "events")
_FIRST_WORDS = struct.Struct(f"{max(word_of(WORLD, name) for name in _FIELDS) + 1}q")
_fields_of = operator.itemgetter(*(word_of(WORLD, name) for name in _FIELDS))


@shown_as_picture("pacman")
class State(NamedTuple):
    """`data` is a WORLD record. The fields that a server reads at every tick are copied out."""

    settings: Settings
    data: bytes
    is_over: bool
    tick: int
    level: int  # counts from 0
    score: int
    lives: int
    events: int  # what happened in the last tick, as the bits in `records`
    ending: "State | None" = None
    """After a death or a finished maze: how things stood before everyone was put back."""

    @classmethod
    def of(cls, settings: Settings, world: World) -> "State":
        data = array_of(world).tobytes()
        over, *numbers = _fields_of(_FIRST_WORDS.unpack_from(data))
        return cls(settings, data, bool(over), *numbers)

    def record(self) -> World:
        """A copy for kernels to work on."""
        return np.frombuffer(bytearray(self.data), WORLD)[0]

    @property
    def has_died(self) -> bool:
        return bool(self.events & DIED)

    @property
    def layout(self) -> Layout:
        return self.settings.layouts[self.settings.maze_number(self.level)]
