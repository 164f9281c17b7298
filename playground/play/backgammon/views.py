from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from agents.backgammon.levels import LEVELS
from playground.play.backgammon.descriptor import Backgammon
from playground.play.backgammon.forms import NewGameForm
from playground.visitors.identity import visitor_id


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    posted = request.method == "POST"
    form = NewGameForm(request.POST if posted else None, initial=request.GET.dict())
    if address := form.open_game(visitor_id(request)):
        return redirect(address)
    titles = Backgammon().agent_titles()
    levels = [
        {"name": name, "title": titles[name], "plies": level.plies, "pr": level.pr}
        for name, level in LEVELS.items()
    ]
    ancestors = {name: title for name, title in titles.items() if name not in LEVELS}
    context = {"form": form, "levels": levels, "ancestors": ancestors}
    return render(request, "play/backgammon/new.html", context, status=400 if posted else 200)
