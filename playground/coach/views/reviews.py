"""Reviews, their reports and .mat files, and a game's tutored attempts."""

import zlib

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.core import Json
from playground.coach import reviews
from playground.coach.forms import AttemptForm, ClaimForm, cleaned
from playground.coach.models import Review
from playground.coach.tutor import record_attempt
from playground.coach.views.guards import admit, as_refusal, json_view
from playground.common.downloads import attachment
from playground.common.errors import Refusal
from playground.common.languages.text import from_stored, sentence_of
from playground.jobs.models import Urgency
from playground.jobs.service import failure_of
from playground.live.access import check_open, names_for
from playground.live.models import Game
from playground.play.backgammon.descriptor import Backgammon
from playground.visitors.hosting import may_host
from playground.visitors.identity import visitor_id


@require_POST
@as_refusal()
def review_game(request: HttpRequest, game_id: str) -> HttpResponse:
    admit(request)
    game = _game(game_id)
    _check_host_key(request, game)
    return redirect(reviews.review_game(game, visitor_id(request)))


@require_safe
@as_refusal()
def export(request: HttpRequest, game_id: str) -> HttpResponse:
    from games.backgammon.mat import write_mat

    admit(request)
    game = _game(game_id)
    name = f"backgammon-{game.created:%Y-%m-%d}-{game.id[:6]}.mat"
    text = write_mat(reviews.finished_transcript(game, visitor_id(request)))
    return attachment(text, name, "text/plain; charset=utf-8")


@require_safe
@as_refusal()
def export_review(request: HttpRequest, review_id: str) -> HttpResponse:
    """An uploaded match as GNU Backgammon reads it, whichever program wrote the file."""
    from games.backgammon.mat import read_mat, write_mat

    admit(request)
    review = _open_review(request, review_id)
    if review.game_id:
        return redirect("coach:export", review.game_id)
    name = f"backgammon-{review.played:%Y-%m-%d}-{review.id[:6]}.mat"
    return attachment(write_mat(read_mat(bytes(review.source))), name, "text/plain; charset=utf-8")


@require_safe
@as_refusal()
def page(request: HttpRequest, review_id: str) -> HttpResponse:
    review = _open_review(request, review_id)
    failure = review.job and failure_of(review.job)
    context = {"review": review, "own": review.owner_id == visitor_id(request), "failure": failure}
    template = "coach/waiting.html" if review.ratings is None else "coach/review.html"
    return render(request, template, context)


@require_safe
@json_view
def report(request: HttpRequest, review_id: str) -> Json:
    admit(request)
    review = _open_review(request, review_id)
    if not review.report:
        raise Refusal("waiting", "The review is not ready yet.")
    parts = msgspec.json.decode(zlib.decompress(review.report), type=dict[str, msgspec.Raw])
    notes = [sentence_of(from_stored(note)) for note in msgspec.json.decode(parts["notes"])]
    # Reviews of one game share a report, but not the right to its players' names.
    return {"report": parts | {"notes": notes, "players": review.players}, "seat": review.seat}


@require_POST
@as_refusal()
def restart(request: HttpRequest, review_id: str) -> HttpResponse:
    admit(request)
    review = _own_review(request, review_id)
    _check_host_key(request, review.game)
    reviews.start(review)
    return redirect(review)


@require_POST
def claim(request: HttpRequest, review_id: str) -> HttpResponse:
    review = _own_review(request, review_id)
    reviews.claim(review, cleaned(ClaimForm, request.POST)["seat"])
    return redirect(review) if "stay" in request.POST else redirect("coach:overview")


@require_POST
def remove(request: HttpRequest, review_id: str) -> HttpResponse:
    reviews.remove(_own_review(request, review_id))
    return redirect("coach:overview")


@require_POST
@json_view
def attempt(request: HttpRequest, game_id: str) -> Json:
    """The game page's tutor reports an action that it held back."""
    admit(request)
    game = _game(game_id)
    asked = cleaned(AttemptForm, request.POST)
    record_attempt(game, visitor_id(request), asked["seq"], asked["action"])
    return {"seq": asked["seq"]}


def _check_host_key(request: HttpRequest, game: Game | None) -> None:
    if reviews.urgency_of(game) == Urgency.BULK and not may_host(request):
        raise Refusal("forbidden", "This review is a long job, which needs the host key.")


def _game(game_id: str) -> Game:
    return get_object_or_404(Game, id=game_id, kind=Backgammon.name)


def _open_review(request: HttpRequest, review_id: str) -> Review:
    """Whoever has the link may read it."""
    review = get_object_or_404(Review.objects.defer("source", "report"), id=review_id)
    if review.game:
        check_open(review.game)
        review.players = names_for(visitor_id(request), review.game, review.players)
    return review


def _own_review(request: HttpRequest, review_id: str) -> Review:
    return get_object_or_404(reviews.reviews_of(visitor_id(request)), id=review_id)
