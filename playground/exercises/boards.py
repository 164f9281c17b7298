"""What the exercises share whose function gives a number for a board of 2048."""

import itertools
import random
from collections.abc import Iterator
from typing import Any

from games.core import Json
from playground.exercises.exercise import RIGHT, Difference, Exercise, is_close

Board = list[list[int]]
SIZE = 4
CELLS = list(itertools.product(range(SIZE), range(SIZE)))


class BoardExercise(Exercise):
    kit_files = {
        "python": ("exercises/kits/boards.py",),
        "javascript": ("exercises/kits/boards.js",),
    }
    answer_type = float
    game, bot_template = "2048", "2048-greedy"

    def first_boards(self, chance: random.Random) -> list[Board]:
        raise NotImplementedError

    def more_boards(self, chance: random.Random) -> Iterator[Board]:
        """Drawn until all mistakes are told apart."""
        raise NotImplementedError

    def size(self, board: Board) -> int:
        raise NotImplementedError

    def value(self, board: Board, mistake: str) -> int:
        raise NotImplementedError

    def facts(self, board: Board) -> Json:
        """For the message `differs`."""
        return {}

    def marks(self, board: Board) -> list[tuple[int, int]]:
        """The cells to point out, by row and column."""
        raise NotImplementedError

    def make_cases(self, chance: random.Random) -> list[Json]:
        first, more = (
            ({"function": self.functions[0], "board": board} for board in boards)
            for boards in (self.first_boards(chance), self.more_boards(chance))
        )
        return sorted(self.telling_cases(first, more), key=lambda case: self.size(case["board"]))

    def solve(self, case: Json, mistake: str = RIGHT) -> Any:
        return float(self.value(case["board"], mistake))

    def compare(self, case: Json, answer: Any, mistake: str = RIGHT) -> Difference | None:
        if is_close(expected := self.solve(case, mistake), answer):
            return None
        return Difference((), expected, answer, facts=self.facts(case["board"]))

    def draw(self, case: Json, answer: Any, difference: Difference | None) -> Json:
        return {"board": case["board"], "marks": list(map(list, self.marks(case["board"])))}

    def draw_as_text(self, drawing: Json, language: str) -> str:
        return board_as_text(drawing["board"])


def board_as_text(board: Board) -> str:
    """As a student would type it."""
    width = max(len(str(tile)) for row in board for tile in row)
    rows = (", ".join(f"{tile:{width}}" for tile in row) for row in board)
    return "[[" + "],\n [".join(rows) + "]]"


def board_of(tiles: dict[tuple[int, int], int]) -> Board:
    return [[tiles.get((y, x), 0) for x in range(SIZE)] for y in range(SIZE)]


def random_board(chance: random.Random, tiles: int, doublings: int) -> Board:
    """With so many tiles, from 2 up to 2 ** `doublings`."""
    return board_of({at: 2 ** chance.randint(1, doublings) for at in chance.sample(CELLS, tiles)})
