from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from agents.backgammon.levels import LEVELS
from playground.backgammon.forms import NewGameForm
from playground.backgammon.kind import Backgammon
from playground.live.creation import create_game
from playground.live.errors import Refusal
from playground.live.visitors import visitor_id

_WATCH_PACE_SECONDS = 1.0


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    posted = request.method == "POST"
    form = NewGameForm(request.POST if posted else None, initial=request.GET.dict())
    if form.is_valid():
        try:
            return redirect(_open_game(form, visitor_id(request)))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    titles = Backgammon().agent_titles()
    levels = [
        {"name": name, "title": titles[name], "plies": level.plies, "pr": level.pr}
        for name, level in LEVELS.items()
    ]
    ancestors = {name: title for name, title in titles.items() if name not in LEVELS}
    context = {"form": form, "levels": levels, "ancestors": ancestors}
    return render(request, "backgammon/new.html", context, status=400 if posted else 200)


def _open_game(form: NewGameForm, visitor: str) -> str:
    game = create_game(
        Backgammon.name,
        form.settings(),
        visitor,
        form.players(visitor),
        typed_seed=form.cleaned_data["seed"],
        clock=form.clock(),
        pace=_WATCH_PACE_SECONDS if form.cleaned_data["mode"] == "watch" else 0,
    )
    return game.get_absolute_url()
