"""A position as a class's host types it: the moves that lead there from the start."""

from collections.abc import Iterable
from typing import Any

from games.core import InputError
from games.core.errors import quoted
from games.core.file_game import FileGame

START = "start"
_SEPARATORS = " ;,"


def write_moves(actions: Iterable[str]) -> str:
    return "; ".join(actions) or START


def read_moves(game: FileGame, text: str) -> tuple[Any, list[str]]:
    """The state, and the actions. These may hold spaces, so the longest that fits is taken."""
    state, taken = game.start({}), list[str]()
    rest = "" if text.strip().lower() == START else text.strip()
    while rest:
        choices = game.legal_actions(state) or dict(game.chance_outcomes(state))
        fitting = [
            each
            for each in choices
            if rest.startswith(each) and rest[len(each) : len(each) + 1] in _SEPARATORS
        ]
        if not fitting:
            raise InputError(
                "move %(number)d is not legal: %(rest)s", number=len(taken) + 1, rest=quoted(rest)
            )
        taken.append(max(fitting, key=len))
        state, rest = game.apply(state, taken[-1]), rest[len(taken[-1]) :].lstrip(_SEPARATORS)
    return state, taken
