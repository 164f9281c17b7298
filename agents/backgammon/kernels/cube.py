"""Cubeful equity, by Janowski's blend of a dead cube and a fully live one.

That blend is too kind to a side that is about to be doubled, so `_expect_doubles` corrects it.

Money play and matches differ only in their Stakes. Equities come as [position, level, owner]:
at level n the cube has been turned n more times. Level 0 is the cube as it stands, twice over.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agents.backgammon.kernels import Doubles, Floats, inner, kernel
from agents.backgammon.kernels.inputs import in_contact
from games.backgammon.kernels import BAR, CHECKERS, OFF, Board

CUBE_LEVELS = 8
SINGLE_LOSS, SINGLE_WIN = 2, 3

_EXTRA_SPREAD = 1.5  # of a double's gain, which also varies with who owns the cube; fitted
_TINY = 1e-9

_Knot = tuple[float, float]
"""A winning chance and the equity there."""


class Stakes(NamedTuple):
    """What is being played for. Side 0 is on turn; a single game at the present cube pays 1."""

    payoffs: Floats  # [side, level, outcome]
    may_double: NDArray[np.bool_]  # [side, level]; above level 0, provided that it owns the cube
    limit: float  # the most that level 0 can pay, which is 1 under the Jacoby rule
    money: bool = False


@kernel
def estimate_equities(
    boards: Board, outcomes: Floats, stakes: Stakes, side: int, equities: Doubles
) -> None:
    """Write the equities of `side`, who is on roll in each board and does not double now."""
    for at in range(len(boards)):
        efficiency, volatility = _cube_model(boards[at])
        janowski(outcomes[at], efficiency, stakes, side, equities[at])
        if volatility:
            _expect_doubles(outcomes[at], volatility, stakes, side, equities[at])


@kernel
def take_cube_action(stakes: Stakes, side: int, equities: Doubles) -> None:
    """Raise the equities of `side` wherever a double does better than rolling."""
    for at in range(len(equities)):
        for level in range(CUBE_LEVELS - 1):
            cash = stakes.payoffs[side, level, SINGLE_WIN]
            doubled = min(equities[at, level + 1, 1 - side], cash)
            for owner in range(2):
                if stakes.may_double[side, level] and (level == 0 or owner == side):
                    equities[at, level, owner] = max(equities[at, level, owner], doubled)


@inner
def _cube_model(board: Board) -> tuple[float, float]:
    """The cube's efficiency, and the volatility. The more of a game is left, the smaller its steps.

    These lines are fitted to the results of self-play, by the pips of the race's leader.
    """
    ours = theirs = 0
    for place in range(BAR + 1):
        ours, theirs = ours + place * board[0, place], theirs + place * board[1, place]
    left = min(ours, theirs, 167) / 100
    if in_contact(board):
        return 0.56 + 0.13 * left, 1.43 - 0.59 * left
    # With the opponent one roll from the end, nobody gets another chance to double.
    return (0.0, 0.0) if board[1, OFF] >= CHECKERS - 2 else (0.4 + 0.36 * min(left, 1.0), 1.05)


@inner
def _expect_doubles(
    outcomes: Floats, volatility: float, stakes: Stakes, side: int, equities: Doubles
) -> None:
    """Allow for each side's next chance to double, which comes after further rolls.

    By then a winning chance of p has moved by about `volatility` times p(1 - p).
    """
    other, wins, above = 1 - side, outcomes[3] + outcomes[4] + outcomes[5], 0.0
    for level in range(CUBE_LEVELS - 1, -1, -1):
        payoffs, swing = stakes.payoffs[side, level], 0.0
        for outcome in range(len(outcomes)):
            share = volatility * ((outcome >= SINGLE_WIN) - wins)
            swing += share * outcomes[outcome] * payoffs[outcome]
        ours, theirs = (
            _must_time_its_double(stakes, side, level),
            _must_time_its_double(stakes, other, level),
        )
        for owner in range(2):
            equity = equities[level, owner]
            if ours and (level == 0 or owner == side):
                taken, cash = equities[level + 1, other], np.float64(payoffs[SINGLE_WIN])
                equity = _with_double(equity, taken, cash, swing, above)
            if theirs and (level == 0 or owner == other):
                taken, drop = equities[level + 1, side], np.float64(payoffs[SINGLE_LOSS])
                equity = -_with_double(-equity, -taken, -drop, swing, above)
            equities[level, owner] = equity
        above = swing


@inner
def _must_time_its_double(stakes: Stakes, side: int, level: int) -> bool:
    """Whether this side may double, and has something to lose by it."""
    return bool(stakes.may_double[side, level]) and not _doubles_for_free(stakes, side, level)


@inner
def _with_double(waiting: float, taken: float, cash: float, swing: float, doubled: float) -> float:
    """The mean of the best cube action, as `waiting` moves by `swing` and `taken` by `doubled`."""
    unless_passed = _mean_of_larger(waiting, taken, _EXTRA_SPREAD * (doubled - swing))
    return -_mean_of_larger(-unless_passed, -max(waiting, cash), doubled)


@inner
def _mean_of_larger(first: float, second: float, spread: float) -> float:
    """When their difference moves by about `spread`, and in rare cases by up to twice that."""
    nearness = max(1 - abs(first - second) / max(2 * spread, _TINY), 0.0)
    return max(first, second) + max(spread, 0.0) * nearness**4 / 4


@kernel
def janowski(
    outcomes: Floats, efficiency: float, stakes: Stakes, side: int, equities: Doubles
) -> None:
    """Work down from the top level, since each take point rests on the recubes above it."""
    other = 1 - side
    wins = min(1.0, np.float64(outcomes[3] + outcomes[4] + outcomes[5]))
    take_point, cash_point = 0.0, 1.0
    for level in range(CUBE_LEVELS - 1, -1, -1):
        payoffs = stakes.payoffs[side, level]
        drop, cash = np.float64(payoffs[SINGLE_LOSS]), np.float64(payoffs[SINGLE_WIN])
        lost = (0.0, _mean_payoff(outcomes[:3], payoffs[:3], drop))
        won = (1.0, _mean_payoff(outcomes[3:], payoffs[3:], cash))
        low = (take_point, drop) if stakes.may_double[other, level] else lost
        high = (cash_point, cash) if stakes.may_double[side, level] else won
        for owner in range(2):
            theirs, ours = level == 0 or owner == other, level == 0 or owner == side
            start, end = low if theirs else lost, high if ours else won
            start, end = (lost, start) if wins < start[0] else (start, end)
            start, end = (end, won) if wins > end[0] else (start, end)
            dead = _equity_at(wins, lost, won)
            equity = dead + efficiency * (_equity_at(wins, start, end) - dead)
            if theirs and _doubles_for_free(stakes, other, level):
                equity = min(equity, max(equities[level + 1, side], drop))
            equities[level, owner] = (
                equity if level else max(-stakes.limit, min(equity, stakes.limit))
            )
        if level:
            take_point = _chance_at(stakes.payoffs[side, level - 1, SINGLE_LOSS], lost, high)
            cash_point = _chance_at(stakes.payoffs[side, level - 1, SINGLE_WIN], low, won)


@inner
def _doubles_for_free(stakes: Stakes, side: int, level: int) -> bool:
    """Whether a loss already costs this side the match, so that it doubles at its next turn."""
    payoffs = stakes.payoffs[side]
    if not stakes.may_double[side, level]:
        return False
    return bool(payoffs[level, SINGLE_LOSS] == payoffs[level + 1, SINGLE_LOSS])


@inner
def _mean_payoff(chances: Floats, payoffs: Floats, if_impossible: float) -> float:
    total, weight = _TINY * if_impossible, _TINY
    for outcome in range(len(chances)):
        total += chances[outcome] * payoffs[outcome]
        weight += chances[outcome]
    return total / weight


@inner
def _equity_at(wins: float, start: _Knot, end: _Knot) -> float:
    return start[1] + (end[1] - start[1]) * (wins - start[0]) / max(end[0] - start[0], _TINY)


@inner
def _chance_at(equity: float, start: _Knot, end: _Knot) -> float:
    return start[0] + (end[0] - start[0]) * (equity - start[1]) / max(end[1] - start[1], _TINY)
