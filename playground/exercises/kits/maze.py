"""The maze of agents/tabular/grid_world.py, but slippery. A test holds the two together."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

MOVES = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
STEP_POINTS, GHOST_POINTS = -1, -10

LARGE_ROWS = ("....#..o", ".##...#.", "...#G...", ".#....#G", "P..#....")
"""The maze in which a solution is seen to learn."""
LARGE_PILL = 30


class Outcome(NamedTuple):
    probability: float
    after: int
    reward: float


class Step(NamedTuple):
    square: int
    reward: float
    after: int
    done: bool


class Maze:
    """Squares are numbered row by row. With the chance `slip`, a move goes another open way."""

    def __init__(self, rows: Sequence[str], slip: float = 0, pill: float = 10) -> None:
        self._kinds, self._width, self._slip = "".join(rows), len(rows[0]), slip
        self._bonus = {"o": pill, "G": GHOST_POINTS}
        self.squares = [square for square, kind in enumerate(self._kinds) if kind != "#"]
        self.start = self._kinds.index("P")
        self._ways = {square: self._open_ways(square) for square in self.squares}

    def is_end(self, square: int) -> bool:
        return self._kinds[square] in self._bonus

    def moves(self, square: int) -> list[str]:
        return list(self._ways[square])

    def outcomes(self, square: int, move: str) -> list[Outcome]:
        """In the order of the moves, so the intended one need not come first."""
        intended, ways = self.step(square, move).after, self._ways[square].values()
        if len(ways) == 1 or not self._slip:
            return [Outcome(1.0, intended, self._reward(intended))]
        aside = self._slip / (len(ways) - 1)
        return [
            Outcome(1 - self._slip if after == intended else aside, after, self._reward(after))
            for after in ways
        ]

    def step(self, square: int, move: str) -> Step:
        """Without a slip."""
        if move not in self._ways[square]:
            raise ValueError(f"{move!r} is not in maze.moves({square}): {self.moves(square)}")
        after = self._ways[square][move]
        return Step(square, self._reward(after), after, self.is_end(after))

    def _reward(self, after: int) -> float:
        return STEP_POINTS + self._bonus.get(self._kinds[after], 0)

    def _open_ways(self, square: int) -> dict[str, int]:
        if self.is_end(square):
            return {}
        return {
            move: after
            for move, (down, right) in MOVES.items()
            if 0 <= square % self._width + right < self._width
            if (after := square + down * self._width + right) in self.squares
        }


def frame(maze: Maze, values: dict[int, float], arrows: dict[int, str]) -> dict[str, Any]:
    """What an ending shows. The route follows the arrows, to an end or until a square recurs."""
    route = [maze.start]
    while route[-1] in arrows and route[-1] not in route[:-1]:
        route.append(maze.step(route[-1], arrows[route[-1]]).after)
    shown = [[square, value] for square, value in values.items() if not maze.is_end(square)]
    return {"values": shown, "arrows": list(arrows.items()), "route": route}
