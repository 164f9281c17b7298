"""Sliding and merging. A board is its tile values row by row, with 0 for an empty cell."""

import functools
import math
import operator
from collections.abc import Callable
from typing import NamedTuple

Cells = tuple[int, ...]

DIRECTIONS = ("N", "E", "S", "W")
MIN_SIZE = 2
MAX_SIZE = 8


class Slide(NamedTuple):
    cells: Cells
    points: int


def is_tile(value: int) -> bool:
    return value >= 2 and value.bit_count() == 1


def size_of(cells: Cells) -> int:
    return math.isqrt(len(cells))


def rows_of(cells: Cells) -> list[list[int]]:
    size = size_of(cells)
    return [list(cells[start : start + size]) for start in range(0, len(cells), size)]


@functools.cache
def lines(size: int, direction: str) -> tuple[tuple[int, ...], ...]:
    """The cells of each row or column, starting at the wall that the tiles move towards."""
    across, along = (size, 1) if direction in "EW" else (1, size)
    places = range(size) if direction in "NW" else range(size - 1, -1, -1)
    return tuple(tuple(line * across + place * along for place in places) for line in range(size))


def slide(cells: Cells, direction: str) -> Slide:
    """The board before a new tile appears. It is unchanged if the move is not legal."""
    readers, reorder = _readers(len(cells), direction)
    slid: Cells = ()
    points = 0
    for read in readers:
        tiles, gained = _slide_line(read(cells))
        slid += tiles
        points += gained
    return Slide(reorder(slid), points)


def legal_directions(cells: Cells) -> list[str]:
    return [direction for direction in DIRECTIONS if slide(cells, direction).cells != cells]


def is_stuck(cells: Cells) -> bool:
    return all(cells) and not (slide(cells, "N").points or slide(cells, "W").points)


def paths(cells: Cells, direction: str) -> list[tuple[int, int]]:
    """Each tile's cell before and after a slide. Two tiles that merge end in the same cell."""
    readers, _reorder = _readers(len(cells), direction)
    found: list[tuple[int, int]] = []
    for line, read in zip(lines(size_of(cells), direction), readers, strict=True):
        found += _line_paths(line, read(cells))
    return found


@functools.lru_cache(maxsize=16384)
def _line_paths(line: tuple[int, ...], tiles: Cells) -> tuple[tuple[int, int], ...]:
    return tuple((line[start], line[end]) for start, end in _destinations(tiles))


def _destinations(tiles: Cells) -> list[tuple[int, int]]:
    """Pairs form from the wall outwards, and a tile merges once per move."""
    found = []
    end, waiting = -1, 0
    for start, tile in enumerate(tiles):
        if tile:
            end, waiting = (end, 0) if tile == waiting else (end + 1, tile)
            found.append((start, end))
    return found


@functools.lru_cache(maxsize=8192)
def _slide_line(tiles: Cells) -> Slide:
    slid = [0] * len(tiles)
    points = 0
    for start, end in _destinations(tiles):
        points += 2 * slid[end]
        slid[end] += tiles[start]
    return Slide(tuple(slid), points)


_Reader = Callable[[Cells], Cells]


@functools.cache
def _readers(count: int, direction: str) -> tuple[list[_Reader], _Reader]:
    """Functions that pick out each line, and one that puts joined lines back in board order."""
    board_lines = lines(math.isqrt(count), direction)
    joined = [cell for line in board_lines for cell in line]
    reorder = operator.itemgetter(*map(joined.index, range(count)))
    return [operator.itemgetter(*line) for line in board_lines], reorder
