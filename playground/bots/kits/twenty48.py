"""The kit for 2048. A board is a tuple of rows, top row first, with 0 for an empty cell."""

import functools
import json
from collections.abc import Sequence
from typing import Any, NamedTuple

Board = tuple[tuple[int, ...], ...]

DIRECTIONS = ("N", "E", "S", "W")
settings: dict[str, Any] = {"size": 4, "spawn": [[2, 9], [4, 1]]}
"""Of the game that is being played. `spawn` lists new tiles with their weights."""

_NAMES = {
    name: direction
    for direction, words in zip(DIRECTIONS, ("north up", "east right", "south down", "west left"))
    for name in (direction.lower(), *words.split())
}


class Move(NamedTuple):
    """`board` is without the new tile."""

    direction: str
    board: Board
    points: int


class Spawn(NamedTuple):
    board: Board
    chance: float


def read(line: str) -> Board:
    return tuple(map(tuple, json.loads(f"[{line.strip()[1:-1]}]")))


def slide(board: Sequence[Sequence[int]], direction: str) -> Move:
    """The board is unchanged if nothing can move that way. "n", "north" and "up" all mean "N"."""
    if direction not in DIRECTIONS:
        direction = _direction(direction)
    upright, backwards = direction in "NS", direction in "ES"
    lines = zip(*board) if upright else map(tuple, board)
    slid = [_slide_line(line, backwards) for line in lines]
    tiles = [line for line, _points in slid]
    after = tuple(zip(*tiles) if upright else tiles)
    return Move(direction, after, sum(points for _line, points in slid))


def moves(board: Sequence[Sequence[int]]) -> list[Move]:
    """The slides that change the board."""
    before = tuple(map(tuple, board))
    return [move for way in DIRECTIONS if (move := slide(before, way)).board != before]


def empty_cells(board: Sequence[Sequence[int]]) -> list[tuple[int, int]]:
    """Each as its row and column."""
    return [(y, x) for y, row in enumerate(board) for x, tile in enumerate(row) if not tile]


def spawns(board: Board) -> list[Spawn]:
    """Every board that the new tile can make. Their chances add up to 1."""
    cells, found = empty_cells(board), []
    total = len(cells) * sum(weight for _tile, weight in settings["spawn"])
    for y, x in cells:
        for tile, weight in settings["spawn"]:
            row = (*board[y][:x], tile, *board[y][x + 1 :])
            found.append(Spawn((*board[:y], row, *board[y + 1 :]), weight / total))
    return found


def _direction(written: object) -> str:
    if isinstance(written, str) and written.strip().lower() in _NAMES:
        return _NAMES[written.strip().lower()]
    valid = '"N" (up), "E" (right), "S" (down) or "W" (left)'
    raise ValueError(f"a direction is {valid}, not {written!r}")


@functools.lru_cache(maxsize=100_000)
def _slide_line(line: tuple[int, ...], backwards: bool) -> tuple[tuple[int, ...], int]:
    waiting = [tile for tile in (line if backwards else reversed(line)) if tile]
    slid, points = [], 0
    while waiting:
        tile = waiting.pop()
        if waiting and waiting[-1] == tile:
            tile += waiting.pop()
            points += tile
        slid.append(tile)
    slid += [0] * (len(line) - len(slid))
    return tuple(reversed(slid) if backwards else slid), points
