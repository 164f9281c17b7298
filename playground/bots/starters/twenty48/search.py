"""Expectimax: take the best of your own moves, and the average of the new tiles."""

from functools import cache
from math import log2

import kit

DEPTH = 2  # Your own moves. Each further one takes about 30 times as long.
LOST = -10000


def choose(board: kit.Board) -> str:
    return max(kit.moves(board), key=lambda move: average(move.board, DEPTH - 1)).direction


def best(board: kit.Board, depth: int) -> float:
    return max((average(move.board, depth - 1) for move in kit.moves(board)), default=LOST)


def average(board: kit.Board, depth: int) -> float:
    if depth == 0:
        return judge(board)
    return sum(spawn.chance * best(spawn.board, depth) for spawn in kit.spawns(board))


def judge(board: kit.Board) -> float:
    return sum(map(judge_line, [*board, *zip(*board)]))


@cache
def judge_line(line: tuple[int, ...]) -> float:
    """A good row or column has room, and its tiles only rise or only fall."""
    sizes = [tile and log2(tile) ** 2 for tile in line]
    steps = [sizes[at] - sizes[at - 1] for at in range(1, len(sizes))]
    rises = sum(step for step in steps if step > 0)
    falls = sum(-step for step in steps if step < 0)
    return 4 * line.count(0) - min(rises, falls)
