"""Moving checkers, as Numba kernels.

A board is int8[2, 26]: row 0 is the mover and row 1 the opponent, each in their own numbering,
with borne-off checkers at 0 and the bar at 25. The mover's point p is the opponent's 25 - p.
"""

import numpy as np
from numpy.typing import NDArray

from games.core.kernels import KernelCompiler, int64

# These kernels never allocate, which spares them Numba's reference counting on every call.
_compile = KernelCompiler("games.backgammon")
kernel = _compile(_nrt=False, no_cfunc_wrapper=True)
# On a busy server, getting the GIL back would take far longer than these do.
_brief = _compile(_nrt=False, no_cfunc_wrapper=True, nogil=False)

Board = NDArray[np.int8]
Plays = NDArray[np.int8]
"""int8[MAX_PLAYS, 4, 2]: each play's steps as (origin, target). Origin 0 ends a short play."""
Steps = NDArray[np.int8]
"""int8[n, 4, 3]: each play's steps as (origin, target, hit), and zeros after a short play."""

OFF = 0
BAR = 25
HOME_POINTS = 6
CHECKERS = 15
# Four equal steps shared among 15 checkers, C(18, 4), and room for the play being built.
MAX_PLAYS = 3061


def empty_plays() -> Plays:
    return np.zeros((MAX_PLAYS, 4, 2), np.int8)


def plays_of_roll(board: Board, first_die: int, second_die: int) -> Plays:
    plays = np.empty((MAX_PLAYS, 4, 2), np.int8)  # Zeroing would give up the GIL.
    return plays[: _count_plays(board, first_die, second_die, plays)]


def make_plays(board: Board, plays: Plays) -> tuple[Steps, Board]:
    """For each play: its steps, and the board after it."""
    count = len(plays)
    steps, results = np.empty((count, 4, 3), np.int8), np.empty((count, 2, BAR + 1), np.int8)
    write_plays(board, plays, results, steps)
    return steps, results


def steps_and_results(board: Board, die: int) -> tuple[NDArray[np.int8], Board]:
    """For each way to play one die: its origin and target, and the board after it."""
    plays, results = np.empty((CHECKERS, 4, 2), np.int8), np.empty((CHECKERS, 2, BAR + 1), np.int8)
    count = _make_single_steps(board, die, plays, results)
    return plays[:count, 0], results[:count]


@kernel
def rearmost(board: Board, side: int) -> int:
    """The highest place that holds one of this side's checkers."""
    place = BAR
    while place > OFF and board[side, place] == 0:
        place -= 1
    return place


@kernel
def step_target(board: Board, origin: int, die: int, rear: int) -> int:
    """Where this die takes a checker from `origin`, or -1. `rear` is the mover's rearmost."""
    if board[0, origin] == 0 or (rear == BAR and origin != BAR):
        return -1
    target = origin - die
    if target > OFF:
        return target if board[1, BAR - target] < 2 else -1
    return OFF if rear <= HOME_POINTS and (target == OFF or origin == rear) else -1


@kernel
def make_step(board: Board, origin: int, target: int) -> bool:
    """Move one checker in place, and tell whether it hit."""
    board[0, origin] -= 1
    board[0, target] += 1
    if target == OFF or board[1, BAR - target] == 0:
        return False
    board[1, BAR - target] = 0
    board[1, BAR] += 1
    return True


@kernel
def unmake_step(board: Board, origin: int, target: int, hit: bool) -> None:
    board[0, origin] += 1
    board[0, target] -= 1
    if hit:
        board[1, BAR - target] = 1
        board[1, BAR] -= 1


@kernel
def generate_plays(board: Board, first_die: int, second_die: int, plays: Plays) -> int:
    """Fill `plays` with one play for each distinct legal result, and return how many.

    The board is changed while this runs, and restored.
    """
    if first_die == second_die:
        return _doubles(board, first_die, plays)
    high, low = max(first_die, second_die), min(first_die, second_die)
    count = _two_steps(board, high, low, plays, int64(0))
    count = _two_steps(board, low, high, plays, count)
    if count == 0:
        count = _one_step(board, high, plays)
    if count == 0:
        count = _one_step(board, low, plays)
    return count


@_brief
def _count_plays(board: Board, first_die: int, second_die: int, plays: Plays) -> int:
    return generate_plays(board, first_die, second_die, plays)


