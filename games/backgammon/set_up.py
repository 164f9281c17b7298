"""Play that starts from a given position, not from the opening roll."""

from dataclasses import replace

from games.backgammon.ids import read_id
from games.backgammon.state import Phase, Rules, State
from games.core import InputError, InvalidSettings


def set_up(rules: Rules, position: object) -> State:
    """The state that an ID describes, under these rules. Raises InvalidSettings."""
    try:
        if not isinstance(position, str):
            raise InputError("it must be an XGID or a GNUBG ID")
        state = read_id(position)
        check_playable(state)
        if state.rules.length != rules.length:
            raise InputError("its match length is not that of the settings")
        if not rules.cube and (state.cube > 1 or state.phase is Phase.DOUBLED):
            raise InputError("it uses the cube, and the settings have none")
    except InputError as error:
        raise InvalidSettings("bad position: %(error)s", error=error) from None
    return replace(state, rules=rules, game_number=1)


def check_playable(state: State) -> None:
    """An ID can describe more than the rules can reach. Raises InputError."""
    check_unfinished(state)
    if state.phase is Phase.RESIGNED:
        raise InputError("a resignation is waiting for its answer")
    if state.phase is Phase.DOUBLED and not state.may_double(state.turn):
        raise InputError("the player on turn cannot have doubled")
    if state.crawford and (state.cube > 1 or state.score.count(state.rules.length - 1) != 1):
        raise InputError("a Crawford game has the cube at 1, and one player one point from winning")


def check_unfinished(state: State) -> None:
    if state.position.win_size() or state.position.flipped().win_size():
        raise InputError("the game is over: one player has no checkers left")
