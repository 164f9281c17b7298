"""A visitor's PR over time. Matches are pooled by decisions, so a long one weighs more."""

import msgspec
from django.utils.translation import gettext as _

from agents.backgammon.review.ratings import Rating
from games.core import Json
from playground.coach.models import Review
from playground.coach.reviews import counted_reviews

RECENT = 10

_MOST_PLOTTED = 200


def own_rating(review: Review) -> Rating | None:
    if review.ratings is None or review.seat is None:
        return None
    return msgspec.convert(review.ratings[review.seat], Rating)


def history(visitor: str) -> Json:
    """Practice games are left out."""
    reviews = counted_reviews(visitor).filter(practice=False).order_by("played", "id")
    rated = [(review, own_rating(review)) for review in reviews]
    dates = [review.played for review, rating in rated if rating and rating.overall.decisions]
    ratings = [rating for _review, rating in rated if rating and rating.overall.decisions]
    points = [
        [index + 1, ratings[index].overall.pr, _recent(ratings[: index + 1]).overall.pr]
        for index in range(max(len(ratings) - _MOST_PLOTTED, 0), len(ratings))
    ]
    recent, ever = _recent(ratings), sum(ratings, Rating())
    return {
        "matches": len(ratings),
        "since": min(dates, default=None),
        "figures": [
            (_("Overall"), recent.overall, ever.overall),
            (_("Checker play"), recent.checker, ever.checker),
            (_("Cube"), recent.cube, ever.cube),
        ],
        "window": RECENT,
        "points": points,
    }


def _recent(ratings: list[Rating]) -> Rating:
    return sum(ratings[-RECENT:], Rating())
