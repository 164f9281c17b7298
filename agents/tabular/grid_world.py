"""A small maze with rewards: a grid world (Sutton and Barto, 2018, chapters 3 and 6).

A square is a number, row by row from the top. A walk begins at P, and ends at a pill or a ghost.
static/lab/maze/learner.js repeats these rules for the page, and a test holds the two together.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from games.core import InputError

FLOOR, WALL, START, PILL, GHOST = ".#PoG"
MOST_ROWS, MOST_COLUMNS = 8, 12

MOVES = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
ARROWS = dict(zip(MOVES, "↑→↓←", strict=True))


@dataclass(frozen=True)
class GridWorld:
    """Every move pays `step`, and the last also pays `pill` or `ghost`. Raises InputError."""

    rows: tuple[str, ...]
    step: float = -1
    pill: float = 10
    ghost: float = -10

    def __post_init__(self) -> None:
        if not (0 < len(self.rows) <= MOST_ROWS and 1 < self.width <= MOST_COLUMNS):
            raise InputError(
                "a maze has 1 to %(rows)d rows of 2 to %(columns)d squares",
                rows=MOST_ROWS,
                columns=MOST_COLUMNS,
            )
        if any(len(row) != self.width for row in self.rows):
            raise InputError("all rows of a maze must be equally long")
        if set(self.squares) - {FLOOR, WALL, START, PILL, GHOST} or self.squares.count(START) != 1:
            raise InputError("a maze has one P, and otherwise only . # o and G")

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def squares(self) -> str:
        return "".join(self.rows)

    @property
    def start(self) -> int:
        return self.squares.index(START)

    def states(self) -> list[int]:
        return [square for square, kind in enumerate(self.squares) if kind != WALL]

    def is_end(self, square: int) -> bool:
        return self.squares[square] in (PILL, GHOST)

    def moves(self, square: int) -> list[str]:
        """Those that lead neither into a wall nor off the maze. At an end there are none."""
        row, column = divmod(square, self.width)
        return [
            move
            for move, (down, right) in MOVES.items()
            if 0 <= row + down < len(self.rows) and 0 <= column + right < self.width
            if self.rows[row + down][column + right] != WALL and not self.is_end(square)
        ]

    def take(self, square: int, move: str) -> tuple[int, float]:
        """The next square and the reward, for one of `moves(square)`."""
        down, right = MOVES[move]
        after = square + down * self.width + right
        return after, self.step + {PILL: self.pill, GHOST: self.ghost}.get(self.squares[after], 0)

    def draw(self, policy: Mapping[int, str]) -> str:
        """As text, with an arrow on each square for which `policy` has a move."""
        marks = [ARROWS.get(policy.get(at, ""), kind) for at, kind in enumerate(self.squares)]
        starts = range(0, len(marks), self.width)
        return "\n".join(" ".join(marks[at : at + self.width]) for at in starts)
