"""The rules of 2048 on boards of exponents, in place. Tests hold them to `games.twenty48`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.core.kernels import int64, lean_decorators
from games.core.splitmix import GAMMA, below
from games.twenty48.state import OPENING_TILES

Boards = NDArray[np.uint8]
"""By game and cell, row by row. 0 is an empty cell, and n the tile 2**n."""
Masks = NDArray[np.int8]
"""By game and direction: N, E, S, W."""
Spawns = NDArray[np.int64]
"""A row for each new tile: its exponent, and the sum of the weights up to its own."""
Flags = NDArray[np.bool_]
Counters = Any

COUNTERS = np.dtype(
    [("random", np.uint64), *((name, np.int64) for name in ("score", "steps", "moves", "idle"))]
)
MAX_IDLE = 100
"""So many masked actions in a row truncate an episode, which could otherwise last for ever."""
_USUAL_SIZE = 4

kernel, inner, inlined, _ = lean_decorators(__name__, "games.core", "games.twenty48")


@kernel
def reset_some(
    counters: Counters, boards: Boards, masks: Masks, spawns: Spawns, size: int, chosen: Flags
) -> None:
    for game in range(len(boards)):
        if chosen[game]:
            _reset(counters[game], boards[game], masks[game], spawns, size)


@kernel
def step_one(
    counters: Counters, boards: Boards, masks: Masks, spawns: Spawns, size: int, action: int
) -> tuple[float, bool, bool, int]:
    """The first game's reward, whether it is terminated or truncated, and its score."""
    own = counters[0]
    points = _step(own, boards[0], masks[0], spawns, size, action)
    return float(points), _is_stuck(masks[0]), own.idle >= MAX_IDLE, own.score


@kernel
def step_all(
    counters: Counters,
    boards: Boards,
    masks: Masks,
    spawns: Spawns,
    size: int,
    actions: NDArray[np.int64],
    most_steps: int,
    rewards: NDArray[np.float64],
    ended: Flags,
) -> bool:
    """False, with nothing changed, if an action is no direction.

    The rows of `ended` are the terminations and the truncations. A game that had either begins
    anew instead of moving.
    """
    for action in actions:
        if not 0 <= action < masks.shape[1]:
            return False
    for game in range(len(boards)):
        own, board, mask = counters[game], boards[game], masks[game]
        if ended[0, game] or ended[1, game]:
            _reset(own, board, mask, spawns, size)
            rewards[game] = 0
        elif size == _USUAL_SIZE:  # With a constant size, the loops unroll.
            rewards[game] = _step(own, board, mask, spawns, int64(_USUAL_SIZE), actions[game])
        else:
            rewards[game] = _step(own, board, mask, spawns, size, actions[game])
        ended[0, game] = _is_stuck(mask)
        ended[1, game] = own.idle >= MAX_IDLE or own.steps >= most_steps
    return True


@inner
def _reset(own: Counters, board: Boards, mask: Masks, spawns: Spawns, size: int) -> None:
    own.score = own.steps = own.moves = own.idle = 0
    for cell in range(size * size):
        board[cell] = 0
    for _ in range(OPENING_TILES):
        _spawn(own, board, spawns, size)
    _fill_mask(board, mask, size)


@inlined
def _step(own: Counters, board: Boards, mask: Masks, spawns: Spawns, size: int, action: int) -> int:
    own.steps += 1
    if not mask[action]:
        own.idle += 1
        return 0
    points = _slide(board, size, action)
    own.score += points
    own.moves += 1
    own.idle = 0
    _spawn(own, board, spawns, size)
    _fill_mask(board, mask, size)
    return points


@inlined
def _slide(board: Boards, size: int, direction: int) -> int:
    """Without branches on the tiles, which a processor could not predict."""
    across, along = (size, 1) if direction % 2 else (1, size)
    wall, points = 0, 0
    if direction == 1 or direction == 2:
        wall, along = (size - 1) * along, -along
    for line in range(size):
        first = wall + line * across
        free, waiting = first, 0
        for place in range(size):
            cell = np.uint64(first + place * along)
            tile = int64(board[cell])
            board[cell] = 0
            is_tile = int64(tile != 0)
            merges = int64(tile == waiting) & is_tile
            board[np.uint64(free - merges * along)] = tile + merges
            free += (is_tile - merges) * along
            points += merges << (tile + 1)
            waiting = (waiting * (1 - is_tile) + tile) * (1 - merges)
    return points


@inlined
def _spawn(own: Counters, board: Boards, spawns: Spawns, size: int) -> None:
    empty = 0
    for cell in range(size * size):
        empty += board[cell] == 0
    own.random += GAMMA
    wanted = below(own.random, empty)
    chosen = seen = 0
    for cell in range(size * size):
        seen += board[cell] == 0
        chosen += seen <= wanted
    own.random += GAMMA
    ticket, kind = below(own.random, spawns[-1, 1]), 0
    for row in range(len(spawns)):
        kind += ticket >= spawns[row, 1]
    board[chosen] = spawns[kind, 0]


@inlined
def _fill_mask(board: Boards, mask: Masks, size: int) -> None:
    north = east = south = west = False
    for line in range(size):
        for place in range(size - 1):
            left, right = board[line * size + place], board[line * size + place + 1]
            west |= (right != 0) & ((left == 0) | (left == right))
            east |= (left != 0) & ((right == 0) | (left == right))
            upper, lower = board[place * size + line], board[place * size + line + size]
            north |= (lower != 0) & ((upper == 0) | (upper == lower))
            south |= (upper != 0) & ((lower == 0) | (upper == lower))
    mask[0], mask[1], mask[2], mask[3] = north, east, south, west


@inlined
def _is_stuck(mask: Masks) -> bool:
    return not (mask[0] | mask[1] | mask[2] | mask[3])
