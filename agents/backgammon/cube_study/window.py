"""Take points, gammon values and the doubling window.

All come from the cube model that the search uses at its leaves. The chance of winning varies,
while each side keeps its share of gammons among its wins. So they hold for a typical position with
these chances, and a search of the actual rolls can differ.
"""

import bisect
import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from agents.backgammon.cube_action import (
    DECIMALS,
    DOUBLE_PASS,
    CubeAction,
    CubeEquities,
    most_without_doubling,
)
from agents.backgammon.kernels import Floats
from agents.backgammon.kernels.cube import (
    CUBE_LEVELS,
    SINGLE_LOSS,
    SINGLE_WIN,
    Stakes,
    estimate_equities,
    janowski,
)
from agents.backgammon.stakes import stakes_of
from games.backgammon import State

# Halfway between the tenths of a percent, so that each boundary comes out rounded to one.
_STEPS = 1000
_WINS = [(step + 0.5) / _STEPS for step in range(_STEPS)]
_NO_GAMMONS = (0, 0, 0.5, 0.5, 0, 0)


class TakePoints(NamedTuple):
    """The least chance of winning with which the taker should take."""

    dead: float  # if the cube is never turned again
    live: float  # if every redouble comes at the perfect moment
    typical: float  # as usual with so much of the game left


class Zone(NamedTuple):
    """The doubler's chances of winning at which this is the cube action."""

    verdict: str
    start: float
    end: float


class GammonValues(NamedTuple):
    """What a gammon adds to a win, as a share of what a win adds to a loss. By side."""

    cube: int
    values: list[float]


def gammon_values(state: State) -> list[GammonValues]:
    """At the present cube, and after a take if the player on turn, who is side 0, may double."""
    payoffs, found = stakes_of(state).payoffs, []
    for level in range(1 + state.may_double(state.turn)):
        loss, win, gammon = payoffs[:, level, SINGLE_LOSS : SINGLE_WIN + 2].T
        values = (gammon - win) / (win - loss) * (level > 0 or state.gammons_count)
        found.append(
            GammonValues(state.cube << level, [round(each, DECIMALS) for each in values.tolist()])
        )
    return found


def take_points(state: State, outcomes: Sequence[float] = _NO_GAMMONS) -> TakePoints:
    """For a double by the player on turn, whose `outcomes` these are."""
    stakes, spread = stakes_of(state), _with_wins(outcomes, _WINS)
    equities = np.empty((CUBE_LEVELS, 2))

    def with_live_cube(chances: Floats) -> float:
        janowski(chances, 1.0, stakes, 0, equities)
        return float(equities[1, 1])

    def with_typical_cube(chances: Floats) -> float:
        return round(_equities(state, stakes, chances[None])[0][1], DECIMALS)

    doubled = (stakes.payoffs[0, 1].dot, with_live_cube, with_typical_cube)
    takes = (bisect.bisect(spread, DOUBLE_PASS, key=equity) for equity in doubled)
    return TakePoints(*((_STEPS - count) / _STEPS for count in takes))


def zones(state: State, outcomes: Sequence[float]) -> list[Zone]:
    """From 0 to 1, without gaps."""
    verdicts = (action.verdict for action in typical_actions(state, outcomes, _WINS))
    found, start = [], 0
    for verdict, steps in itertools.groupby(verdicts):
        end = start + len(list(steps))
        found.append(Zone(verdict, start / _STEPS, end / _STEPS))
        start = end
    return found


def typical_actions(
    state: State, outcomes: Sequence[float], wins: Sequence[float]
) -> list[CubeAction]:
    """The model's cube action at each of these chances of winning."""
    stakes, spread, actions = stakes_of(state), _with_wins(outcomes, wins), []
    for chances, (no_double, taken) in zip(
        spread.tolist(), _equities(state, stakes, spread), strict=True
    ):
        *_, gammon, backgammon = chances
        waiting = min(no_double, most_without_doubling(stakes, gammon + backgammon, backgammon))
        equities = CubeEquities(round(waiting, DECIMALS), round(taken, DECIMALS), chances, plies=1)
        actions.append(CubeAction(equities, state.may_beaver))
    return actions


def _equities(state: State, stakes: Stakes, spread: Floats) -> list[list[float]]:
    """Of no double, and of double, take."""
    boards = np.repeat(state.position.board()[None], len(spread), axis=0)
    equities = np.empty((len(spread), CUBE_LEVELS, 2))
    estimate_equities(boards, spread, stakes, 0, equities)
    return equities[:, :2, 1].tolist()  # type: ignore[no-any-return]


def _with_wins(outcomes: Sequence[float], wins: Sequence[float]) -> Floats:
    """A row of outcomes for each chance of winning. A side that never wins would win singles."""
    lost, won = (np.array(outcomes) + 1e-9 * np.array(_NO_GAMMONS)).reshape(2, -1)
    rows = np.outer(1 - np.array(wins), lost / lost.sum()), np.outer(wins, won / won.sum())
    return np.hstack(rows).astype(np.float32)
