"""Simple guesses for our board games, read from their views, so that alpha-beta can play them.

Each is for seat 0, and about 1 for a clear lead.
"""

import heapq
from collections.abc import Callable, Mapping

from games.core import Json


def _material(letters: str, worth: Mapping[str, float]) -> float:
    """Capitals are seat 0's."""
    return sum(worth.get(each, 0) - worth.get(each.swapcase(), 0) for each in letters)


def _checkers(view: Json) -> float:
    worth = {"b": 1, "B": 1.5, "w": -1, "W": -1.5}
    return sum(worth.get(each, 0) for each in view["cells"]) / 3


def _gardner_chess(view: Json) -> float:
    return _material(view["cells"], {"P": 1, "N": 3, "B": 3, "R": 5, "Q": 9}) / 4


def _animal_shogi(view: Json) -> float:
    letters = view["cells"] + view["hands"][0] + view["hands"][1].lower()
    return _material(letters, {"C": 1, "E": 3, "G": 4, "H": 4}) / 6


def _othello(view: Json) -> float:
    """Corners and edges are hard to flip, and a disc beside an empty corner gives it away."""
    size, cells, lead = view["rows"], view["cells"], 0
    for at, cell in enumerate(cells):
        if cell != ".":
            row, column = divmod(at, size)
            inward = sorted(min(each, size - 1 - each) for each in (row, column))
            corner = (size - 1) * (size * (2 * row >= size) + (2 * column >= size))
            if inward == [0, 0]:
                worth = 30
            elif inward[1] == 1 and cells[corner] == ".":
                worth = -10
            else:
                worth = 1 if inward[0] else 4
            lead += worth if cell == "b" else -worth
    return lead / 40


def _go(view: Json) -> float:
    """An empty point of one's own counts more than a stone, or the search would fill its eyes."""
    area, stones = (each.count("b") - each.count("w") for each in (view["area"], view["cells"]))
    return float(1.5 * area - 0.5 * stones) / 10


def _hex(view: Json) -> float:
    size, cells = view["rows"], view["cells"]
    rows = [cells[at : at + size] for at in range(0, len(cells), size)]
    columns = [cells[at::size] for at in range(size)]
    return (_stones_needed(columns, "w") - _stones_needed(rows, "b")) / 3


def _stones_needed(lines: list[str], own: str) -> int:
    """To join the first line to the last, by Dijkstra's method."""
    size, costs = len(lines), {own: 0, ".": 1}
    waiting = sorted((costs[cell], 0, at) for at, cell in enumerate(lines[0]) if cell in costs)
    seen = {(0, at) for at in range(size)}
    while waiting:
        cost, line, at = heapq.heappop(waiting)
        if line == size - 1:
            return cost
        for down, right in ((-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)):
            row, column = line + down, at + right
            if 0 <= row < size and 0 <= column < size and (row, column) not in seen:
                seen.add((row, column))
                if (cell := lines[row][column]) in costs:
                    heapq.heappush(waiting, (cost + costs[cell], row, column))
    return size * size


EVALUATIONS: dict[str, Callable[[Json], float]] = {
    "checkers": _checkers,
    "othello": _othello,
    "hex": _hex,
    "go": _go,
    "animal-shogi": _animal_shogi,
    "gardner-chess": _gardner_chess,
}