@_brief
def write_plays(board: Board, plays: Plays, results: Board, steps: Steps) -> None:
    """As `make_plays`, into these arrays."""
    for index in range(len(plays)):
        _copy(board, results[index])
        going = True
        for step in range(4):
            going = going and plays[index, step, 0] != OFF
            origin, target = going * plays[index, step, 0], going * plays[index, step, 1]
            steps[index, step, 0], steps[index, step, 1] = origin, target
            steps[index, step, 2] = going and make_step(
                results[index], int64(origin), int64(target)
            )


@_brief
def _make_single_steps(board: Board, die: int, plays: Plays, results: Board) -> int:
    count = _one_step(board, die, plays)
    for index in range(count):
        _copy(board, results[index])
        make_step(results[index], int64(plays[index, 0, 0]), int64(plays[index, 0, 1]))
    return count


@kernel
def _copy(board: Board, into: Board) -> None:
    for side in range(2):
        for place in range(BAR + 1):
            into[side, place] = board[side, place]


@kernel
def _one_step(board: Board, die: int, plays: Plays) -> int:
    count = 0
    rear = rearmost(board, int64(0))
    for origin in range(rear, OFF, -1):
        target = step_target(board, origin, die, rear)
        if target >= 0:
            plays[count, 0, 0], plays[count, 0, 1], plays[count, 1, 0] = origin, target, 0
            count += 1
    return count


@kernel
def _two_steps(board: Board, first_die: int, second_die: int, plays: Plays, count: int) -> int:
    rear = rearmost(board, int64(0))
    for origin in range(rear, OFF, -1):
        target = step_target(board, origin, first_die, rear)
        if target < 0:
            continue
        hit = make_step(board, origin, target)
        next_rear = rearmost(board, int64(0))
        # Whatever is legal at all is also legal with the higher origin first.
        for next_origin in range(origin, OFF, -1):
            next_target = step_target(board, next_origin, second_die, next_rear)
            if next_target >= 0:
                plays[count, 0, 0], plays[count, 0, 1] = origin, target
                plays[count, 1, 0], plays[count, 1, 1] = next_origin, next_target
                plays[count, 2, 0] = 0
                plays[count, 3, 0], plays[count, 3, 1] = 0, hit
                count += _is_new(plays, count)
        unmake_step(board, origin, target, hit)
    return count


@kernel
def _is_new(plays: Plays, index: int) -> bool:
    """Equal results start from the same origin. The unused last cell marks a first-step hit."""
    for other in range(index):
        if plays[other, 0, 0] == plays[index, 0, 0] and _result(plays, other) == _result(
            plays, index
        ):
            return False
    return True


@kernel
def _result(plays: Plays, index: int) -> int:
    """A number that tells apart the results of two-step plays from one first origin."""
    target, next_origin = int64(plays[index, 0, 1]), int64(plays[index, 1, 0])
    next_target = int64(plays[index, 1, 1])
    if target == next_origin:
        return next_target + 32 * target * int64(plays[index, 3, 1])
    return min(target, next_target) + 32 * max(target, next_target) + 1024 * next_origin


@kernel
def _doubles(board: Board, die: int, plays: Plays) -> int:
    """Walk all step sequences whose origins never rise; each has a result of its own.

    The sequence being built sits in the last row of `plays`, and `hits` is a stack of bits.
    """
    path = MAX_PLAYS - 1
    count = longest = depth = hits = 0
    origin = rear = rearmost(board, int64(0))
    while depth > 0 or origin > OFF:
        if depth == 4 or origin == OFF:
            depth -= 1
            origin = int64(plays[path, depth, 0])
            unmake_step(board, origin, int64(plays[path, depth, 1]), hits & 1 == 1)
            hits >>= 1
            rear = max(rear, origin)
            origin -= 1
            continue
        target = step_target(board, origin, die, rear)
        if target < 0:
            origin -= 1
            continue
        plays[path, depth, 0], plays[path, depth, 1] = origin, target
        hits = hits << 1 | make_step(board, origin, target)
        rear = rearmost(board, int64(0))
        depth += 1
        if depth > longest:
            longest, count = depth, 0
        if depth == longest:
            _keep_path(plays, count, depth)
            count += 1
    return count


@kernel
def _keep_path(plays: Plays, index: int, length: int) -> None:
    for step in range(4):
        plays[index, step, 0] = plays[MAX_PLAYS - 1, step, 0] if step < length else 0
        plays[index, step, 1] = plays[MAX_PLAYS - 1, step, 1]
