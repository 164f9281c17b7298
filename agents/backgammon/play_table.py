"""The plays of one roll, while they are being ranked.

At one ply, a dozen calls of NumPy would take longer than the network does. So all arrays are made
once, and Python reads and writes their bytes.
"""

import struct

import numpy as np

from agents.backgammon import network
from agents.backgammon.kernels.cube import CUBE_LEVELS
from agents.backgammon.kernels.ranking import COLUMNS, CUBELESS, EQUITY, OUTCOME, PLIES, write_best
from games.backgammon import Play, Position
from games.backgammon.kernels import BAR, MAX_PLAYS
from games.backgammon.position import Step, read_plays, read_steps

PlayValues = tuple[float, float, list[float], int]
"""A play's equity, cubeless equity, outcomes and depth."""

_VALUES = struct.Struct(f"{COLUMNS}d")


class PlayTable:
    """`order` names the rows of `choices` and `values`, best first."""

    def __init__(self) -> None:
        self._position = bytearray(2 * (BAR + 1))
        self.board = np.frombuffer(self._position, np.int8).reshape(2, BAR + 1)
        self.choices, self.by_cube = network.new_choices(), np.empty((MAX_PLAYS, CUBE_LEVELS, 2))
        self.order, self.values = np.empty(MAX_PLAYS, np.int64), np.empty((MAX_PLAYS, COLUMNS))
        steps = np.empty((MAX_PLAYS, 4, 3), np.int8)
        self._best = np.empty_like(self.values), steps, np.empty_like(self.choices.results)
        self._values, self._steps, self._results = (array.data for array in self._best)

    def __reduce__(self) -> tuple[type["PlayTable"], tuple[()]]:
        """A copy is a new table, since copied arrays would not share their bytes."""
        return PlayTable, ()

    def set_position(self, position: Position) -> None:
        self._position[:] = position.mover + position.opponent

    def best_steps(self, count: int) -> list[tuple[tuple[Step, ...], PlayValues]]:
        values = self._best_values(count)
        return list(zip(read_steps(self._steps[:count]), values, strict=True))

    def best_plays(self, count: int) -> list[tuple[Play, PlayValues]]:
        values = self._best_values(count)
        plays = read_plays(self._steps[:count], self._results[:count])
        return list(zip(plays, values, strict=True))

    def _best_values(self, count: int) -> list[PlayValues]:
        write_best(self.board, self.choices.plays, self.order, self.values, count, *self._best)
        return [
            (row[EQUITY], row[CUBELESS], [*row[OUTCOME:PLIES]], int(row[PLIES]))
            for row in _VALUES.iter_unpack(self._values[:count])
        ]
