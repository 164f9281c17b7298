"""The coach's front page, and uploads."""

from django.core.files.uploadedfile import UploadedFile
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from games.core import Json
from playground.coach import practice, progress, reviews
from playground.coach.views.guards import as_refusal, json_view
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
@as_refusal()
def page(request: HttpRequest) -> HttpResponse:
    visitor = visitor_id(request)
    owned = reviews.counted_reviews(visitor).select_related("job").order_by("-played", "id")
    listed = Paginator(owned, _REVIEWS_A_PAGE).get_page(request.GET.get("page"))
    finished = games_of(visitor).filter(kind=Backgammon.name, status=Status.FINISHED, sealed=False)
    unreviewed = finished.exclude(reviews__owner_id=visitor)[:_UNREVIEWED_GAMES]
    context = {
        "page": listed,
        "rows": [(review, progress.own_rating(review)) for review in listed],
        "history": progress.history(visitor),
        "blunders": practice.blunders_of(visitor).count(),
        "due": practice.due_blunders(visitor).count(),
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
