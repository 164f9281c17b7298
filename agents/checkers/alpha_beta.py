"""Alpha-beta search for checkers, in its negamax form.

A position's score, for the side to move, is the best of its moves' negated scores. At the depth
limit it is the polynomial's, once no capture is pending. Alpha is the score that the mover is sure
of already, and beta the most that the opponent will allow. A move that reaches beta ends the search
of its position, since the opponent would never come here: that is a cut-off (`_back_up`).

`_search` keeps a stack of frames in place of recursion, so that it compiles and can log each step.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from agents.checkers.polynomial import TERMS, Coefficients, inner, kernel, measure
from games.boards.checkers import State
from games.boards.checkers.game import MAX_QUIET_PLIES
from games.boards.checkers.kernels import (
    MAX_MOVES,
    Board,
    is_reversible,
    jumpers,
    list_moves,
    play,
    reachable,
)
from games.core import InputError
from games.core.splitmix import GAMMA, below

MAX_DEPTH = 12

WIN = 10_000.0
SHRINK = 1 - 2**-12
"""Scores fade with each ply, so that a near gain is preferred to a far one."""
MAX_PLIES = 40
"""The deepest search, with every piece captured beyond it."""
MOVE_KEYS = 1 << 12
ENTER, SCORE, BACK_UP, CUT_OFF = range(4)
_EVENT_KINDS = ("enter", "score", "back_up", "cut_off")

FRAME = np.dtype(
    [(name, np.int64) for name in ("own", "other", "kings", "quiet", "moves", "tried")]
    + [(name, np.float64) for name in ("alpha", "beta", "best")]
    + [("line", np.int64, MAX_PLIES), ("line_length", np.int64)]
)
EVENT = np.dtype([(name, np.int64) for name in ("kind", "ply", "move")] + [("value", np.float64)])


class Workspace(NamedTuple):
    """`seen` holds the boards of the game that may come again, up to the present one.

    `cut_offs` counts them by move, to try those moves first. `totals` is positions and events.
    """

    frames: NDArray[Any]
    moves: NDArray[np.int64]
    cut_offs: NDArray[np.int64]
    terms: NDArray[np.float64]
    seen: NDArray[np.int64]
    events: NDArray[Any]
    totals: NDArray[np.int64]


class Options(NamedTuple):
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
def _static_score(space: Workspace, options: Options, board: Board) -> float:
    measure(board, space.terms)
    total = 0.0
    for index in range(len(space.terms)):
        total += options.coefficients[index] * space.terms[index]
    return total


@inner
def _enter(space: Workspace, options: Options, board: Board, ply: int) -> None:
    """List the moves of a position, or score it. No position is scored with a capture pending."""
    frame, captures = space.frames[ply], jumpers(board)
    frame.own, frame.other, frame.kings = board
    frame.moves = frame.tried = frame.line_length = 0
    space.totals[0] += 1
    if not (captures or reachable(board)):
        frame.best = -WIN * SHRINK**ply
    elif _is_drawn(space, board, ply, frame.quiet):
        frame.best = 0.0
    elif ply >= options.depth and not captures:
        frame.best = _static_score(space, options, board) * SHRINK**ply
    else:
        frame.moves, frame.best = list_moves(board, space.moves[ply]), -np.inf


@inner
def _next_move(space: Workspace, options: Options, ply: int) -> int:
    frame, moves = space.frames[ply], space.moves[ply]
    chosen = first = frame.tried
    if ply == 0:
        counter = np.uint64(options.shuffle + first) * GAMMA
        chosen += below(counter, frame.moves - first)
    else:
        cut_offs = space.cut_offs[ply % 2]
        for index in range(first + 1, frame.moves):
            if cut_offs[moves[index] % MOVE_KEYS] > cut_offs[moves[chosen] % MOVE_KEYS]:
                chosen = index
    moves[first], moves[chosen] = moves[chosen], moves[first]
    frame.tried += 1
    return int(moves[first])


@inner
def _descend(space: Workspace, options: Options, ply: int) -> None:
    frame, child = space.frames[ply], space.frames[ply + 1]
    board, move = Board(frame.own, frame.other, frame.kings), _next_move(space, options, ply)
    child.alpha, child.beta = -frame.beta, -frame.alpha
    child.quiet = frame.quiet + 1 if is_reversible(board, move) else 0
    _enter(space, options, play(board, move), ply + 1)
    _log(space, ENTER if child.moves else SCORE, ply + 1, move, child.best)


@inner
def _back_up(space: Workspace, options: Options, ply: int) -> None:
    """Take in the score of the move just searched, and skip the rest if it is too good."""
    frame, child = space.frames[ply], space.frames[ply + 1]
    move = space.moves[ply, frame.tried - 1]
    if -child.best > frame.best:
        frame.best, frame.alpha = -child.best, max(frame.alpha, -child.best)
        frame.line[0], frame.line_length = move, child.line_length + 1
        for index in range(child.line_length):
            frame.line[index + 1] = child.line[index]
    _log(space, BACK_UP, ply, move, frame.best)
    if options.prune and frame.best >= frame.beta:
        space.cut_offs[ply % 2, move % MOVE_KEYS] += 1 << max(options.depth - ply, 0)
        for index in range(frame.tried, frame.moves):
            _log(space, CUT_OFF, ply, space.moves[ply, index], frame.best)
        frame.tried = frame.moves


@kernel
def _search(space: Workspace, options: Options, board: Board, only: int) -> float:
    """The score for the side to move, by the move `only` unless that is negative.

    The best line is left in the first frame.
    """
    root = space.frames[0]
    # From a literal 0, Numba would compile the callees twice.
    ply: int = np.int64(0)  # type: ignore[assignment]
    root.alpha, root.beta, root.quiet = -np.inf, np.inf, options.quiet
    _enter(space, options, board, ply)
    if only >= 0:
        space.moves[0, 0], root.moves = only, 1
    while ply or root.tried < root.moves:
        if space.frames[ply].tried < space.frames[ply].moves:
            _descend(space, options, ply)
            ply += 1
        else:
            ply -= 1
            _back_up(space, options, ply)
    return float(root.best)


class Event(NamedTuple):
    """A move at `ply` is entered, scored, backed up or cut off. Scores are the first mover's."""

    kind: str
    ply: int
    move: int
    score: float


