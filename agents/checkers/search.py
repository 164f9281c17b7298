"""The search, for a state of the game."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from agents.checkers.kernels import search as kernels
from agents.checkers.kernels.terms import measure
from agents.checkers.polynomial import TERMS, Coefficients
from games.boards.checkers import State
from games.boards.checkers.game import MAX_QUIET_PLIES
from games.boards.checkers.kernels import MAX_MOVES, Board, play
from games.core import InputError

MAX_DEPTH = 12
_EVENT_KINDS = ("enter", "score", "back_up", "cut_off")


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
        return abs(self.score) > kernels.WIN / 2


def terms_at_end(board: Board, moves: Sequence[int] = ()) -> Coefficients:
    """The terms after these moves, for the side that is to move before them."""
    for move in moves:
        board = play(board, move)
    terms = np.empty(len(TERMS))
    measure(board, terms)
    return -terms if len(moves) % 2 else terms


class Search:
    """Keeps scratch space, so one thread uses it at a time. It logs up to `events` steps."""

    def __init__(self, events: int = 0) -> None:
        self._space = kernels.Workspace(
            frames=np.zeros(kernels.MAX_PLIES, kernels.FRAME),
            moves=np.zeros((kernels.MAX_PLIES, MAX_MOVES), np.int64),
            merit=np.zeros((2, kernels.MOVE_KEYS), np.int64),
            terms=np.zeros(len(TERMS)),
            seen=np.zeros((MAX_QUIET_PLIES + 1, len(Board._fields)), np.int64),
            events=np.zeros(events, kernels.EVENT),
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
                "the checkers search looks 1 to %(max_depth)s plies ahead, not %(depth)s",
                max_depth=MAX_DEPTH,
                depth=depth,
            )
        if state.ending:
            raise InputError("the game is over")
        space, quiet = self._space, len(state.earlier)
        space.merit[:] = space.totals[:] = 0
        space.seen[: quiet + 1] = (*state.earlier, state.board)
        plan = kernels.Plan(coefficients, depth, prune, quiet, shuffle)
        score = kernels.search(space, plan, state.board, only)
        root = space.frames[0]
        return Line(score, root["line"][: root["line_length"]].tolist(), int(space.totals[0]))

    def story(self) -> Iterator[Event]:
        """The logged steps of the last search."""
        for kind, ply, move, value in self._space.events[: self._space.totals[1]].tolist():
            mover = ply - (kind in (kernels.ENTER, kernels.SCORE))
            score = 0.0 if kind == kernels.ENTER else -value if ply % 2 else value
            yield Event(_EVENT_KINDS[kind], mover, move, score)
