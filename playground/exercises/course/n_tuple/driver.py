"""Has a student's n-tuple network value 2048 boards, choose moves, and learn."""

from __future__ import annotations

import random
from collections import defaultdict
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playground.bots.kits import twenty48
    from playground.exercises.kits import tables
else:
    import tables
    import twenty48

# An outer row, an inner row and a corner. Few tuples make many games a minute.
_SHAPES = ((0, 1, 2, 3), (4, 5, 6, 7), (0, 1, 4, 5))
_RATE = 0.3
_MOVES_A_REQUEST, _LONGEST_GAME = 500, 5000


class _Table(dict[Any, Any]):
    """Like a defaultdict of zeros, but it refuses a key that can be no tuple's tiles."""

    def __init__(self, student: Any, length: int, entries: list[Any]) -> None:
        super().__init__((tuple(tiles), float(weight)) for tiles, weight in entries)
        self._student, self._length = student, length

    def __missing__(self, key: Any) -> float:
        self._check(key)
        return 0.0

    def __setitem__(self, key: Any, weight: Any) -> None:
        self._check(key)
        super().__setitem__(key, weight)

    def _check(self, key: Any) -> None:
        is_tiles = isinstance(key, tuple) and all(type(tile) is int for tile in key)
        if not (is_tiles and len(key) == self._length):
            raise self._student.stop("key", key)


def answer(student: Any, case: dict[str, Any]) -> dict[str, Any]:
    network = [
        (tuple(cells), _Table(student, len(cells), entries)) for cells, entries in case["network"]
    ]
    board = tuple(case["board"])
    moves = [twenty48.Move(way, tuple(after), points) for way, after, points in case["moves"]]
    if case["function"] == "value":
        return {"value": student.number(student.call("value", network, board))}
    if case["function"] == "best_move":
        return {"direction": _best_move(student, network, moves).direction}
    watcher = tables.Watcher(student, lambda: _entries(network), grows=True)
    student.call("learn", network, board, moves[0] if moves else None, case["rate"])
    return {"changes": watcher.changes()}


def _entries(network: list[Any]) -> dict[tuple[int, ...], Any]:
    return {
        (number, *tiles): weight
        for number, (_cells, table) in enumerate(network)
        for tiles, weight in table.items()
    }


def _best_move(student: Any, network: list[Any], moves: list[Any]) -> Any:
    move = student.call("best_move", network, list(moves))
    if move is None:
        raise student.stop("nothing")
    if move not in moves:
        raise student.stop("not-move", move)
    return moves[moves.index(move)]


def train(student: Any, request: dict[str, Any]) -> dict[str, Any]:
    """Some moves, and the scores of the games that end. A request with a `seed` begins anew."""
    kept = student.kept
    if "seed" in request:
        kept.network, kept.chance = _new_network(), random.Random(request["seed"])
        kept.game = _Game(kept.chance)
    scores = []
    for _ in range(_MOVES_A_REQUEST):
        game, before = kept.game, kept.game.afterstate
        move = game.advance(student, kept.network)
        if before:
            student.call("learn", kept.network, before, move, _RATE)
        if move is None:
            scores.append(game.score)
            kept.game = _Game(kept.chance)
    return {"scores": scores, "cells": kept.game.board, "score": kept.game.score}


def play(student: Any, _request: dict[str, Any]) -> list[Any]:
    """A whole game without learning: each move's direction, and the cells and score after it."""
    game, found = _Game(student.kept.chance), []
    for _ in range(_LONGEST_GAME):
        if not (move := game.advance(student, student.kept.network)):
            break
        found.append([move.direction, game.board, game.score])
    return found


def _new_network() -> list[Any]:
    """Each shape in its four rotations, which share a table and so learn from each other."""
    network = []
    for shape in _SHAPES:
        cells, table = list(shape), defaultdict[Any, float](float)
        for _ in range(4):
            cells = [4 * (cell % 4) + 3 - cell // 4 for cell in cells]
            network.append((tuple(cells), table))
    return network


class _Game:
    """A board is a flat tuple here, and the bots' kit slides its rows."""

    def __init__(self, chance: random.Random) -> None:
        self._chance, self.score = chance, 0
        self.board = self._with_new_tile(self._with_new_tile((0,) * 16))
        self.afterstate: tuple[int, ...] = ()

    def advance(self, student: Any, network: list[Any]) -> Any:
        """Makes the student's best move, and gives it. None when the game is over."""
        board = self.board
        moves = [
            twenty48.Move(direction, sum(rows, ()), points)  # type: ignore[arg-type]
            for direction, rows, points in twenty48.moves(
                (board[:4], board[4:8], board[8:12], board[12:])
            )
        ]
        if not moves:
            return None
        move = _best_move(student, network, moves)
        self.afterstate, self.score = move.board, self.score + move.points
        self.board = self._with_new_tile(move.board)
        return move

    def _with_new_tile(self, board: tuple[int, ...]) -> tuple[int, ...]:
        cell = self._chance.choice([cell for cell, tile in enumerate(board) if not tile])
        return (*board[:cell], 2 if self._chance.random() < 0.9 else 4, *board[cell + 1 :])
