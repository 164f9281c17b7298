"""Deletes the games that were begun and forgotten. docs/limits.md states the rule."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from playground.live.digests import with_known_rules
from playground.live.models import Game, Seat, Status

BARELY_BEGUN_STEPS = 20
BARELY_BEGUN_DAYS = 30
UNFINISHED_DAYS = 400
"""As long as a visitor's cookie lasts."""

_BATCH = 200


def delete_idle_games(now: datetime) -> int:
    """Gives how many went. Any process may call it: each batch is one short transaction."""
    idle, deleted = _idle(now).values_list("id", flat=True), 0
    found = list(idle.all())
    for start in range(0, len(found), _BATCH):
        with transaction.atomic():
            # A game that has been played meanwhile stays.
            batch = list(idle.filter(id__in=found[start : start + _BATCH]).select_for_update())
            Game.objects.filter(id__in=batch).delete()
        deleted += len(batch)
    return deleted


def _idle(now: datetime) -> QuerySet[Game]:
    """Never a finished game, a room's, a bot's practice, or one whose file is missing."""
    barely_begun = Q(seq__lt=BARELY_BEGUN_STEPS, updated__lt=now - timedelta(BARELY_BEGUN_DAYS))
    forgotten = Q(updated__lt=now - timedelta(UNFINISHED_DAYS))
    practising = Seat.objects.filter(game=OuterRef("id"), program=True, visitor=OuterRef("host"))
    unfinished = Game.objects.filter(with_known_rules(), room_id="").exclude(status=Status.FINISHED)
    return unfinished.filter(barely_begun | forgotten).exclude(Exists(practising))
