"""Has a student's value iteration value a move, or sweep a maze."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playground.exercises.kits import maze as mazes
    from playground.exercises.kits import tables
else:
    import maze as mazes
    import tables

_SLIP, _DISCOUNT = 0.1, 0.95
_SETTLED, _MOST_SWEEPS = 0.05, 100


def answer(student: Any, case: dict[str, Any]) -> dict[str, Any]:
    maze = mazes.Maze(case["rows"], case["slip"])
    values = {square: float(value) for square, value in case["values"]}
    if case["function"] == "sweep":
        return {"values": list(_sweep(student, maze, values, case["discount"]).values())}
    arguments = (maze, values, case["square"], case["move"], case["discount"])
    return {"value": student.number(student.call("move_value", *arguments))}


def _sweep(
    student: Any, maze: mazes.Maze, values: dict[int, float], discount: float
) -> dict[int, float]:
    squares = list(maze.squares)
    swept = student.call("sweep", maze, dict(values), discount)
    if swept is None:
        raise student.stop("nothing")
    if not (isinstance(swept, dict) and all(square in swept for square in squares)):
        raise student.stop("squares", swept)
    return {square: tables.stored_number(student, swept[square]) for square in squares}


def train(student: Any, request: dict[str, Any]) -> dict[str, Any]:
    """One sweep. A request with a `seed` begins anew."""
    maze, kept = mazes.Maze(mazes.LARGE_ROWS, _SLIP, mazes.LARGE_PILL), student.kept
    if "seed" in request:
        kept.values, kept.sweeps = dict.fromkeys(maze.squares, 0.0), 0
    before, values = kept.values, _sweep(student, maze, kept.values, _DISCOUNT)
    kept.values, kept.sweeps = values, kept.sweeps + 1

    arrows = {}
    for square in maze.squares:
        worth = {
            move: student.number(student.call("move_value", maze, values, square, move, _DISCOUNT))
            for move in maze.moves(square)
        }
        # Where no news of the pill has arrived, the best of the moves means little.
        if worth and values[square] > 0:
            arrows[square] = max(worth, key=worth.__getitem__)
    change = max(abs(values[square] - before[square]) for square in maze.squares)
    is_over = change < _SETTLED or kept.sweeps >= _MOST_SWEEPS
    progress = {"count": kept.sweeps, "change": change, "is_over": is_over}
    return mazes.frame(maze, values, arrows) | progress
