"""What each result is worth: points in money play, and in a match the chance of winning it.

The match equity table is computed here, each score from the shorter ones, with the same cube
model that play uses.
"""

import functools
import statistics
from collections.abc import Callable

import numpy as np

from agents.backgammon.kernels.cube import CUBE_LEVELS, Stakes, janowski
from agents.backgammon.kernels.plays import POINTS
from games.backgammon import State
from games.backgammon.state import MAX_CUBE
from games.core import InputError

MAX_MATCH_LENGTH = 64

# A new game between strong players: single games, gammons and backgammons won.
_WINS = (0.362, 0.132, 0.006)
_NEW_GAME = np.array(_WINS[::-1] + _WINS, np.float32)
# A whole game gives more chances to double well than the rest of one does.
_NEW_GAME_EFFICIENCY = 0.8
# How far the opening roll typically moves a player's chances, which gives the free drop its worth.
_OPENING_SWING = 0.025
_UNLIMITED = 1e9

_Pair = tuple[int, int]
_Access = tuple[bool, bool]


def stakes_of(state: State, *, cubeless: bool = False) -> Stakes:
    """The stakes as the player on turn sees them. Cubeless, the cube stays where it is."""
    seats = state.turn, 1 - state.turn
    in_play = state.rules.cube and not state.crawford and not cubeless
    first, second = in_play and state.may_double(seats[0]), in_play and state.may_double(seats[1])
    length = state.rules.length
    if not length:
        jacoby = in_play and not state.gammons_count
        return _money_stakes(state.cube, (first, second), in_play, jacoby)
    if length > MAX_MATCH_LENGTH:
        raise InputError("the agent plays matches of up to %s points", MAX_MATCH_LENGTH)
    away = length - state.score[seats[0]], length - state.score[seats[1]]
    return _match_stakes(away, state.cube, (first, second), in_play, state.rules.cube)


def match_chance(state: State, equity: float) -> float:
    """The chance of the match that an equity stands for, both for the player on turn."""
    ours, theirs = (state.rules.length - state.score[seat] for seat in (state.turn, 1 - state.turn))
    won, lost = (_after_game((ours, theirs), state.rules.cube, way * state.cube) for way in (1, -1))
    return lost + (won - lost) * (equity + 1) / 2


@functools.cache
def match_equity(away: _Pair, *, post_crawford: bool = False, with_cube: bool = True) -> float:
    """The first player's chance of the match before a game, given the points that each needs."""
    ours, theirs = away
    if min(away) <= 0:
        return float(ours <= 0)
    if ours == theirs:
        return 0.5
    if ours < theirs:
        return 1 - match_equity((theirs, ours), post_crawford=post_crawford, with_cube=with_cube)
    after = functools.partial(_after_game, away, with_cube)
    if with_cube and theirs == 1 and post_crawford:
        # The trailer doubles at once, and the leader drops after a bad start if that is cheaper.
        won = sum(2 * share * after(2 * size) for size, share in enumerate(_WINS, start=1))
        swings = -_OPENING_SWING, _OPENING_SWING
        return statistics.fmean(min((0.5 + swing) * won, after(1)) for swing in swings)
    in_play = with_cube and theirs > 1
    stakes = _match_stakes(away, 1, (in_play, in_play), in_play, with_cube)
    equities = np.empty((CUBE_LEVELS, 2))
    janowski(_NEW_GAME, _NEW_GAME_EFFICIENCY, stakes, 0, equities)
    return after(-1) + (after(1) - after(-1)) * (float(equities[0, 0]) + 1) / 2


def _after_game(away: _Pair, with_cube: bool, points: int) -> float:
    """The first player's chance of the match after winning `points`, or losing if negative."""
    left = max(away[0] - max(points, 0), 0), max(away[1] + min(points, 0), 0)
    return match_equity(left, post_crawford=1 in away, with_cube=with_cube)


@functools.lru_cache(maxsize=256)
def _money_stakes(cube: int, access: _Access, in_play: bool, jacoby: bool) -> Stakes:
    stakes = _stakes(float, access, lambda _, factor: in_play and cube * factor < MAX_CUBE)
    return stakes._replace(limit=1.0 if jacoby else stakes.limit, money=True)


@functools.lru_cache(maxsize=256)
def _match_stakes(
    away: _Pair, cube: int, access: _Access, in_play: bool, with_cube: bool
) -> Stakes:
    after = functools.partial(_after_game, away, with_cube)
    won, lost = after(cube), after(-cube)
    return _stakes(
        lambda points: (2 * after(points * cube) - won - lost) / (won - lost),
        access,
        lambda side, factor: in_play and cube * factor < away[side],
    )


def _stakes(
    payoff: Callable[[int], float], access: _Access, may_redouble: Callable[[int, int], bool]
) -> Stakes:
    """`payoff` takes points, and `may_redouble` a side and a cube, in units of the present cube."""
    factors = [1 << level for level in range(CUBE_LEVELS)]
    ours = np.array([[payoff(int(points) * factor) for points in POINTS] for factor in factors])
    may_double = [
        [access[side], *(may_redouble(side, factor) for factor in factors[1:-1]), False]
        for side in range(2)
    ]
    return Stakes(np.array([ours, -ours[:, ::-1]], np.float32), np.array(may_double), _UNLIMITED)
