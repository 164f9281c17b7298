"""Positions and plays as immutable values, over the kernels."""

import operator
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.backgammon import kernels
from games.backgammon.kernels import BAR, CHECKERS, HOME_POINTS, OFF, Board

Side = tuple[int, ...]
"""26 counts in the owner's numbering: borne off, points 1 to 24, the bar."""

Dice = tuple[int, int]

START: Side = tuple({24: 2, 13: 5, 8: 3, 6: 5}.get(place, 0) for place in range(BAR + 1))


class Position(NamedTuple):
    mover: Side = START
    opponent: Side = START

    @classmethod
    def from_board(cls, board: Board) -> "Position":
        mover, opponent = board.tolist()
        return cls(tuple(mover), tuple(opponent))

    def board(self) -> Board:
        """A fresh array for the kernels."""
        return np.array(self, np.int8)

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
    columns = kernels.plays_and_results(position.board(), *dice)
    return list(map(_as_play, *(column.tolist() for column in columns)))


def plays_leaving(position: Position, dice: Dice, mover: Sequence[int]) -> list[Play]:
    """The legal plays after which the mover's checkers stand so. They differ in their hits."""
    steps, hits, results = kernels.plays_and_results(position.board(), *dice)
    wanted = list(mover)
    return [
        _as_play(steps[row].tolist(), hits[row].tolist(), results[row].tolist())
        for row, side in enumerate(results[:, 0].tolist())
        if side == wanted
    ]


def _as_play(steps: list[list[int]], hits: list[bool], sides: list[list[int]]) -> Play:
    made = []
    for (origin, target), hit in zip(steps, hits, strict=True):
        if origin == OFF:
            break
        made.append(Step(origin, target, hit))
    return Play(tuple(made), Position(*map(tuple, sides)))


def play_steps(board: Board, steps: list[list[int]]) -> Play:
    """Turn one row of the kernels' plays into a Play."""
    board = board.copy()
    made = []
    for origin, target in steps:
        if origin == OFF:
            break
        made.append(Step(origin, target, kernels.make_step(board, origin, target)))
    return Play(tuple(made), Position.from_board(board))


def dice_to_play(dice: Dice) -> tuple[int, ...]:
    return dice * 2 if dice[0] == dice[1] else dice


def rearmost(side: Side) -> int:
    return max(place for place, count in enumerate(side) if count)
