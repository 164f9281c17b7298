"""A 2048 contest bot to build on. Start by improving `judge`.

Run it with: playground 2048 contest "python bot.py"
Only moves go to standard output. To debug, use print(..., file=sys.stderr).
"""

import json
import sys

Board = list[list[int]]


def slide_row(row: list[int]) -> list[int]:
    """Slide one row to the left. A tile merges at most once."""
    tiles = [tile for tile in row if tile]
    slid = []
    while tiles:
        tile = tiles.pop(0)
        if tiles and tiles[0] == tile:
            tile += tiles.pop(0)
        slid.append(tile)
    return slid + [0] * (len(row) - len(slid))


def transpose(board: Board) -> Board:
    return [[row[column] for row in board] for column in range(len(board))]


def slide(board: Board, direction: str) -> Board:
    """The board after a move, before the new tile appears."""
    if direction == "W":
        return [slide_row(row) for row in board]
    if direction == "E":
        return [slide_row(row[::-1])[::-1] for row in board]
    return transpose(slide(transpose(board), "W" if direction == "N" else "E"))


def judge(board: Board) -> float:
    """Higher is better. This one wants large tiles near the top left corner."""
    return sum(tile / 2 ** (y + x) for y, row in enumerate(board) for x, tile in enumerate(row))


def choose(board: Board) -> str:
    legal = [direction for direction in "NESW" if slide(board, direction) != board]
    return max(legal, key=lambda direction: judge(slide(board, direction)), default="N")


if __name__ == "__main__":
    # Each line is one board: ([2, 0, 0, 2],[16, 4, 0, 0],[4, 64, 8, 0],[2, 8, 4, 2])
    for line in sys.stdin:
        rows = json.loads("[" + line.strip()[1:-1] + "]")
        print(choose(rows), flush=True)  # Without the flush, the client would wait in vain.
