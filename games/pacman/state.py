"""A moment of a game, as an immutable value."""

from dataclasses import dataclass

import numpy as np

from games.pacman.layout import Layout
from games.pacman.records import DIED, PLAY, Play
from games.pacman.settings import Settings


@dataclass(frozen=True, slots=True)
class State:
    settings: Settings
    _data: bytes
    ending: "State | None" = None
    """After a death or a finished maze: how things stood before everyone was put back."""

    def record(self) -> Play:
        """A copy for kernels to work on. Its fields are private."""
        return np.frombuffer(bytearray(self._data), PLAY)[0]

    def _number(self, name: str) -> int:
        return memoryview(self._data).cast("q")[_WORDS[name]]

    @property
    def tick(self) -> int:
        return self._number("tick")

    @property
    def level(self) -> int:
        """Counts from 0."""
        return self._number("level")

    @property
    def score(self) -> int:
        return self._number("score")

    @property
    def lives(self) -> int:
        return self._number("lives")

    @property
    def is_over(self) -> bool:
        return bool(self._number("over"))

    @property
    def events(self) -> int:
        """What happened in the last tick, as the bits in `records`."""
        return self._number("events")

    @property
    def has_died(self) -> bool:
        return bool(self.events & DIED)

    @property
    def layout(self) -> Layout:
        return self.settings.layouts[self.settings.maze_number(self.level)]


_WORDS = {name: field[1] // 8 for name, field in (PLAY.fields or {}).items()}
