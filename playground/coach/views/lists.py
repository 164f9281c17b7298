"""The lists of a visitor's mistakes and saved positions."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from agents.backgammon.review.ratings import BLUNDER
from games.core import Json
from playground.coach.diagrams import card_of
from playground.coach.filters import Filter, MistakeFilter, SavedFilter
from playground.coach.labels import CUBE_ERRORS, action_text
from playground.coach.models import Mistake
from playground.coach.progress import by_kind
from playground.coach.reviews import reviews_of
from playground.coach.views.guards import admit
from playground.visitors.identity import visitor_id

_CARDS_A_PAGE = 24
_FOLDED = "since", "until", "away", "their_away", "unassisted"


@require_safe
def mistakes(request: HttpRequest) -> HttpResponse:
    admit(request)
    visitor, form = visitor_id(request), MistakeFilter(request.GET)
    context: Json = {"folded": _FOLDED, "unfolded": any(map(request.GET.get, _FOLDED))}
    if form.is_valid():
        # Joined, every mistake's review would be read before the page's are chosen.
        found = form.chosen(visitor).prefetch_related(Prefetch("review", reviews_of(visitor)))
        page = _page(request, found)
        context |= {
            "page": page,
            "cards": [(each, card_of(each), _verdict(each)) for each in page],
            "kinds": by_kind(visitor, form.period()),
            "dates": "".join(f"&{name}={day}" for name, day in form.days().items()),
        }
    return _render(request, "coach/mistakes.html", form, context)


@require_safe
def saved(request: HttpRequest) -> HttpResponse:
    admit(request)
    form, context = SavedFilter(request.GET), {}
    if form.is_valid():
        page = _page(request, form.chosen(visitor_id(request)))
        context = {"page": page, "cards": [(each, card_of(each)) for each in page]}
    return _render(request, "coach/saved.html", form, context)


def _page(request: HttpRequest, found: QuerySet[Any]) -> "Page[Any]":
    return Paginator(found, _CARDS_A_PAGE).get_page(request.GET.get("page"))


def _verdict(mistake: Mistake) -> Json:
    return {
        "played": action_text(mistake.action),
        "best": action_text(mistake.best),
        "cube_error": CUBE_ERRORS.get(mistake.cube_error),
        "is_blunder": mistake.loss >= BLUNDER,
    }


def _render(request: HttpRequest, template: str, form: Filter, context: Json) -> HttpResponse:
    return render(request, template, context | {"form": form}, status=400 if form.errors else 200)
