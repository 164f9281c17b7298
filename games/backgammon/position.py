"""Positions and plays as immutable values, over the kernels."""

import functools
import operator
import struct
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.backgammon import kernels
from games.backgammon.kernels import BAR, CHECKERS, HOME_POINTS, OFF, Board, Plays

Side = tuple[int, ...]
"""26 counts in the owner's numbering: borne off, points 1 to 24, the bar."""

Dice = tuple[int, int]

START: Side = tuple({24: 2, 13: 5, 8: 3, 6: 5}.get(place, 0) for place in range(BAR + 1))

_SIDE, _STEP, _STEPS = struct.Struct(f"{BAR + 1}b"), struct.Struct("bb?"), struct.Struct("12s")


class Position(NamedTuple):
    mover: Side = START
    opponent: Side = START

    @classmethod
    def from_board(cls, board: Board) -> "Position":
        mover, opponent = board.tolist()
        return cls(tuple(mover), tuple(opponent))

    def board(self) -> Board:
        """A fresh array for the kernels."""
        return np.ndarray((2, BAR + 1), np.int8, bytearray(self.mover + self.opponent))

    def flipped(self) -> "Position":
        return Position(self.opponent, self.mover)

    def win_size(self) -> int:
        """What the mover has won: 0 nothing yet, 1 a game, 2 a gammon, 3 a backgammon."""
        if self.mover[OFF] < CHECKERS:
            return 0
        if self.opponent[OFF]:
            return 1
        return 3 if any(self.opponent[BAR - HOME_POINTS :]) else 2


class Step(NamedTuple):
    """One checker moved by one die."""

    origin: int
    target: int
    hit: bool


class Play(NamedTuple):
    """A whole turn. In `result` the mover is still the mover."""

    steps: tuple[Step, ...]
    result: Position


def pips(side: Side) -> int:
    return sum(map(operator.mul, range(len(side)), side))


def legal_plays(position: Position, dice: Dice) -> list[Play]:
    """One play for each distinct result; empty if the roll cannot be played."""
    board = position.board()
    return as_plays(board, kernels.plays_of_roll(board, *dice))


def plays_leaving(position: Position, dice: Dice, mover: Sequence[int]) -> list[Play]:
    """The legal plays after which the mover's checkers stand so. They differ in their hits."""
    board = position.board()
    steps, results = kernels.make_plays(board, kernels.plays_of_roll(board, *dice))
    wanted = (results[:, 0] == mover).all(axis=1)
    return read_plays(steps[wanted].data, results[wanted].data)


def as_plays(board: Board, plays: Plays) -> list[Play]:
    """Turn rows of the kernels' plays into values."""
    steps, results = kernels.make_plays(board, plays)
    return read_plays(steps.data, results.data)


def read_plays(steps: memoryview, results: memoryview) -> list[Play]:
    """From the bytes of the kernels' arrays, which is several times faster than from lists."""
    sides = _SIDE.iter_unpack(results)
    return [Play(each, Position(next(sides), next(sides))) for each in read_steps(steps)]


def read_steps(steps: memoryview) -> list[tuple[Step, ...]]:
    return [_read_steps(row) for (row,) in _STEPS.iter_unpack(steps)]


@functools.lru_cache(maxsize=16384)
def _read_steps(row: bytes) -> tuple[Step, ...]:
    return tuple(Step(*step) for step in _STEP.iter_unpack(row) if step[0] != OFF)


def dice_to_play(dice: Dice) -> tuple[int, ...]:
    return dice * 2 if dice[0] == dice[1] else dice


def rearmost(side: Side) -> int:
    return max(place for place, count in enumerate(side) if count)
