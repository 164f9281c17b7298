"""The page at which a bot's author picks a game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from playground.bots.views.editing import editors
from playground.live.descriptor import get_descriptor


@require_safe
def landing(request: HttpRequest) -> HttpResponse:
    games = [each | {"folder": get_descriptor(each["game"]).folder} for each in editors()]
    return render(request, "bots/landing.html", {"editors": games})
