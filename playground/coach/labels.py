"""What pages call kinds of position, cube errors, actions and scores."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from agents.backgammon.review.kinds import CubeError, PositionKind

if TYPE_CHECKING:
    from django.utils.functional import _StrPromise

    from games.backgammon import State

POSITION_KINDS: "dict[str, _StrPromise]" = {
    PositionKind.OPENING: pgettext_lazy("kind of position", "Opening"),
    PositionKind.MIDDLE_GAME: pgettext_lazy("kind of position", "Middle game"),
    PositionKind.BLITZ: pgettext_lazy("kind of position", "Blitz"),
    PositionKind.PRIME: pgettext_lazy("kind of position", "Prime"),
    PositionKind.HOLDING_GAME: pgettext_lazy("kind of position", "Holding game"),
    PositionKind.BACK_GAME: pgettext_lazy("kind of position", "Back game"),
    PositionKind.LATE_CONTACT: pgettext_lazy("kind of position", "Late contact"),
    PositionKind.RACE: pgettext_lazy("kind of position", "Race"),
    PositionKind.BEAR_OFF: pgettext_lazy("kind of position", "Bear-off"),
}

CUBE_ERRORS: "dict[str, _StrPromise]" = {
    CubeError.MISSED_DOUBLE: gettext_lazy("Missed double"),
    CubeError.WRONG_DOUBLE: gettext_lazy("Wrong double"),
    CubeError.TOO_GOOD: gettext_lazy("Doubled when too good"),
    CubeError.WRONG_TAKE: gettext_lazy("Wrong take"),
    CubeError.WRONG_PASS: gettext_lazy("Wrong pass"),
    CubeError.BEAVER: gettext_lazy("Wrong or missed beaver"),
}


def action_text(action: str) -> str:
    of_cube = {
        "roll": gettext("No double"),
        "double": gettext("Double"),
        "take": gettext("Take"),
        "pass": gettext("Pass"),
        "beaver": gettext("Beaver"),
    }
    return of_cube.get(action) or action.removeprefix("move ")


def task_text(state: "State") -> str:
    """What is to be decided."""
    if state.dice:
        return gettext("%(dice)s to play") % {"dice": f"{max(state.dice)}-{min(state.dice)}"}
    if state.phase == "doubled":
        return gettext("Doubled to %(value)s. Take?") % {"value": 2 * state.cube}
    return gettext("Cube action?") if state.may_double(state.turn) else gettext("On roll")


def score_text(state: "State", seat: int) -> str:
    if not (length := state.rules.length):
        return gettext("Money play")
    away = {"own": length - state.score[seat], "other": length - state.score[1 - seat]}
    text = gettext("%(own)s-away, %(other)s-away") % away
    return text + ", " + gettext("Crawford") if state.crawford else text
