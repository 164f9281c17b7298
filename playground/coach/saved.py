"""Positions that a visitor keeps, each with a note. Nobody else sees them."""

from typing import TYPE_CHECKING

from django.db import transaction

from agents.backgammon.review.kinds import position_kind
from games.core import Json
from playground.coach.models import SavedPosition
from playground.common.errors import Refusal
from playground.common.names import printable
from playground.live.creation import admit_host
from playground.visitors.identity import lock_visitor

if TYPE_CHECKING:
    from games.backgammon import State

MAX_SAVED = 1000
MAX_NOTE = 1000


def key_of(state: "State") -> Json:
    """The same for one position, whichever ID named it."""
    from games.backgammon.ids import xgid

    return {"position": xgid(state), "cubeless": not state.rules.cube}


def facts_of(state: "State") -> Json:
    """Runs kernels."""
    from agents.backgammon.stakes import MAX_MATCH_LENGTH
    from games.backgammon import legal_plays

    if state.dice:
        has_choice = len(legal_plays(state.position, state.dice)) > 1
    else:
        has_choice = state.may_double(state.turn)
    can_be_judged = state.rules.length <= MAX_MATCH_LENGTH
    return {"kind": position_kind(*state.position), "has_choice": has_choice and can_be_judged}


def clean_note(typed: str) -> str:
    """Raises Refusal."""
    if len(typed) > MAX_NOTE:
        raise Refusal("invalid", "A note has at most %d characters.", MAX_NOTE)
    return "\n".join(map(printable, typed.splitlines())).strip()


def save(visitor: str, key: Json, facts: Json, note: str) -> None:
    """A position that is already saved gets the new note. Raises Refusal."""
    admit_host(visitor)
    with transaction.atomic():
        lock_visitor(visitor)
        owned = SavedPosition.objects.filter(owner_id=visitor)
        if owned.filter(**key).update(note=note):
            return
        if owned.count() >= MAX_SAVED:
            raise Refusal("forbidden", "You have %d saved positions. Delete some first.", MAX_SAVED)
        SavedPosition.objects.create(owner_id=visitor, note=note, **key, **facts)
