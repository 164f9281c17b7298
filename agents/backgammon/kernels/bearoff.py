"""Looking bear-offs up in the tables, and solving the short ones for both sides at once."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agents.backgammon.kernels import Doubles, Floats, Integers, inner, kernel
from agents.backgammon.kernels.cube import CUBE_LEVELS, SINGLE_WIN, Stakes
from agents.backgammon.kernels.plays import ROLL_CHANCES, ROLLS
from agents.backgammon.kernels.primitives import places_above
from games.backgammon.kernels import CHECKERS, HOME_POINTS, OFF, Board

# Who may double: nobody, the side on roll, its opponent, or both.
CUBELESS, OWNED, OPPONENTS, CENTRED, COLUMNS = range(5)
NOT_SHORT = -1

BINOMIALS = np.array(
    [[math.comb(n, k + 1) for k in range(HOME_POINTS)] for n in range(CHECKERS + HOME_POINTS)]
)


class Tables(NamedTuple):
    """The first three have a row for each home board's rank."""

    last_off: Floats  # the chances of needing 0, 1, 2, ... rolls
    first_off: Floats
    numbers: Integers  # in the two-sided table, or NOT_SHORT
    two_sided: Floats  # by [side on roll, other side, who may double], without a double now


@kernel
def any_home(boards: Board) -> bool:
    """Whether both sides are home in any of these boards."""
    found = False
    for at in range(len(boards)):
        found |= _is_home(boards[at])
    return found


@kernel
def mark_short(tables: Tables, boards: Board, marks: NDArray[np.bool_]) -> None:
    """Set the marks of the boards that the two-sided table covers."""
    for at in range(len(boards)):
        marks[at] |= min(_numbers(tables, boards[at])) != NOT_SHORT


@kernel
def look_up_outcomes(tables: Tables, boards: Board, outcomes: Floats) -> None:
    """Replace the outcomes of the side on roll, wherever both sides are home."""
    for at in range(len(boards)):
        board = boards[at]
        if not _is_home(board):
            continue
        ours, theirs = _rank(board[0]), _rank(board[1])
        our_rolls, their_rolls = tables.last_off[ours], tables.last_off[theirs]
        if min(tables.numbers[ours], tables.numbers[theirs]) == NOT_SHORT:
            wins = _no_later(our_rolls, their_rolls)
        else:
            wins = (
                tables.two_sided[tables.numbers[ours], tables.numbers[theirs], CUBELESS] + 1
            ) / 2
        won = 0.0 if board[1, OFF] else _no_later(our_rolls, tables.first_off[theirs])
        lost = 0.0 if board[0, OFF] else 1 - _no_later(tables.first_off[ours], their_rolls)
        for outcome, chance in enumerate((0.0, lost, 1 - wins - lost, wins - won, won, 0.0)):
            outcomes[at, outcome] = max(0.0, min(chance, 1.0))


@kernel
def look_up_equities(
    tables: Tables, boards: Board, stakes: Stakes, side: int, equities: Doubles
) -> None:
    """Replace the money equities of `side`, who is on roll, in the boards that are short."""
    for at in range(len(boards)):
        ours, theirs = _numbers(tables, boards[at])
        for level in range(0 if min(ours, theirs) == NOT_SHORT else CUBE_LEVELS):
            for owner in range(2):
                column = OWNED * (stakes.may_double[side, level] and (level == 0 or owner == side))
                if stakes.may_double[1 - side, level] and (level == 0 or owner != side):
                    column += OPPONENTS
                cube = stakes.payoffs[side, level, SINGLE_WIN]
                equities[at, level, owner] = cube * tables.two_sided[ours, theirs, column]


@inner
def _is_home(board: Board) -> bool:
    return (places_above(board, 0, 0) | places_above(board, 1, 0)) >> HOME_POINTS + 1 == 0


@inner
def _rank(side: Board) -> int:
    """As `bearoff.rank` does for many."""
    rank = checkers = 0
    for point in range(HOME_POINTS):
        checkers += side[point + 1]
        rank += BINOMIALS[checkers + point, point]
    return rank


@inner
def _numbers(tables: Tables, board: Board) -> tuple[int, int]:
    if not _is_home(board):
        return NOT_SHORT, NOT_SHORT
    return tables.numbers[_rank(board[0])], tables.numbers[_rank(board[1])]


@inner
def _no_later(ours: Floats, theirs: Floats) -> float:
    """The chance that we need no more rolls than they do."""
    chance = done = 0.0
    for rolls in range(len(theirs)):
        done += ours[rolls] if rolls < len(ours) else 0
        chance += done * theirs[rolls]
    return chance


@kernel
def solve(
    moves: Integers, ends: Integers, firsts: Integers, rolling: Floats, moved: Floats, best: Floats
) -> None:
    """Write the equities of a side that is `rolling` without a double, and of one that has `moved`.

    Both have a row for the side's home board, and COLUMNS for each board of the other side. They
    come filled in for finished games. Boards are numbered by pips, those with p from `firsts[p]`.
    With roll r, board b reaches `moves[ends[b, r] : ends[b, r + 1]]`. `best` is scratch space.
    """
    most = len(firsts) - 2
    for total in range(2, 2 * most + 1):
        for pips in range(max(1, total - most), min(most, total - 1) + 1):
            others = firsts[total - pips], firsts[total - pips + 1]
            start, stop = COLUMNS * others[0], COLUMNS * others[1]
            for ours in range(firsts[pips], firsts[pips + 1]):
                _mean_of_best(moves, ends[ours], moved, start, best, rolling[ours, start:stop])
                for theirs in range(others[0], others[1]):
                    _turn_round(rolling[ours, COLUMNS * theirs :], moved[theirs, COLUMNS * ours :])


@inner
def _mean_of_best(
    moves: Integers, ends: Integers, moved: Floats, start: int, best: Floats, mean: Floats
) -> None:
    """Against many boards of the other side at once, which lets the processor use vectors."""
    for at in range(len(mean)):
        mean[at], best[at] = 0, -1
    for roll in range(len(ROLLS)):
        for move in moves[ends[roll] : ends[roll + 1]]:
            after = moved[move, start:]
            for at in range(len(mean)):
                best[at] = max(best[at], after[at])
        for at in range(len(mean)):
            mean[at] += ROLL_CHANCES[roll] * best[at]
            best[at] = -1


@inner
def _turn_round(rolling: Floats, moved: Floats) -> None:
    """The side on roll doubles if that gains, and the other passes if that loses less."""
    doubled = min(2 * rolling[OPPONENTS], 1.0)
    moved[CUBELESS], moved[OWNED] = -rolling[CUBELESS], -rolling[OPPONENTS]
    moved[OPPONENTS] = -max(rolling[OWNED], doubled)
    moved[CENTRED] = -max(rolling[CENTRED], doubled)
