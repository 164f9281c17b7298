"""The pages and downloads that all games share."""

from collections.abc import Callable
from typing import Any

import msgspec
from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.core import Json
from games.core.record import write_record
from playground.common.downloads import attachment
from playground.common.errors import Refusal
from playground.common.languages.text import translated
from playground.common.policy import policy_for
from playground.common.rates import SharedRateLimit
from playground.live import access, history
from playground.live.descriptor import get_descriptor
from playground.live.digests import check_available
from playground.live.forms import MAX_STEPS_A_REQUEST, NewGameForm, RecoveryForm, StepsQuery
from playground.live.listing import games_of, summarize
from playground.live.models import Game
from playground.visitors import identity

_GAMES_A_PAGE = 20
# A whole class may share one address. At this rate a code takes billions of years to guess.
_recoveries = SharedRateLimit("recoveries", per_second=1, burst=100)

_SHOWN = "playground.game"


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    return _games_page(request, RecoveryForm())


@require_http_methods(["GET", "POST"])
def recover(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        return redirect("live:games")
    if not _recoveries.allow(request.META.get("REMOTE_ADDR", "")):
        messages.error(request, _("Too many codes were tried. Wait a minute."))
        return _games_page(request, RecoveryForm(), status=429)
    form = RecoveryForm(request.POST)
    if not form.is_valid():
        return _games_page(request, form, status=400)
    present, recovered = identity.visitor_id(request), form.cleaned_data["code"]
    if present != recovered and (code := identity.recovery_code(present)):
        messages.info(request, _("The games that were here before stay under the code %s.") % code)
    identity.become(request, recovered)
    return redirect("live:games")


def new_game_page(
    request: HttpRequest,
    make_form: Callable[..., NewGameForm],
    template: str,
    initial: Json | None = None,
    **context: Any,
) -> HttpResponse:
    """A form, or once it is posted the way to its game. `initial` overrides the query."""
    # Asking sets the cookie, without which a double click would post as two visitors.
    posted, visitor = request.method == "POST", identity.visitor_id(request)
    initial = request.GET.dict() | (initial or {})
    form = make_form(request.POST if posted else None, initial=initial)
    if form.is_valid():
        try:
            return redirect(form.create(visitor))
        except Refusal as refusal:
            form.add_error(None, translated(refusal))
    return render(request, template, context | {"form": form}, status=400 if posted else 200)


def shown_game(request: HttpRequest) -> Game | None:
    """For context processors: the game, if the page is a game's."""
    return request.META.get(_SHOWN)


@require_safe
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    stored = get_object_or_404(Game, id=game_id)
    descriptor, visitor = get_descriptor(stored.kind), identity.visitor_id(request)
    access.check_watching(stored, visitor)
    access.hide_names(stored, visitor)
    try:
        check_available(stored)
    except Refusal as refusal:
        shown = {"game": summarize(stored, visitor), "reason": translated(refusal)}
        return render(request, "live/unavailable.html", shown, status=409)
    config = {
        "id": stored.id,
        "settings": stored.settings,
        "socket": f"/ws/{descriptor.socket_folder}/{stored.id}/",
        "steps": reverse("live:steps", args=[stored.id]),
        "export": reverse("live:export", args=[stored.id]),
    }
    context = {"game": summarize(stored, visitor), "descriptor": descriptor, "config": config}
    context |= descriptor.page_context(stored, visitor)
    request.META[_SHOWN] = stored
    page = render(request, descriptor.page_template, context)
    if not stored.room_id and stored.seats.filter(program=True).exists():  # For the bot's editor.
        page["Content-Security-Policy"] = policy_for(request, may_be_framed=True)
    return page


@require_safe
@never_cache
def steps(request: HttpRequest, game_id: str) -> HttpResponse:
    stored = get_object_or_404(Game, id=game_id)
    access.check_watching(stored, identity.visitor_id(request))
    query = StepsQuery(request.GET)
    if not query.is_valid():
        return JsonResponse({"error": query.errors}, status=400)
    start, count, views = (query.cleaned_data[name] for name in ("start", "count", "views"))
    count = MAX_STEPS_A_REQUEST if count is None else count
    found = history.steps_of(stored, start or 0, count, with_views=bool(views))
    return HttpResponse(msgspec.json.encode(found), content_type="application/json")


@require_safe
@never_cache
def export(request: HttpRequest, game_id: str) -> HttpResponse:
    stored = get_object_or_404(Game, id=game_id)
    access.check_open(stored)
    name = f"{stored.kind}-{stored.created:%Y-%m-%d}-{stored.id[:6]}.json"
    record = history.record_of(game_id)
    record.players = access.names_for(identity.visitor_id(request), stored, record.players)
    return attachment(write_record(record), name, "application/json")


def _games_page(request: HttpRequest, form: RecoveryForm, status: int = 200) -> HttpResponse:
    visitor = identity.visitor_id(request)
    page: Page[Any] = Paginator(games_of(visitor), _GAMES_A_PAGE).get_page(request.GET.get("page"))
    page.object_list = [summarize(game, visitor) for game in page]
    context = {
        "page": page,
        "recovery_code": identity.recovery_code(visitor),
        "recovery_form": form,
    }
    return render(request, "live/games.html", context, status=status)
