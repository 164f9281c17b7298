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
            raise InputError("the ID has both players on point %(point)s", point=point)
    return position


def checked_dice(first: int, second: int) -> Dice | None:
    if first == second == 0:
        return None
    if not (1 <= first <= 6 and 1 <= second <= 6):
        raise InputError("the ID has the dice %(first)s-%(second)s", first=first, second=second)
    return first, second


def checked_state(state: State) -> State:
    length = state.rules.length
    if length and max(state.score) >= length:
        raise InputError(
            "the ID has a score of %(score)s in a match to %(length)s",
            score=max(state.score),
            length=length,
        )
    if state.phase is Phase.DOUBLED and state.dice:
        raise InputError("the ID has a double after the roll")
    return state


def _side(places: Sequence[int]) -> Side:
    if sum(places) > CHECKERS:
        raise InputError(
            "the ID gives a player %(places)s checkers; the most is %(checkers)s",
            places=sum(places),
            checkers=CHECKERS,
        )
    return (CHECKERS - sum(places), *places)
