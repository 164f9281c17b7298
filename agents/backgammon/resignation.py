"""When a game is lost whatever the dice do, and by how much. Counted, never estimated."""

import math

from games.backgammon import Position, State
from games.backgammon.kernels import BAR, HOME_POINTS, OFF
from games.backgammon.position import Side, pips, rearmost
from games.backgammon.state import WIN_SIZES

_OUTSIDE_THEIR_HOME = BAR - HOME_POINTS - 1
_NAMES = {size: name for name, size in WIN_SIZES.items()}


def resignation_due(state: State) -> str | None:
    """The resignation that gives away nothing and that leaves the winner nothing to play for."""
    sizes = _possible_losses(state.position)
    if not sizes or state.resignation:
        return None
    enough = max(WIN_SIZES.values()) if state.gammons_count else 1
    if state.rules.length:
        needed = state.rules.length - state.score[1 - state.turn]
        enough = math.ceil(needed / state.cube)
    least, most = min(sizes[0], enough), min(sizes[-1], enough)
    return f"resign {_NAMES[least]}" if least == most else None


def _possible_losses(position: Position) -> range:
    """The sizes that the mover, about to roll, may lose; empty unless the loss is certain."""
    ours, theirs = position
    if any(theirs[HOME_POINTS + 1 :]) or rearmost(ours) + rearmost(theirs) > BAR:
        return range(0)
    rolls_left = _most_rolls(theirs)
    if _fewest_rolls(_sixes(ours, OFF)) <= rolls_left:
        return range(0)
    if ours[OFF]:
        return range(1, 2)
    if _fewest_rolls(_sixes(ours, _OUTSIDE_THEIR_HOME)) > rolls_left:
        return range(3, 4)
    least = 2 if _fewest_rolls(_sixes(ours, HOME_POINTS) + 1) > rolls_left else 1
    return range(least, 4 if rearmost(ours) > _OUTSIDE_THEIR_HOME else 3)


def _sixes(side: Side, goal: int) -> int:
    """How many sixes bring every checker to `goal` or beyond."""
    return sum(count * math.ceil(max(place - goal, 0) / 6) for place, count in enumerate(side))


def _fewest_rolls(sixes: int) -> int:
    return math.ceil(sixes / 4)


def _most_rolls(home: Side) -> int:
    """Bearing off with nothing but 2-1: each checker on an odd point needs a 1 or wastes a pip."""
    odd = sum(home[1::2])
    return max(math.ceil(pips(home) / 3), math.ceil((pips(home) + odd) / 4))
