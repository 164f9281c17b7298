"""Finds out whether a seat can force a win in a game on a grid, by trying every defence.

The search is depth-first, and tries first the moves that leave the fewest replies: in chess the
checks. It knows nothing but the rules. A game must not punish a repetition as Go does, since
the table of known positions ignores the way to them.
"""

from typing import Any, NamedTuple

import numpy as np

from games.boards.grid.position import MAX_CELLS, MAX_MOVES, POSITION, Play, Position, Positions
from games.core.kernels import int64, lean_decorators

PROVEN, REFUTED, TOO_DEEP, UNFINISHED = range(4)
DEEPEST = 63

_TABLE_SIZE = 1 << 16
_LEAST_SORTED_DEPTH = 3
_TRIED = 1 << 14
_FACTORS = np.random.default_rng(0).integers(2**63, size=MAX_CELLS + 6)
_ENTRY = np.dtype([("key", "i8"), ("depth", "i1"), ("answer", "i1"), ("slot", "i1")], align=True)
_FRAME = np.dtype(
    [("key", "i8"), ("ranks", "i2", MAX_MOVES), ("slot", "i2"), ("answer", "i1"), ("state", "i1")],
    align=True,
)
_NEW, _HINTED, _RANKED = range(3)

_kernel, _inner, _, _ = lean_decorators("agents.search.grid_solver", "games.boards")


class Solver(NamedTuple):
    """What one thread needs. Questions about one game may share it, and then take less work."""

    table: Any
    frames: Any
    line: Positions  # the position in question, and those after it


def new_solver() -> Solver:
    room = DEEPEST + 2
    return Solver(np.zeros(_TABLE_SIZE, _ENTRY), np.zeros(room, _FRAME), np.zeros(room, POSITION))


@_inner
def _key(position: Position, attacker: int) -> int:
    key = _FACTORS[-1] * (2 * position.plies + attacker + 1) + _FACTORS[-2] * position.quiet
    for piece in range(3):
        key += _FACTORS[MAX_CELLS + piece] * (
            position.hands[0, piece] + 8 * position.hands[1, piece]
        )
    for cell in range(position.rows * position.columns):
        key += _FACTORS[cell] * position.cells[cell]
    return int64(key)


@_inner
def _enter(solver: Solver, ply: int, attacker: int, depth: int) -> int:
    """The answer if it takes no search, or else UNFINISHED."""
    position, frame = solver.line[ply], solver.frames[ply]
    if position.ending:
        # A draw by repetition holds only after these very moves.
        return PROVEN if position.winner == attacker else TOO_DEEP if position.repeats else REFUTED
    if depth == 0:
        return TOO_DEEP
    frame.key = _key(position, attacker)
    entry, frame.state, frame.slot = solver.table[frame.key & (_TABLE_SIZE - 1)], _NEW, -1
    frame.answer = REFUTED if position.plies % 2 == attacker else PROVEN
    if entry.key == frame.key:
        holds = entry.depth <= depth if entry.answer == PROVEN else entry.depth >= depth
        if holds or entry.answer == REFUTED:
            return int64(entry.answer)
        frame.slot = entry.slot
    return UNFINISHED


@_inner
def _next_slot(frame: Any, count: int) -> int:
    best = 0
    for slot in range(count):
        if frame.ranks[slot] < frame.ranks[best]:
            best = slot
    if frame.ranks[best] == _TRIED:
        return -1
    frame.ranks[best] = _TRIED
    return best


@_inner
def _settles(solver: Solver, ply: int, attacker: int, answer: int) -> bool:
    """Take in the answer for the move just tried. True if the other moves do not matter."""
    frame = solver.frames[ply]
    settles = (answer == PROVEN) == (solver.line[ply].plies % 2 == attacker)
    if settles or answer == TOO_DEEP:
        frame.answer = answer
    return bool(settles)


@_inner
def _leave(solver: Solver, ply: int, depth: int) -> int:
    frame = solver.frames[ply]
    entry = solver.table[frame.key & (_TABLE_SIZE - 1)]
    entry.key, entry.depth, entry.answer, entry.slot = frame.key, depth, frame.answer, frame.slot
    return int64(frame.answer)


@_kernel
def solve(play: Play, solver: Solver, attacker: int, depth: int, most: int) -> tuple[int, int]:
    """Whether the attacker wins `solver.line[0]` within `depth` plies, and the moves tried.

    REFUTED says that no depth would do, and UNFINISHED that `most` moves did not.
    """
    line, ply, work = solver.line, int64(0), 0
    answer = _enter(solver, ply, attacker, depth)
    while work < most:
        if answer != UNFINISHED:
            if ply == 0:
                return answer, work
            ply -= 1
            if _settles(solver, ply, attacker, answer):
                answer = _leave(solver, ply, depth - ply)
                continue
        position, frame = line[ply], solver.frames[ply]
        if frame.state == _NEW and frame.slot >= 0:
            frame.state = _HINTED
        else:
            for slot in range(0 if frame.state == _RANKED else position.move_count):
                frame.ranks[slot] = _TRIED if slot == frame.slot else 0
                if depth - ply >= _LEAST_SORTED_DEPTH and position.move_count > 1:
                    line[ply + 1] = position
                    play(line[ply + 1], int64(position.moves[slot]))
                    frame.ranks[slot] = max(frame.ranks[slot], line[ply + 1].move_count)
                    work += 1
            frame.state, frame.slot = _RANKED, _next_slot(frame, int64(position.move_count))
        if frame.slot < 0:
            answer = _leave(solver, ply, depth - ply)
            continue
        line[ply + 1] = position
        play(line[ply + 1], int64(position.moves[frame.slot]))
        ply, work = ply + 1, work + 1
        answer = _enter(solver, ply, attacker, depth - ply)
    return UNFINISHED, work
