"""Spaced repetition of a visitor's own blunders."""

from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from agents.backgammon.review.ratings import ERROR
from playground.coach.models import Blunder

_AFTER_A_MISS = timedelta(minutes=10)
_DAYS_BY_STREAK = (1, 3, 7, 21, 60, 180)


def blunders_of(visitor: str) -> QuerySet[Blunder]:
    counted = Blunder.objects.filter(review__owner_id=visitor, review__part_of=None)
    return counted.filter(seat=F("review__seat"))


def due_blunders(visitor: str, *, on_cube: bool | None = None) -> QuerySet[Blunder]:
    """The costliest first."""
    due = blunders_of(visitor).filter(due__lte=timezone.now()).order_by("-loss", "id")
    return due if on_cube is None else due.filter(on_cube=on_cube)


def record_answer(blunder: Blunder, loss: float) -> bool:
    """Whether the answer is right. One that comes before its time, or twice, changes nothing."""
    right, now = loss < ERROR, timezone.now()
    days = _DAYS_BY_STREAK[min(blunder.streak, len(_DAYS_BY_STREAK) - 1)]
    Blunder.objects.filter(id=blunder.id, due__lte=now).update(
        streak=blunder.streak + 1 if right else 0,
        due=now + (timedelta(days) if right else _AFTER_A_MISS),
    )
    return right
