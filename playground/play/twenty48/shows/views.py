from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from playground.common.errors import Refusal
from playground.common.languages.text import translated
from playground.play.twenty48.descriptor import DESCRIPTOR, spawn_text
from playground.play.twenty48.forms import BestGameForm, NewShowForm
from playground.play.twenty48.models import Show
from playground.play.twenty48.shows import store
from playground.visitors.identity import visitor_id

_RECENT_SHOWS = 8


@require_http_methods(["GET", "HEAD", "POST"])
def new_show(request: HttpRequest) -> HttpResponse:
    posted, visitor = request.method == "POST", visitor_id(request)
    asked = {"bots": request.GET.getlist("bots")} if "bots" in request.GET else {}
    form = NewShowForm(request.POST if posted else None, initial=request.GET.dict() | asked)
    if form.is_valid():
        bots, seed = form.cleaned_data["bots"], form.cleaned_data["seed"]
        try:
            return redirect(store.create_show(visitor, form.settings(), bots, seed))
        except Refusal as refusal:
            form.add_error(None, translated(refusal))
    recent = Show.objects.filter(host_id=visitor).order_by("-created")[:_RECENT_SHOWS]
    context = {"form": form, "bots": _bots(), "shows": [_summary(show) for show in recent]}
    return render(request, "play/twenty48/new_show.html", context, status=400 if posted else 200)


@require_safe
def show(request: HttpRequest, show_id: str) -> HttpResponse:
    stored = get_object_or_404(Show, id=show_id)
    config = {
        "socket": f"/ws{stored.get_absolute_url()}",
        "size": stored.settings["size"],
        "spawn": spawn_text(stored.settings),
    }
    return render(request, "play/twenty48/show.html", _summary(stored) | {"config": config})


@require_POST
def keep_game(request: HttpRequest, show_id: str) -> HttpResponse:
    stored, form = get_object_or_404(Show, id=show_id), BestGameForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest(form.errors.as_text(), content_type="text/plain")
    lane, round_number = form.cleaned_data["lane"], form.cleaned_data["round"]
    try:
        game = store.keep_game(stored, lane, round_number, visitor_id(request))
    except Refusal as refusal:
        messages.error(request, translated(refusal))
        return redirect(stored)
    return redirect(f"{game.get_absolute_url()}#start")


def _bots() -> list[dict[str, str]]:
    descriptions = DESCRIPTOR.agent_descriptions()
    return [
        {"name": name, "title": title, "description": descriptions[name]}
        for name, title in DESCRIPTOR.agent_titles().items()
    ]


def _summary(stored: Show) -> dict[str, object]:
    titles = DESCRIPTOR.agent_titles()
    return {
        "show": stored,
        "names": [titles.get(bot, bot) for bot in stored.bots],
        "description": DESCRIPTOR.describe(stored.settings),
    }
