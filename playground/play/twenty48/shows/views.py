from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from playground.common.errors import Refusal
from playground.common.languages.text import translated
from playground.live.views import new_game_page
from playground.play.twenty48.descriptor import DESCRIPTOR, spawn_text
from playground.play.twenty48.forms import RulesForm
from playground.play.twenty48.models import Show
from playground.play.twenty48.shows import store
from playground.visitors.identity import visitor_id

MAX_BOTS = 4
_RECENT_SHOWS = 8


class ShowForm(RulesForm):
    bots = forms.MultipleChoiceField(
        label=_("Bots"),
        choices=DESCRIPTOR.agent_titles,
        initial=["default"],
        required=False,
    )

    def clean_bots(self) -> list[str]:
        bots: list[str] = self.cleaned_data["bots"]
        if len(bots) > MAX_BOTS:
            raise forms.ValidationError(_("At most %d bots can race.") % MAX_BOTS)
        return bots or ["default"]

    def create(self, visitor: str) -> Show:
        bots, seed = self.cleaned_data["bots"], self.cleaned_data["seed"]
        return store.create_show(visitor, self.settings(), bots, seed)


class BestGameForm(forms.Form):
    lane = forms.IntegerField(min_value=0, max_value=MAX_BOTS - 1)
    round = forms.IntegerField(min_value=0, max_value=2**31 - 1)


@require_http_methods(["GET", "HEAD", "POST"])
def new_show(request: HttpRequest) -> HttpResponse:
    recent = Show.objects.filter(host_id=visitor_id(request)).order_by("-created")[:_RECENT_SHOWS]
    return new_game_page(
        request,
        ShowForm,
        "play/twenty48/new_show.html",
        initial={"bots": request.GET.getlist("bots")} if "bots" in request.GET else None,
        bots=_bots(),
        shows=[_summary(show) for show in recent],
    )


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
