"""Remembers what the tutor held back, so that the game's review grades it."""

from typing import TYPE_CHECKING

from django.db import transaction

from playground.coach.models import Attempt
from playground.common.errors import Refusal
from playground.live.history import state_at
from playground.live.models import Game, Status
from playground.visitors.identity import lock_visitor

if TYPE_CHECKING:
    from games.backgammon.transcript import Turn

MAX_ATTEMPTS = 10
"""That are kept of one decision."""


def record_attempt(game: Game, visitor: str, seq: int, action: str) -> None:
    """Of the decision that is due. Raises InputError."""
    from games.backgammon import BACKGAMMON

    if game.status != Status.PLAYING or seq != game.seq:
        raise Refusal("stale")
    if game.actor not in game.seats.filter(visitor_id=visitor).values_list("number", flat=True):
        raise Refusal("out_of_turn")
    if not game.practice:
        raise Refusal("forbidden", "The tutor has not been asked in this game.")
    if action.partition(" ")[0] not in ("move", "roll", "double", "take", "pass", "beaver"):
        raise Refusal("illegal", "The tutor grades only plays and cube decisions.")
    BACKGAMMON.apply(state_at(game, seq), action)
    with transaction.atomic():
        lock_visitor(visitor)
        if game.attempts.filter(seq=seq).count() < MAX_ATTEMPTS:
            Attempt.objects.get_or_create(game=game, seq=seq, action=action)


def attempts_in(game: Game) -> list["Turn"]:
    from games.backgammon.transcript import Turn

    attempts = game.attempts.order_by("seq", "id")
    return [Turn(state_at(game, attempt.seq), attempt.action) for attempt in attempts]
