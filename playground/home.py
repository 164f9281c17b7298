"""The front door."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from playground.live.kinds import all_kinds
from playground.live.listing import games_of, summarize
from playground.live.visitors import visitor_id

_RECENT_GAMES = 4


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    visitor = visitor_id(request)
    games = [summarize(game, visitor) for game in games_of(visitor)[:_RECENT_GAMES]]
    cards = [kind.card_template for kind in all_kinds()]
    return render(request, "home.html", {"cards": cards, "games": games})


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")
