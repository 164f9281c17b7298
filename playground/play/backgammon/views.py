from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from agents.backgammon.levels import LEVELS
from agents.td_gammon import comparison
from agents.td_gammon.comparison import OPENINGS, Contender
from agents.td_gammon.versions import (
    MCGAMMONS,
    ORIGINAL_SIMULATIONS,
    SIMULATIONS,
    TD_GAMMONS,
)
from games.core import Json
from playground.common.languages.text import decimal
from playground.live.views import new_game_page
from playground.play.backgammon.descriptor import Backgammon
from playground.play.backgammon.forms import BackgammonForm
from playground.play.backgammon.opponents import character_of

# The bars are full at a loss of one point a game.
_FULL_BAR = 1.0


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    titles = Backgammon().agent_titles()
    levels = [
        {"name": name, "title": titles[name], "plies": level.plies, "pr": level.pr}
        | (character_of(name) or {})
        for name, level in LEVELS.items()
    ]
    ancestors = {
        name: {"title": title} | (character_of(name) or {})
        for name, title in titles.items()
        if name not in LEVELS
    }
    template = "play/backgammon/new.html"
    return new_game_page(request, BackgammonForm, template, levels=levels, ancestors=ancestors)


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    """Compares the historical opponents."""
    titles, recorded = Backgammon().agent_titles(), comparison.recorded()
    published = [opening.mcgammon for opening in OPENINGS]
    columns = [published, *(contender.openings for contender in recorded.values())]
    context = {
        "contenders": [_row(name, titles[name], each) for name, each in recorded.items()],
        "openings": list(zip(OPENINGS, zip(*columns, strict=True), strict=True)),
        "agreements": list(map(comparison.agreement, columns)),
        "simulations": SIMULATIONS,
        "original_simulations": ORIGINAL_SIMULATIONS,
    }
    return render(request, "play/backgammon/history.html", context)


def _row(name: str, title: str, contender: Contender) -> Json:
    version, points = TD_GAMMONS.get(name), contender.points
    mean = decimal(points.mean, "+.2f").replace("-", "−")
    return {
        "name": name,
        "title": title,
        "version": version,
        "plies": None if name in MCGAMMONS else (version or LEVELS[name]).plies,
        "trained": contender.training_games,
        "points": f"{mean} ± {decimal(points.margin or 0, '.2f')}",
        "games": 2 * points.count,
        "bar": round(100 * min(abs(points.mean) / _FULL_BAR, 1)),
        "ahead": points.mean > 0,
    }
