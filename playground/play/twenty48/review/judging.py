"""Judges a stretch of a game's log, so that no request costs more than another."""

from collections.abc import Sequence

import msgspec

from games.core import Entry
from games.core.replay import replay
from games.twenty48 import DIRECTIONS, TWENTY48, Cells, State
from playground.common.languages.text import translated
from playground.play.twenty48.review.verdicts import Grade, grade_of, reason_for

STEPS_A_REQUEST = 1000
MAX_REVIEWED_STEPS = 40_000
"""The last ones of a longer game. A move and its new tile are two steps."""

_PLIES = 3
_CONFIRMING_PLIES = 4
"""For a move that would be graded, since some small faults vanish at this depth."""


class Move(msgspec.Struct, omit_defaults=True):
    """`number` counts from 1, and recurs after an undo. `cells` and `score` are from before it."""

    number: int
    cells: Cells
    score: int
    played: str
    dangers: dict[str, float]  # after each legal direction, the least first
    grade: Grade | None = None
    reason: str = ""


def judge_moves(state: State, log: Sequence[Entry]) -> list[Move]:
    """Of the entries that follow `state`. Boards that have outgrown the network are left out."""
    from playground.play.twenty48.review.dangers import Dangers

    search, moves = Dangers(), []
    for (_actor, action), after in zip(log, replay(TWENTY48, state, log), strict=True):
        if action in DIRECTIONS and (dangers := search.at(state, _PLIES)):
            if grade_of(dangers[action], min(dangers.values())):
                dangers = search.at(state, _CONFIRMING_PLIES)
            moves.append(_judged(state, action, dangers))
        state = after
    return moves


def _judged(state: State, played: str, dangers: dict[str, float]) -> Move:
    rounded = {name: float(f"{danger:.3g}") for name, danger in dangers.items()}
    ranked = sorted(rounded, key=lambda name: (rounded[name], name != played))
    grade = grade_of(rounded[played], rounded[ranked[0]])
    reason = translated(reason_for(state, played, ranked[0])) if grade else ""
    listed = {name: rounded[name] for name in ranked}
    return Move(state.moves + 1, state.cells, state.score, played, listed, grade, reason)
