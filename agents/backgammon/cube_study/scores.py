"""One position's cube action at every score of a short match."""

import itertools
from dataclasses import replace
from typing import NamedTuple

from agents.backgammon.cube_action import CubeAction
from agents.backgammon.lookahead import Search
from games.backgammon import Phase, Rules, State

LENGTH = 7


class Away(NamedTuple):
    """What one player needs. At one point, the game is the Crawford game or comes after it."""

    points: int
    crawford: bool = False


class AtScore(NamedTuple):
    """`action` is None where the player on turn cannot double."""

    state: State
    action: CubeAction | None


def aways(state: State) -> list[Away]:
    """The grid's rows, and its columns. A Crawford game has no turned cube."""
    crawford = [Away(1, crawford=True)] if state.cube == 1 else []
    return crawford + [Away(points) for points in range(1, LENGTH + 1)]


def score_grid(search: Search, state: State, plies: int) -> list[list[AtScore | None]]:
    """Rows are for the player on turn. None stands where there is no such score."""
    grid: dict[Away, list[AtScore | None]] = {away: [] for away in aways(state)}
    for ours, theirs in itertools.product(grid, repeat=2):
        moved = _at_score(state, ours, theirs)
        grid[ours].append(_judged(search, moved, plies) if moved else None)
    return list(grid.values())


def for_money(search: Search, state: State, plies: int) -> AtScore:
    if state.rules.length:
        state = replace(state, rules=Rules(), score=(0, 0), crawford=False)
    return _judged(search, state, plies)


def _at_score(state: State, ours: Away, theirs: Away) -> State | None:
    crawford = ours.crawford or theirs.crawford
    if crawford and ours.points == theirs.points:
        return None
    length = max(state.rules.length, LENGTH)
    first, second = (ours, theirs) if state.turn == 0 else (theirs, ours)
    score = length - first.points, length - second.points
    return replace(state, rules=Rules(length=length), score=score, crawford=crawford)


def _judged(search: Search, state: State, plies: int) -> AtScore:
    if not state.may_double(state.turn):
        return AtScore(replace(state, phase=Phase.ROLL), None)
    return AtScore(state, search.cube_action(state, plies))
