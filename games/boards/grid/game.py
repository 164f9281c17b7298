"""Makes a board game of three kernels: `list_moves`, `play` and `observe`."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, cast

import msgspec
import numpy as np
from numpy.typing import NDArray

from games.boards.base import BoardGame, Ending
from games.boards.grid.position import (
    DRAW,
    MAX_MOVES,
    NOWHERE,
    POSITION,
    Observe,
    Play,
    Position,
    Positions,
)
from games.core import Json
from games.core.registry import GAMES
from games.pictures import shown_as_picture

Cells = NDArray[np.int64]


@shown_as_picture(lambda state: state.game)
class State(NamedTuple):
    game: str
    packed: bytes
    plies: int
    ending: Ending | None
    last: str | None = None

    @property
    def position(self) -> Position:
        """Read-only."""
        return np.frombuffer(self.packed, POSITION)[0]

    def unpacked(self) -> Positions:
        """A batch of one, which kernels may change."""
        return np.frombuffer(bytearray(self.packed), POSITION)


class Kernels(NamedTuple):
    list_moves: Callable[[Position], None]
    """Lists the moves of a position, or ends the game."""
    play: Play
    """Makes a move, ends the turn and lists the next moves."""
    observe: Observe
    """Fills in a network's inputs."""


class Symmetry(NamedTuple):
    """A way to reorder the cells, kinds of action and planes that leaves the game the same."""

    cells: Cells
    kinds: Sequence[int]
    planes: Sequence[int]


class GridGame(BoardGame[State, int]):
    kernels: Kernels
    endings: tuple[str, ...]
    """The reasons for which a game can end. Kernels number them from 1."""
    pieces: str
    """The letters of seat 0's pieces in the order of their numbers, and then seat 1's."""
    planes: int
    """How many inputs a network gets for each cell."""
    kinds = 1
    """How many actions belong to each cell, such as directions to move in."""
    extras: tuple[str, ...] = ()
    """The actions that belong to no cell."""
    targets = b""
    """The cell on which each action ends, if pieces go further than one step."""
    most_moves = MAX_MOVES
    files = "abcdefghijk"
    counts_rows_upwards = False

    def __init__(self) -> None:
        if sizes := GAMES[self.name].sizes:
            size = "size", cast(Any, Literal)[sizes], max(sizes)
            self.settings_shape = msgspec.defstruct("Size", [size], forbid_unknown_fields=True)

    @abstractmethod
    def symmetries(self, grid: Cells) -> list[Symmetry]:
        """`grid` numbers the cells, row by row."""

    def as_seen_by_second(self, grid: Cells) -> Cells:
        """The board as seat 1's kernels see it."""
        return grid

    def arrange(self, rows: Sequence[str], turn: int = 0, **fields: Any) -> State:
        """A position from its rows of letters, as seat 0 sees them. Trusts its caller."""
        position = np.zeros(1, POSITION)[0]
        shape = {"rows": len(rows), "columns": len(rows[0]), "last": NOWHERE, "ko": NOWHERE}
        for field, value in (shape | {"plies": turn} | fields).items():
            position[field] = value
        letters, each = "".join(rows), len(self.pieces) // 2
        for cell, place in enumerate(self._places(position, turn)):
            if letters[place] != ".":
                seat, piece = divmod(self.pieces.index(letters[place]), each)
                position["cells"][cell] = (piece + 1) * (1 if seat == turn else -1)
        self.kernels.list_moves(position)
        return self.state_of(position)

    def state_of(self, position: Position) -> State:
        winner, ending = int(position["winner"]), None
        if number := position["ending"]:
            ending = Ending(None if winner == DRAW else winner, self.endings[number - 1])
        return State(self.name, position.tobytes(), int(position["plies"]), ending)

    def moves(self, state: State) -> Mapping[str, int]:
        position = state.position
        actions = position["moves"][: position["move_count"]].tolist()
        names = self.cell_names(position, state.plies % 2)
        return {self._action_name(action, names): action for action in actions}

    def apply(self, state: State, action: str) -> State:
        return super().apply(state, action)._replace(last=action)

    def after(self, state: State, move: int) -> State:
        position = state.unpacked()[0]
        self.kernels.play(position, move)
        return self.state_of(position)

    def board(self, state: State) -> Json:
        position = state.position
        return {
            "rows": int(position["rows"]),
            "columns": int(position["columns"]),
            "cells": self.letters(position, position["cells"]),
            "last": state.last,
        }

    def move_name(self, cell: int, kind: int, names: Sequence[str]) -> str:
        return names[cell]

    def cell_names(self, position: Position, seat: int) -> list[str]:
        """In the order in which this seat's kernels number the cells."""
        rows, columns = int(position["rows"]), int(position["columns"])
        numbers = range(rows, 0, -1) if self.counts_rows_upwards else range(1, rows + 1)
        names = [f"{file}{number}" for number in numbers for file in self.files[:columns]]
        return [names[place] for place in self._places(position, seat)]

    def letters(self, position: Position, cells: NDArray[np.int8]) -> str:
        """Cells of the side to move, as seat 0 sees them."""
        turn, each = int(position["plies"]) % 2, len(self.pieces) // 2
        pieces = cells[np.argsort(self._places(position, turn))].tolist()
        return "".join(
            self.pieces[abs(piece) - 1 + each * (turn ^ (piece < 0))] if piece else "."
            for piece in pieces
        )

    def _action_name(self, action: int, names: Sequence[str]) -> str:
        cell, kind = divmod(action, self.kinds)
        return self.move_name(cell, kind, names) if cell < len(names) else self.extras[kind]

    def _places(self, position: Position, seat: int) -> list[int]:
        rows, columns = int(position["rows"]), int(position["columns"])
        grid = np.arange(rows * columns).reshape(rows, columns)
        return list((self.as_seen_by_second(grid) if seat else grid).ravel().tolist())


def turns_and_mirrors(grid: Cells, planes: int) -> list[Symmetry]:
    """The eight symmetries of a square."""
    return [
        Symmetry(np.rot90(side, turns), [0], range(planes))
        for side in (grid, grid.T)
        for turns in range(4)
    ]
