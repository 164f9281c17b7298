"""Has a student's TD(0) learn from walks through a maze."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playground.exercises.kits import maze as mazes
    from playground.exercises.kits import tables
else:
    import maze as mazes
    import tables

_HABIT = (">>>v#>>o", "^##>>^#^", "^>v#G>>^", "^#>>>^#G", ">>^#^^<<")
"""The way that Pac-Man goes from each square, when he does not wander."""
_WANDERING, _WALKS, _LONGEST_WALK = 0.25, 10_000, 200
_SINGLE_WALKS = 8


def answer(student: Any, case: dict[str, Any]) -> list[Any]:
    """The changes from the first step alone, from the first two, and so on."""
    walk = [mazes.Step(*step) for step in case["walk"]]
    return [_changes(student, case, walk[: end + 1]) for end in range(len(walk))]


def _changes(student: Any, case: dict[str, Any], walk: list[mazes.Step]) -> list[Any]:
    values = {square: float(value) for square, value in case["values"]}
    watcher = tables.Watcher(student, lambda: {(key,): value for key, value in values.items()})
    given = student.call("learn", values, walk, case["rate"], case["discount"])
    changes = watcher.changes()
    if not changes and isinstance(given, dict) and given != values:
        raise student.stop("not-in-place")
    return changes


def train(student: Any, request: dict[str, Any]) -> dict[str, Any]:
    """One walk at first, and ever more of them later. A request with a `seed` begins anew."""
    maze, kept = mazes.Maze(mazes.LARGE_ROWS, pill=mazes.LARGE_PILL), student.kept
    if "seed" in request:
        kept.values, kept.chance = dict.fromkeys(maze.squares, 0.0), random.Random(request["seed"])
        kept.walks, kept.points = 0, 0.0
    moves = dict(zip("^>v<", mazes.MOVES, strict=True))
    habit = {square: moves[way] for square, way in enumerate("".join(_HABIT)) if way in moves}
    for _ in range(min(max(1, 2 * kept.walks // _SINGLE_WALKS), _WALKS - kept.walks)):
        walk = _walk(maze, habit, kept.chance)
        kept.walks, kept.points = kept.walks + 1, kept.points + sum(step.reward for step in walk)
        # Large steps spread the news, and small ones average the luck out.
        student.call("learn", kept.values, list(walk), min(0.6, 50 / kept.walks), 1.0)
    values = {square: tables.stored_number(student, kept.values[square]) for square in habit}
    return mazes.frame(maze, values, habit) | {
        "count": kept.walks,
        "walk": [maze.start, *(step.after for step in walk)],
        "guess": values[maze.start],
        "mean": kept.points / kept.walks,
        "is_over": kept.walks >= _WALKS,
    }


def _walk(maze: mazes.Maze, habit: dict[int, str], chance: random.Random) -> list[mazes.Step]:
    walk: list[mazes.Step] = []
    square = maze.start
    while not maze.is_end(square) and len(walk) < _LONGEST_WALK:
        wanders = chance.random() < _WANDERING
        walk.append(
            maze.step(square, chance.choice(maze.moves(square)) if wanders else habit[square])
        )
        square = walk[-1].after
    return walk
