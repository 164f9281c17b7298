from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from playground.common.errors import Refusal
from playground.common.languages.text import translated
from playground.live.creation import create_game
from playground.live.state import Player
from playground.play.twenty48.descriptor import DESCRIPTOR, FIRST_PACE
from playground.play.twenty48.forms import NewGameForm
from playground.visitors.identity import visitor_id


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    posted, visitor = request.method == "POST", visitor_id(request)
    form = NewGameForm(request.POST if posted else None, initial=request.GET.dict())
    if form.is_valid():
        settings, seed = form.settings(), form.cleaned_data["seed"]
        try:
            return redirect(
                create_game(
                    DESCRIPTOR.name,
                    settings,
                    visitor,
                    [Player(visitor)],
                    typed_seed=seed,
                    pace=FIRST_PACE,
                )
            )
        except Refusal as refusal:
            form.add_error(None, translated(refusal))
    return render(request, "play/twenty48/new.html", {"form": form}, status=400 if posted else 200)