class Line(NamedTuple):
    """The best play for both sides, and its score for the side to move."""

    score: float
    moves: list[int]
    positions: int

    @property
    def is_decided(self) -> bool:
        return abs(self.score) > WIN / 2


class Search:
    """Keeps scratch space, so one thread uses it at a time. It logs up to `events` steps."""

    def __init__(self, events: int = 0) -> None:
        self._space = Workspace(
            frames=np.zeros(MAX_PLIES, FRAME),
            moves=np.zeros((MAX_PLIES, MAX_MOVES), np.int64),
            cut_offs=np.zeros((2, MOVE_KEYS), np.int64),
            terms=np.zeros(len(TERMS)),
            seen=np.zeros((MAX_QUIET_PLIES + 1, len(Board._fields)), np.int64),
            events=np.zeros(events, EVENT),
            totals=np.zeros(2, np.int64),
        )

    def best(
        self,
        state: State,
        coefficients: Coefficients,
        depth: int,
        *,
        shuffle: int = 0,
        only: int = -1,
        prune: bool = True,
    ) -> Line:
        """`shuffle` picks among equal moves. With `only`, the line starts with that move."""
        if not 1 <= depth <= MAX_DEPTH:
            raise InputError(
                "the checkers search looks 1 to %(most)s plies ahead, not %(depth)s",
                most=MAX_DEPTH,
                depth=depth,
            )
        if state.ending:
            raise InputError("the game is over")
        space, quiet = self._space, len(state.earlier)
        space.cut_offs[:] = space.totals[:] = 0
        space.seen[: quiet + 1] = (*state.earlier, state.board)
        options = Options(coefficients, depth, prune, quiet, shuffle)
        score = _search(space, options, state.board, only)
        root = space.frames[0]
        return Line(score, root["line"][: root["line_length"]].tolist(), int(space.totals[0]))

    def events(self) -> Iterator[Event]:
        """The logged steps of the last search."""
        for kind, ply, move, value in self._space.events[: self._space.totals[1]].tolist():
            mover = ply - (kind in (ENTER, SCORE))
            score = 0.0 if kind == ENTER else -value if ply % 2 else value
            yield Event(_EVENT_KINDS[kind], mover, move, score)
