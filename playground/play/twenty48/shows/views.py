import msgspec
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from msgspec.structs import replace

from games.twenty48 import TWENTY48, Cells, parse_board, position
from games.twenty48.board import is_stuck
from playground.common.errors import Refusal
from playground.common.languages.text import translated
from playground.live.forms import as_validation_error
from playground.live.views import new_game_page
from playground.play.twenty48.descriptor import DESCRIPTOR, can_be_reviewed, spawn_text
from playground.play.twenty48.forms import RulesForm
from playground.play.twenty48.models import Show
from playground.play.twenty48.shows import store
from playground.play.twenty48.shows.thinking import BUDGETS, SEARCHING_BOTS, USUAL, strengths
from playground.visitors.identity import visitor_id

MAX_BOTS = 4
MAX_TAKEN_OVER = 2**30
"""The largest tile, score and number of moves of a position that is taken over."""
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


class PracticeForm(RulesForm):
    """A position to play on from. Its board gives the size, and a seed the tiles to come."""

    board = forms.CharField()
    score = forms.IntegerField(min_value=0, max_value=MAX_TAKEN_OVER, required=False)
    moves = forms.IntegerField(min_value=0, max_value=MAX_TAKEN_OVER, required=False)
    bot = forms.ChoiceField(choices=DESCRIPTOR.agent_titles, required=False)
    thinking = forms.ChoiceField(choices=[(name, name) for name in BUDGETS], required=False)

    def clean_board(self) -> Cells:
        with as_validation_error():
            cells = parse_board(self.cleaned_data["board"])
        if not 0 < max(cells) <= MAX_TAKEN_OVER:
            raise forms.ValidationError(_("The board is empty, or has too large a tile."))
        if is_stuck(cells):
            raise forms.ValidationError(_("No moves left"))
        return cells

    def create(self, visitor: str) -> Show:
        given = self.cleaned_data
        start = position(given["board"], given["spawn"])
        start = replace(start, score=given["score"] or 0, moves=given["moves"] or 0)
        bot, setting = given["bot"] or "default", given["thinking"] or USUAL
        return store.create_practice(visitor, start, bot, setting, given["seed"])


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
    is_measured = "default" in stored.bots and stored.settings == TWENTY48.settings({})
    searchers = [bot for bot in stored.bots if bot in SEARCHING_BOTS]
    config = {
        "socket": f"/ws{stored.get_absolute_url()}",
        "size": stored.settings["size"],
        "spawn": spawn_text(stored.settings),
        "searches": [bot in SEARCHING_BOTS for bot in stored.bots],
        # The selective search needs the same boards as a review.
        "spares_time": searchers[:1] == ["default"] and can_be_reviewed(stored.settings),
        "settings": list(BUDGETS),
        "strength": msgspec.to_builtins(strengths()) if is_measured else {},
    }
    titles = DESCRIPTOR.agent_titles()
    searches = [titles[bot] for bot in searchers]
    context = {"config": config, "racing": len(stored.bots) > 1, "searches": searches}
    return render(request, "play/twenty48/show.html", _summary(stored) | context)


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


@require_POST
def practise(request: HttpRequest) -> HttpResponse:
    """Gives the visitor a show of their own, in which they have taken over."""
    form = PracticeForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest(form.errors.as_text(), content_type="text/plain")
    return redirect(form.create(visitor_id(request)))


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
