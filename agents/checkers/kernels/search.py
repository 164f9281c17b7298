"""Negamax with alpha-beta cut-offs, on a stack of its own so that every step can be logged."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from agents.checkers.kernels.jit import inner, kernel
from agents.checkers.kernels.terms import measure
from games.boards.checkers.game import MAX_QUIET_PLIES
from games.boards.checkers.kernels import (
    Board,
    is_reversible,
    jumpers,
    list_moves,
    play,
    reachable,
)
from games.core.splitmix import GAMMA, below

WIN = 10_000.0
SHRINK = 1 - 2**-12
"""Scores fade with each ply, so that a near gain is preferred to a far one."""
MAX_PLIES = 40
"""The deepest search, with every piece captured beyond it."""
MOVE_KEYS = 1 << 12
ENTER, SCORE, BACK_UP, CUT_OFF = range(4)

FRAME = np.dtype(
    [(name, np.int64) for name in ("own", "other", "kings", "quiet", "moves", "tried")]
    + [(name, np.float64) for name in ("alpha", "beta", "best")]
    + [("line", np.int64, MAX_PLIES), ("line_length", np.int64)]
)
EVENT = np.dtype([(name, np.int64) for name in ("kind", "ply", "move")] + [("value", np.float64)])


class Workspace(NamedTuple):
    """`seen` holds the boards of the game that may come again, up to the present one.

    `merit` counts cut-offs by move, to try those moves first. `totals` is positions and events.
    """

    frames: NDArray[Any]
    moves: NDArray[np.int64]
    merit: NDArray[np.int64]
    terms: NDArray[np.float64]
    seen: NDArray[np.int64]
    events: NDArray[Any]
    totals: NDArray[np.int64]


class Plan(NamedTuple):
    """`quiet` is the present board’s row in `seen`. `shuffle` breaks ties between first moves."""

    coefficients: NDArray[np.float64]
    depth: int
    prune: bool
    quiet: int
    shuffle: int


@inner
def _log(space: Workspace, kind: int, ply: int, move: int, value: float) -> None:
    if space.totals[1] < len(space.events):
        event = space.events[space.totals[1]]
        event.kind, event.ply, event.move, event.value = kind, ply, move, value
        space.totals[1] += 1


@inner
def _is_drawn(space: Workspace, board: Board, ply: int, quiet: int) -> bool:
    """A position that the game has had before counts as the draw that repeating it leads to."""
    for row in range(quiet - ply - ply % 2, -1, -2):
        seen = space.seen[row]
        if ply and Board(seen[0], seen[1], seen[2]) == board:
            return True
    return quiet >= MAX_QUIET_PLIES


@inner
def _static_score(space: Workspace, plan: Plan, board: Board) -> float:
    measure(board, space.terms)
    total = 0.0
    for index in range(len(space.terms)):
        total += plan.coefficients[index] * space.terms[index]
    return total


@inner
def _enter(space: Workspace, plan: Plan, board: Board, ply: int) -> None:
    """List the moves of a position, or score it. No position is scored with a capture pending."""
    frame, captures = space.frames[ply], jumpers(board)
    frame.own, frame.other, frame.kings = board
    frame.moves = frame.tried = frame.line_length = 0
    space.totals[0] += 1
    if not (captures or reachable(board)):
        frame.best = -WIN * SHRINK**ply
    elif _is_drawn(space, board, ply, frame.quiet):
        frame.best = 0.0
    elif ply >= plan.depth and not captures:
        frame.best = _static_score(space, plan, board) * SHRINK**ply
    else:
        frame.moves, frame.best = list_moves(board, space.moves[ply]), -np.inf


@inner
def _next_move(space: Workspace, plan: Plan, ply: int) -> int:
    frame, moves = space.frames[ply], space.moves[ply]
    chosen = first = frame.tried
    if ply == 0:
        counter = np.uint64(plan.shuffle + first) * GAMMA
        chosen += below(counter, frame.moves - first)
    else:
        merit = space.merit[ply % 2]
        for index in range(first + 1, frame.moves):
            if merit[moves[index] % MOVE_KEYS] > merit[moves[chosen] % MOVE_KEYS]:
                chosen = index
    moves[first], moves[chosen] = moves[chosen], moves[first]
    frame.tried += 1
    return int(moves[first])


@inner
def _descend(space: Workspace, plan: Plan, ply: int) -> None:
    frame, child = space.frames[ply], space.frames[ply + 1]
    board, move = Board(frame.own, frame.other, frame.kings), _next_move(space, plan, ply)
    child.alpha, child.beta = -frame.beta, -frame.alpha
    child.quiet = frame.quiet + 1 if is_reversible(board, move) else 0
    _enter(space, plan, play(board, move), ply + 1)
    _log(space, ENTER if child.moves else SCORE, ply + 1, move, child.best)


@inner
def _back_up(space: Workspace, plan: Plan, ply: int) -> None:
    """Take in the score of the move just searched, and skip the rest if it is too good."""
    frame, child = space.frames[ply], space.frames[ply + 1]
    move = space.moves[ply, frame.tried - 1]
    if -child.best > frame.best:
        frame.best, frame.alpha = -child.best, max(frame.alpha, -child.best)
        frame.line[0], frame.line_length = move, child.line_length + 1
        for index in range(child.line_length):
            frame.line[index + 1] = child.line[index]
    _log(space, BACK_UP, ply, move, frame.best)
    if plan.prune and frame.best >= frame.beta:
        space.merit[ply % 2, move % MOVE_KEYS] += 1 << max(plan.depth - ply, 0)
        for index in range(frame.tried, frame.moves):
            _log(space, CUT_OFF, ply, space.moves[ply, index], frame.best)
        frame.tried = frame.moves


@kernel
def search(space: Workspace, plan: Plan, board: Board, only: int) -> float:
    """The score for the side to move, by the move `only` unless that is negative.

    The best line is left in the first frame.
    """
    root = space.frames[0]
    # From a literal 0, Numba would compile the callees twice.
    ply: int = np.int64(0)  # type: ignore[assignment]
    root.alpha, root.beta, root.quiet = -np.inf, np.inf, plan.quiet
    _enter(space, plan, board, ply)
    if only >= 0:
        space.moves[0, 0], root.moves = only, 1
    while ply or root.tried < root.moves:
        if space.frames[ply].tried < space.frames[ply].moves:
            _descend(space, plan, ply)
            ply += 1
        else:
            ply -= 1
            _back_up(space, plan, ply)
    return float(root.best)
