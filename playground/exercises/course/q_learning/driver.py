"""Lets a student's Q-learner walk through a maze, and notes what it learns from each move."""

from __future__ import annotations

import contextlib
import random
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from playground.exercises.kits import maze as mazes
    from playground.exercises.kits import tables
else:
    import maze as mazes
    import tables

_RATE, _DISCOUNT, _EXPLORATION = 0.7, 0.95, 0.2
_WALKS, _LONGEST_WALK = 150, 200


class _EnoughMoves(BaseException):
    """Ends a walk from within the student's loop."""


class Maze(NamedTuple):
    """The maze as a learner meets it: it says where a move leads only when that is made."""

    start: int
    moves: Callable[[int], list[str]]
    go: Callable[[str], tuple[float, int, bool]]


def _walk(
    student: Any,
    maze: mazes.Maze,
    arguments: tuple[Any, ...],
    most: int,
    learned: Callable[[], None] = lambda: None,
) -> list[str]:
    """The moves of one walk, which is cut short after `most`. `learned` is called after each."""
    square = maze.start
    made: list[str] = []

    def go(move: str) -> tuple[float, int, bool]:
        nonlocal square
        if maze.is_end(square):
            raise student.stop("after-end")
        if len(made) == most:
            raise _EnoughMoves
        if made:
            learned()
        if move not in maze.moves(square):
            detail = f"maze.go({move!r}), maze.moves({square}) = {maze.moves(square)}"
            raise student.stop("wall", detail=detail)
        _left, reward, square, done = maze.step(square, move)
        made.append(move)
        return reward, square, done

    with contextlib.suppress(_EnoughMoves):
        student.call("learn_walk", Maze(maze.start, maze.moves, go), *arguments)
        if not maze.is_end(square):
            raise student.stop("early")
    learned()
    return made


def answer(student: Any, case: dict[str, Any]) -> dict[str, Any]:
    random.seed(case["seed"])
    maze = mazes.Maze(case["rows"])
    q = {square: dict(zip(mazes.MOVES, map(float, row), strict=True)) for square, row in case["q"]}
    if case["function"] == "choose":
        return {"counts": _counts(student, case, q, maze.moves(maze.start), maze.start)}
    watcher = tables.Watcher(
        student, lambda: {(key, move): value for key in q for move, value in q[key].items()}
    )
    arguments = (q, case["rate"], case["discount"], case["exploration"])
    moves: list[str] = []
    changes: list[Any] = []
    while left := case["length"] - len(moves):
        moves += _walk(student, maze, arguments, left, lambda: changes.append(watcher.changes()))
    return {"moves": moves, "changes": changes}


def _counts(student: Any, case: dict[str, Any], q: Any, moves: list[str], square: int) -> list[int]:
    chosen = []
    for _ in range(case["calls"]):
        chosen.append(student.call("choose", q, square, list(moves), case["exploration"]))
        if chosen[-1] is None:
            raise student.stop("nothing")
        if chosen[-1] not in list(mazes.MOVES):
            raise student.stop("not-move", chosen[-1])
    return [chosen.count(move) for move in mazes.MOVES]


def train(student: Any, request: dict[str, Any]) -> dict[str, Any]:
    """One walk at first, and more of them later. A request with a `seed` begins anew."""
    maze, kept = mazes.Maze(mazes.LARGE_ROWS, pill=mazes.LARGE_PILL), student.kept
    if "seed" in request:
        random.seed(request["seed"])
        kept.q = {square: dict.fromkeys(mazes.MOVES, 0.0) for square in maze.squares}
        kept.walks = 0
    for _ in range(min(1 + kept.walks // 12, _WALKS - kept.walks)):
        moves = _walk(student, maze, (kept.q, _RATE, _DISCOUNT, _EXPLORATION), _LONGEST_WALK)
        kept.walks += 1
    walk = [maze.start]
    for move in moves:
        walk.append(maze.step(walk[-1], move).after)
    values, arrows = {}, {}
    for square in maze.squares:
        row = {
            move: tables.stored_number(student, kept.q[square][move]) for move in maze.moves(square)
        }
        if any(row.values()):
            values[square] = max(row.values())
            if values[square] > 0:
                arrows[square] = max(row, key=row.__getitem__)
    progress = {"count": kept.walks, "walk": walk, "is_over": kept.walks >= _WALKS}
    return mazes.frame(maze, values, arrows) | progress
