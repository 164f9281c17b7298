"""An evaluation function for 2048: room, a corner, and neighbours that are alike."""

import itertools
import random
from collections.abc import Iterator

from games.core import Json
from playground.exercises.boards import CELLS, SIZE, Board, BoardExercise, board_of, random_board
from playground.exercises.exercise import RIGHT

_EMPTY, _LAST = 30, SIZE - 1
_CORNERS = [(0, 0), (0, _LAST), (_LAST, 0), (_LAST, _LAST)]
_MIDDLE = [(1, 1), (1, 2), (2, 1), (2, 2)]


class Evaluation(BoardExercise):
    name = "evaluation"
    functions = ("evaluate",)

    def first_boards(self, chance: random.Random) -> list[Board]:
        small, large = sorted(chance.sample([2, 4, 8, 16, 32], 2))
        corner, middle = chance.choice(_CORNERS), chance.choice(_MIDDLE)
        return [
            board_of({}),
            board_of({middle: large}),
            *(board_of({each: 2 ** chance.randint(1, 5)}) for each in _CORNERS),
            board_of({corner: small, middle: large}),
            # The largest tile twice, first and last in a corner.
            board_of({_CORNERS[0]: large, middle: large}),
            board_of({_CORNERS[-1]: large, middle: large}),
            board_of(dict.fromkeys(chance.sample(_CORNERS, 2), large)),
            # The row that sorts last lacks the largest tile.
            board_of({(1, 0): small, chance.choice(_CORNERS[1::2]): large}),
            *(
                random_board(chance, tiles, most)
                for tiles, most in [(4, 3), (8, 5), (12, 7), (16, 11)]
            ),
            # No two neighbours are alike, so that no pair can be left out by luck.
            board_of(
                dict(zip(CELLS, (2**n for n in chance.sample(range(1, 17), 16)), strict=True))
            ),
        ]

    def more_boards(self, chance: random.Random) -> Iterator[Board]:
        while True:
            yield random_board(chance, chance.randint(2, 6), 4)

    def size(self, board: Board) -> int:
        return sum(map(bool, itertools.chain(*board)))

    def value(self, board: Board, mistake: str) -> int:
        return _room(board, mistake) + _corner(board, mistake) - _differences(board, mistake)

    def facts(self, board: Board) -> Json:
        return {
            "room": _room(board),
            "corner": _corner(board),
            "differences": _differences(board),
        }

    def marks(self, board: Board) -> list[tuple[int, int]]:
        largest = max(map(max, board))
        return [(y, x) for y, x in CELLS if largest and board[y][x] == largest]


def _room(board: Board, mistake: str = RIGHT) -> int:
    weight = {"no-room": 0, "always-zero": 0, "no-weight": 1}.get(mistake, _EMPTY)
    return weight * sum(row.count(0) for row in board)


def _corner(board: Board, mistake: str = RIGHT) -> int:
    largest = max(max(board)) if mistake == "largest-of-one-row" else max(map(max, board))
    corners = [board[y][x] for y, x in _CORNERS]
    places = [(y, x) for y, x in CELLS if board[y][x] == largest]
    times = {
        "no-corner": 0,
        "only-room": 0,
        "always-zero": 0,
        "anywhere": 1,
        "one-corner": corners[0] == largest,
        "each-corner": corners.count(largest),
        "first-largest": places[0] in _CORNERS,
        "last-largest": places[-1] in _CORNERS,
    }.get(mistake, largest in corners)
    return max(corners) if mistake == "any-corner-tile" else times * largest


def _differences(board: Board, mistake: str = RIGHT) -> int:
    rows, columns = board, [list(column) for column in zip(*board, strict=True)]
    lines = {
        "rows-only": rows,
        "columns-only": columns,
        "edge-left-out": rows[:-1] + columns[:-1],
        "wraps-round": [[line[-1], *line] for line in rows + columns],
    }.get(mistake, rows + columns)
    pairs = [pair for line in lines for pair in itertools.pairwise(line)]
    if mistake in ("no-absolute", "no-absolute-reversed"):
        return sum(one - other for one, other in pairs) * (1 if mistake == "no-absolute" else -1)
    total = sum(abs(a - b) for a, b in pairs if mistake != "empty-left-out" or (a and b))
    factors = {"added": -1, "twice": 2, "no-differences": 0, "only-room": 0, "always-zero": 0}
    return factors.get(mistake, 1) * total


EXERCISE = Evaluation()
