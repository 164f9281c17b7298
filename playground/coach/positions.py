"""Answers about one position, as JSON for the pages. All of it is too slow for the event loop."""

from dataclasses import replace
from typing import TYPE_CHECKING

import msgspec
from django.utils.translation import gettext

from games.core import InputError, Json
from playground.play.backgammon.descriptor import Backgammon

if TYPE_CHECKING:
    from games.backgammon import State

PLIES = 3
DEEP_PLIES = 4
"""Ranking plays at this depth takes a job."""
MOST_CANDIDATES = 10

_DEEPEST_REPLIES = 2


def read_position(text: str, *, cubeless: bool = False) -> "State":
    """Raises InputError."""
    from games.backgammon.ids import read_id
    from games.backgammon.set_up import check_playable

    state = read_id(text)
    check_playable(state)
    rules = msgspec.structs.replace(state.rules, cube=not cubeless)
    return replace(state, rules=rules, game_number=1)


def describe(state: "State") -> Json:
    from games.backgammon import BACKGAMMON
    from games.backgammon.ids import gnubg_id, xgid

    return {
        "id": xgid(state),
        "gnubg_id": gnubg_id(state),
        "view": BACKGAMMON.view(state),
        "legal": Backgammon().legal(state),
        "rules": state.rules,
    }


def after(state: "State", action: str | None) -> "State":
    """Dice that are to be rolled are left to the visitor. Raises InputError."""
    from games.backgammon import BACKGAMMON, Phase
    from games.backgammon.set_up import check_playable

    if action is None:
        return state
    following = BACKGAMMON.apply(state, action)
    if following.result:
        raise InputError("That ends the game.")
    check_playable(following)
    undecided = following.phase in (Phase.DICE, Phase.BEAVERED)
    return replace(following, phase=Phase.ROLL) if undecided else following


def evaluate(state: "State", action: str | None, plies: int) -> Json:
    from agents.backgammon.review.judge import Judge

    verdict = Judge().verdict(state, action, plies, MOST_CANDIDATES)
    return {"decision": verdict.decision, "loss": verdict.loss}


def explain(state: "State", better: str, worse: str, plies: int) -> Json:
    from agents.backgammon.review.judge import Judge
    from playground.coach.wording import why

    return {"why": why(Judge(), state, better, worse, plies, gettext)}


def replies(state: "State", actions: list[str], plies: int) -> Json:
    """One ply less than the plays were searched, so that each column averages to about its play."""
    from agents.backgammon.review.judge import Judge, play_of, replies_to

    judge, depth = Judge(), min(max(plies - 1, 1), _DEEPEST_REPLIES)
    columns = [replies_to(judge, state, play_of(state, action), depth) for action in actions]
    return {"replies": [[reply._asdict() for reply in column] for column in columns]}
