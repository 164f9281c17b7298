"""Lets the review of a whole match stand for the reviews of its parts.

A migration calls this too, so it reaches the models only through the reviews that it is given.
"""

import json
import zlib
from typing import Any

from django.db.models import F, Q, QuerySet, TextField, Value
from django.db.models.functions import StrIndex

from games.core import Json
from playground.coach.matching import changes_seats, is_part, trace_in


def merge_parts(review: Any) -> None:
    """For a review that has its report. A part keeps its page, and no longer counts."""
    reviews = type(review).objects.filter(owner_id=review.owner_id, length=review.length)
    review.trace = trace_in(_report(review))
    review.save(update_fields=["trace"])
    for other in overlapping(reviews, review.trace).exclude(id=review.id):
        part, whole = sorted((review, other), key=_completeness)
        # A game that was played here is never part of another, although a seed can repeat it.
        if part.game_id is None and is_part(part.trace, whole.trace):
            _merge(part, whole)
            if part is review:
                return


def overlapping(reviews: QuerySet[Any], trace: str) -> QuerySet[Any]:
    """Those finished ones that count, and that contain this trace or lie within it."""
    text = Value(trace, TextField())
    found = reviews.filter(part_of=None).exclude(trace="")
    found = found.alias(inner=StrIndex(text, F("trace")), outer=StrIndex(F("trace"), text))
    matching: QuerySet[Any] = found.filter(Q(inner__gt=0) | Q(outer__gt=0))
    return matching.order_by("played", "id") if trace else matching.none()


def _completeness(review: Any) -> tuple[int, bool, int]:
    return len(review.trace), review.game_id is not None, sum(review.score)


def _merge(part: Any, whole: Any) -> None:
    """The whole inherits the owner's side, and how far each mistake has been practised."""
    if whole.seat is None and part.seat is not None:
        whole.seat = part.seat ^ changes_seats(_report(part), _report(whole))
        whole.save(update_fields=["seat"])
    for mistake in part.mistakes.all():
        alike = Q(position=mistake.position) | Q(loss=mistake.loss)
        same = whole.mistakes.filter(alike, action=mistake.action, due__lt=mistake.due)
        same.update(streak=mistake.streak, due=mistake.due)
    type(part).objects.filter(Q(id=part.id) | Q(part_of=part)).update(part_of=whole)


def _report(review: Any) -> Json:
    report: Json = json.loads(zlib.decompress(review.report))
    return report
