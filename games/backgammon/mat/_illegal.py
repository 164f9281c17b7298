"""An illegal play that stood. Files give the position after it, in Snowie's text format."""

import re
from collections.abc import Sequence

from games.backgammon.kernels import BAR, CHECKERS
from games.backgammon.position import Position, Side
from games.backgammon.state import State
from games.core import IllegalAction

Counts = tuple[Sequence[int], Sequence[int]]
"""Each player's checkers on their points 1 to 24 and their bar. Either player may be first."""

# Twelve fields for the match, 26 for the board, and the dice.
_MARKER = re.compile(r"(?i)illegal play ?\((?:[^;]*;){12}((?: ?-?[0-9]{1,2};){26})[0-9; ]*\)")


def counts_in(text: str) -> Counts | None:
    if not (found := _MARKER.fullmatch(text)):
        return None
    board = [int(field) for field in found[1].split(";")[:-1]]
    points = board[1:BAR]
    upward = [max(count, 0) for count in points]
    downward = [max(-count, 0) for count in reversed(points)]
    return [*upward, abs(board[BAR])], [*downward, abs(board[0])]


def marker_for(state: State, mover: int) -> str:
    """`state` follows the play, and is written as its opponent sees it."""
    ours, theirs = state.sides[1 - mover], state.sides[mover]
    board = [-theirs[BAR], *(ours[at] - theirs[BAR - at] for at in range(1, BAR)), ours[BAR]]
    owner = {None: 0, mover: -1, 1 - mover: 1}[state.cube_owner]
    terms = state.rules.length, int(state.rules.jacoby), 0, 0, mover, "a", "b", int(state.crawford)
    fields = *terms, state.score[1 - mover], state.score[mover], state.cube, owner, *board, 0, 0
    return f"Illegal play ({';'.join(map(str, fields))};)"


def position_after(before: Position, counts: Counts) -> Position:
    """Writers differ in whom they name first, so the reading that moves fewer checkers is taken.

    Raises IllegalAction.
    """
    first, second = ((CHECKERS - sum(places), *places) for places in counts)
    shared = any(first[point] and second[BAR - point] for point in range(1, BAR))
    if shared or not (0 <= first[0] <= CHECKERS and 0 <= second[0] <= CHECKERS):
        raise IllegalAction("the position after the illegal play is impossible")
    readings = Position(first, second), Position(second, first)
    after = min(readings, key=lambda reading: _changes(before.opponent, reading.opponent))
    if after.opponent[0] == CHECKERS:
        raise IllegalAction("the position after the illegal play is impossible")
    return after


def _changes(before: Side, after: Side) -> int:
    """Of the side that did not move, whose checkers can only have gone to the bar."""
    return sum(max(after[place] - before[place], 0) for place in range(BAR))
