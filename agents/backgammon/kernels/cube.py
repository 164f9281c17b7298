"""Cubeful equity, by Janowski's blend of a dead cube and a fully live one.

Money play and matches differ only in their Stakes. Equities come as [position, level, owner]:
at level n the cube has been turned n more times. Level 0 is the cube as it stands, twice over.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agents.backgammon.kernels import Doubles, Floats, inner, kernel
from agents.backgammon.kernels.inputs import in_contact
from games.backgammon.kernels import CHECKERS, OFF, Board

CUBE_LEVELS = 8
SINGLE_LOSS, SINGLE_WIN = 2, 3

CONTACT_EFFICIENCY = 0.68
_RACE_EFFICIENCY = 0.6
_TINY = 1e-9

_Knot = tuple[float, float]
"""A winning chance and the equity there."""


class Stakes(NamedTuple):
    """What is being played for. Side 0 is on turn; a single game at the present cube pays 1."""

    payoffs: Floats  # [side, level, outcome]
    may_double: NDArray[np.bool_]  # [side, level]; above level 0, provided that it owns the cube
    limit: float  # the most that level 0 can pay, which is 1 under the Jacoby rule


@kernel
def estimate_equities(
    boards: Board, outcomes: Floats, stakes: Stakes, side: int, equities: Doubles
) -> None:
    """Write the equities of `side`, who is on roll in each board and does not double now."""
    for at in range(len(boards)):
        janowski(outcomes[at], _efficiency(boards[at]), stakes, side, equities[at])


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
def _efficiency(board: Board) -> float:
    if in_contact(board):
        return CONTACT_EFFICIENCY
    # With the opponent one roll from the end, nobody gets another chance to double.
    return 0.0 if board[1, OFF] >= CHECKERS - 2 else _RACE_EFFICIENCY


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
