"""What the three exercises in a maze share: small random mazes, and how they are shown."""

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from games.core import Json
from playground.exercises.course.updates import LearningExercise, short, training
from playground.exercises.kits.maze import LARGE_ROWS, MOVES, Maze

ARROWS = dict(zip(MOVES, "↑→↓←", strict=True))
_SIGNS = {"#": "#####", "o": "o", "G": "G", "P": "P"}
_FRAMES_BETWEEN_PICTURES = 12


class MazeExercise(LearningExercise):
    """A drawing has `rows`, `values` or `q`, a `route`, and the `square` that it is about."""

    failure_view = "exercises/learning/maze-failure.js"
    ending = "exercises/learning/maze-ending.js"

    def ending_data(self) -> Json:
        return {"rows": LARGE_ROWS}

    def draw_board_as_text(self, drawing: Json, language: str) -> list[str]:
        values = dict(drawing.get("values", ()))
        squares = "".join(drawing["rows"])
        labels = {
            square: f"{square}{'' if kind == '.' else kind}"
            + (f": {short(values[square], language)}" if square in values else "")
            for square, kind in enumerate(squares)
            if kind != "#"
        }
        if (square := drawing["square"]) in labels:
            labels[square] = f"[{labels[square]}]"
        return [
            *_grid(drawing["rows"], labels, 12),
            self.texts(language).say("maze-legend", language),
        ]

    def perform(self, call: Any, language: str) -> Iterator[str]:
        for number, frame in enumerate(training(call)):
            if frame["is_over"] or number % _FRAMES_BETWEEN_PICTURES == 4:
                arrows = {square: ARROWS[move] for square, move in frame["arrows"]}
                labels = {
                    square: short(value, language) + arrows.get(square, " ")
                    for square, value in frame["values"]
                }
                figures = {
                    name: round(value, 2)
                    for name, value in frame.items()
                    if isinstance(value, int | float)
                }
                yield self.texts(language).say("progress", language, **figures)
                yield from _grid(LARGE_ROWS, labels, 8)
                yield ""


def random_rows(
    chance: random.Random, height: int, width: int, ends: str, walls: int = 0
) -> list[str]:
    """A maze in which every square can be reached from the start."""
    kinds = list(f"P{ends}{'#' * walls}".ljust(height * width, "."))
    while True:
        chance.shuffle(kinds)
        rows = ["".join(kinds[at : at + width]) for at in range(0, len(kinds), width)]
        maze = Maze(rows)
        reached = [maze.start]
        for square in reached:
            reached += {maze.step(square, move).after for move in maze.moves(square)} - {*reached}
        if len(reached) == len(maze.squares):
            return rows


def _grid(rows: Sequence[str], labels: Mapping[int, str], room: int) -> list[str]:
    return [
        "".join(
            labels.get(len(row) * down + across, _SIGNS.get(kind, ".") + " ").rjust(room)
            for across, kind in enumerate(row)
        ).rstrip()
        for down, row in enumerate(rows)
    ]
