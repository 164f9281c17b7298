"""Counting the empty cells of a board."""

import random
from collections.abc import Iterator

from playground.exercises.boards import CELLS, SIZE, Board, BoardExercise, random_board
from playground.exercises.exercise import RIGHT


class FirstFunction(BoardExercise):
    name = "first-function"
    functions = ("count_empty",)

    def first_boards(self, chance: random.Random) -> list[Board]:
        """One is all empty, so that no cell can be left out by luck."""
        counts = [0, len(CELLS), len(CELLS) - 2, *chance.choices(range(1, len(CELLS)), k=14)]
        return [random_board(chance, tiles, 6) for tiles in counts]

    def more_boards(self, chance: random.Random) -> Iterator[Board]:
        while True:
            yield random_board(chance, chance.randint(6, 13), 6)

    def size(self, board: Board) -> int:
        return self.value(board, RIGHT)

    def value(self, board: Board, mistake: str) -> int:
        rows = {
            "first-row": board[:1],
            "last-row": board[-1:],
            "stops-short": [row[:-1] for row in board[:-1]],
            "starts-at-one": [row[1:] for row in board[1:]],
            "diagonal": [[board[at][at]] for at in range(SIZE)],
        }.get(mistake, board)
        count = sum(row.count(0) for row in rows)
        return {
            "always-zero": 0,
            "counts-tiles": len(CELLS) - count,
            "counts-all": len(CELLS),
            "at-most-one": min(count, 1),
            "counts-rows": sum(0 in row for row in board),
            "one-too-many": count + 1,
        }.get(mistake, count)

    def marks(self, board: Board) -> list[tuple[int, int]]:
        return [(y, x) for y, x in CELLS if not board[y][x]]


EXERCISE = FirstFunction()
