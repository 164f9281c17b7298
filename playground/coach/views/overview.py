"""The coach's front page with the visitor's PR over time, and uploads."""

from django.core.files.uploadedfile import UploadedFile
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from agents.backgammon.review.ratings import Rating
from games.core import Json
from playground.coach import reviews
from playground.coach.models import blunders_of, due_blunders
from playground.coach.views.guards import json_view
from playground.common.errors import Refusal
from playground.common.rates import SharedRateLimit
from playground.live.listing import games_of, summarize
from playground.live.models import Status
from playground.play.backgammon.descriptor import Backgammon
from playground.visitors.hosting import may_host, require_host_key
from playground.visitors.identity import clean_name, visitor_id

_REVIEWS_A_PAGE = 20
_UNREVIEWED_GAMES = 5

_uploads = SharedRateLimit("uploads", per_second=10, burst=500)

_RECENT = 10

_MOST_PLOTTED = 200


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    visitor = visitor_id(request)
    owned = reviews.counted_reviews(visitor).select_related("job").order_by("-played", "id")
    listed = Paginator(owned, _REVIEWS_A_PAGE).get_page(request.GET.get("page"))
    finished = games_of(visitor).filter(kind=Backgammon.name, status=Status.FINISHED, sealed=False)
    unreviewed = finished.exclude(reviews__owner_id=visitor)[:_UNREVIEWED_GAMES]
    context = {
        "page": listed,
        "history": _pr_history(visitor),
        "blunders": blunders_of(visitor).count(),
        "due": due_blunders(visitor).count(),
        "games": [summarize(game, visitor) for game in unreviewed],
        "may_host": may_host(request),
    }
    return render(request, "coach/overview.html", context)


@require_POST
@require_host_key
@json_view
def upload(request: HttpRequest) -> Json:
    """One file a request: a page sends many in turn, and a bad one costs the others nothing."""
    file = request.FILES.get("file")
    if not isinstance(file, UploadedFile):
        raise Refusal("invalid", "No file was sent.")
    if not _uploads.allow(visitor_id(request)):
        raise Refusal("rate")
    player = clean_name(request.POST.get("player", ""))
    review, new = reviews.review_file(file.read(), file.name or "", player, visitor_id(request))
    return {"review": review.get_absolute_url(), "new": new, "seat": review.seat}


def _pr_history(visitor: str) -> Json:
    """Without practice games. Matches are pooled by decisions, so a long one weighs more."""
    counted = reviews.counted_reviews(visitor).filter(practice=False).order_by("played", "id")
    rated = [(review, review.own_rating) for review in counted]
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
        "window": _RECENT,
        "points": points,
    }


def _recent(ratings: list[Rating]) -> Rating:
    return sum(ratings[-_RECENT:], Rating())
