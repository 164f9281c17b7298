"""Deletes the games that were begun and forgotten. docs/limits.md states the rule."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet

from playground.live.models import Game, Status

BARELY_BEGUN_STEPS = 20
BARELY_BEGUN_DAYS = 30
UNFINISHED_DAYS = 400
"""As long as a visitor's cookie lasts."""

_BATCH = 200


def delete_idle_games(now: datetime) -> int:
    """Gives how many went. Any process may call it: each batch is one short transaction."""
    deleted = 0
    while True:
        with transaction.atomic():
            # The lock keeps a game that is played again just now from going with the batch.
            batch = list(_idle(now).select_for_update().values_list("id", flat=True)[:_BATCH])
            Game.objects.filter(id__in=batch).delete()
        deleted += len(batch)
        if len(batch) < _BATCH:
            return deleted


def _idle(now: datetime) -> QuerySet[Game]:
    """Never a finished game, a room's, or a bot's practice, which goes with its run."""
    barely_begun = Q(seq__lt=BARELY_BEGUN_STEPS, updated__lt=now - timedelta(BARELY_BEGUN_DAYS))
    forgotten = Q(updated__lt=now - timedelta(UNFINISHED_DAYS))
    unfinished = Game.objects.filter(overseer="").exclude(status=Status.FINISHED)
    return unfinished.filter(barely_begun | forgotten).exclude(seats__program=True)
