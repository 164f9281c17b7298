"""What must hold of a state that was read from an ID."""

from collections.abc import Sequence

from games.backgammon.kernels import BAR, CHECKERS
from games.backgammon.position import Dice, Position, Side
from games.backgammon.state import Phase, State
from games.core import InputError


def checked_position(mover: Sequence[int], opponent: Sequence[int]) -> Position:
    """Each side is given as its points 1 to 24 and its bar."""
    position = Position(_side(mover), _side(opponent))
    for point in range(1, BAR):
        if position.mover[point] and position.opponent[BAR - point]:
            raise InputError(f"the ID has both players on point {point}")
    return position


def checked_dice(first: int, second: int) -> Dice | None:
    if first == second == 0:
        return None
    if not (1 <= first <= 6 and 1 <= second <= 6):
        raise InputError(f"the ID has the dice {first}-{second}")
    return first, second


def checked_state(state: State) -> State:
    length = state.rules.length
    if length and max(state.score) >= length:
        raise InputError(f"the ID has a score of {max(state.score)} in a match to {length}")
    if state.phase is Phase.DOUBLED and state.dice:
        raise InputError("the ID has a double after the roll")
    return state


def _side(places: Sequence[int]) -> Side:
    if sum(places) > CHECKERS:
        raise InputError(f"the ID gives a player {sum(places)} checkers; the most is {CHECKERS}")
    return (CHECKERS - sum(places), *places)
