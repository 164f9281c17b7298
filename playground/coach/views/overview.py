"""The coach's front page with the visitor's PR over time, and uploads."""

from django.core.files.uploadedfile import UploadedFile
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from agents.backgammon.review.ratings import BLUNDER
from games.core import Json
from playground.coach import progress, reviews
from playground.coach.models import Mistake, SavedPosition, in_reviews_of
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


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    visitor = visitor_id(request)
    owned = reviews.counted_reviews(visitor).select_related("job").order_by("-played", "id")
    listed = Paginator(owned, _REVIEWS_A_PAGE).get_page(request.GET.get("page"))
    finished = games_of(visitor).filter(kind=Backgammon.name, status=Status.FINISHED, sealed=False)
    unreviewed = finished.exclude(reviews__owner_id=visitor)[:_UNREVIEWED_GAMES]
    mistakes = Mistake.objects.filter(in_reviews_of(visitor))
    is_blunder = Q(loss__gte=BLUNDER)
    counts = mistakes.aggregate(
        mistakes=Count("id"),
        blunders=Count("id", filter=is_blunder),
        waiting=Count("id", filter=is_blunder & Q(due__lte=timezone.now())),
    )
    context = counts | {
        "page": listed,
        "history": progress.pr_history(visitor),
        "kinds": progress.by_kind(visitor),
        "saved": SavedPosition.objects.filter(owner_id=visitor).count(),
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
