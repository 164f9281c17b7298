"""The pages of the learners whose whole memory is on show. They learn in the browser."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from agents.tabular.matchbox import RULES
from games.core import InputError
from playground.common.errors import Refusal
from playground.common.modules import with_imports
from playground.lab import matchbox, maze
from playground.lab.views import access


@require_safe
def matchbox_page(request: HttpRequest, game: str = "hexapawn") -> HttpResponse:
    if game not in RULES:
        raise Http404
    context = {"options": {"game": game}, "modules": with_imports("lab/matchbox/page.js")}
    return render(request, "lab/matchbox.html", context)


@require_safe
@gzip_page
def positions(request: HttpRequest, game: str) -> HttpResponse:
    if game not in RULES:
        raise Http404
    return access.json_response(matchbox.describe(game))


@require_safe
def maze_page(request: HttpRequest) -> HttpResponse:
    """The address holds the whole maze, with hyphens between its rows."""
    asked = {name: request.GET[name] for name in maze.NAMES if name in request.GET}
    rows = {"rows": asked["rows"].split("-")} if "rows" in asked else {}
    try:
        options = maze.check({**asked, **rows, "edit": True})
    except InputError as error:
        raise Refusal("invalid", "That link is faulty: %s.", error) from None
    presets = {
        "pill": _("Find the pill"),
        "silly": _("A point for every step"),
        "scared": _("Costly steps"),
        "cliff": _("The cliff"),
        "empty": _("Build your own"),
    }
    context = {"options": options, "presets": presets, "modules": with_imports("lab/maze/page.js")}
    return render(request, "lab/maze.html", context)
