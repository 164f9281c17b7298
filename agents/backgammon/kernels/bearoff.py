"""Solving short bear-offs for both sides at once, with the cube, from the last checker back."""

from agents.backgammon.kernels import Floats, Integers, inner, kernel
from agents.backgammon.kernels.plays import ROLL_CHANCES, ROLLS
from agents.backgammon.kernels.primitives import places_above
from games.backgammon.kernels import HOME_POINTS, Board

# Who may double: nobody, the side on roll, its opponent, or both.
CUBELESS, OWNED, OPPONENTS, CENTRED, COLUMNS = range(5)


@kernel
def any_home(boards: Board) -> bool:
    """Whether both sides are home in any of these boards."""
    for at in range(len(boards)):
        board = boards[at]
        if (places_above(board, 0, 0) | places_above(board, 1, 0)) >> HOME_POINTS + 1 == 0:
            return True
    return False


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
