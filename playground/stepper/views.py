import functools
from collections.abc import Callable
from urllib.parse import urlencode

import msgspec
from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from games.core import InputError
from games.core.registry import game_info
from games.core.shapes import read_value
from playground.common.errors import Refusal
from playground.common.languages.choosing import in_this_language
from playground.common.languages.text import sentence_of
from playground.live import access
from playground.live.descriptor import TurnDescriptor, all_descriptors, get_turn_descriptor
from playground.live.models import Game
from playground.realtime.thinking import Priority, pool
from playground.realtime.warmup import warm_up
from playground.stepper import options
from playground.stepper.positions import options_at
from playground.stepper.traces import trace_of
from playground.visitors.identity import visitor_id
from playground.visitors.shares import FairRate, Rate

_searches = FairRate("stepper", each=Rate(2, burst=60), together=Rate(5, burst=300))


class _Moment(msgspec.Struct):
    step: int | None = None


def _refusing(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The rules' own errors become sentences that the page shows."""

    @functools.wraps(view)
    def refusing(request: HttpRequest, **arguments: str) -> HttpResponse:
        try:
            return view(request, **arguments)
        except Refusal:
            raise
        except InputError as error:
            raise Refusal("invalid", "%s", sentence_of(error)) from None

    return require_safe(never_cache(refusing))


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    games = [
        {
            "name": each.name,
            "title": each.title(),
            "has_chance": game_info(each.name).has_chance,
            "sizes": game_info(each.name).sizes,
        }
        for each in all_descriptors()
        if isinstance(each, TurnDescriptor)
    ]
    return render(request, "stepper/page.html", {"games": games, "limits": options})


@_refusing
def example_trace(request: HttpRequest) -> HttpResponse:
    found = trace_of(options.options_in(request.GET, ""))
    return HttpResponse(msgspec.json.encode(found), "application/json")


@gzip_page
@_refusing
def game_trace(request: HttpRequest, game: str) -> HttpResponse:
    descriptor, chosen = get_turn_descriptor(game), options.options_in(request.GET, game)
    share = _searches.admit(visitor_id(request), request.META.get("REMOTE_ADDR", ""))

    @in_this_language
    def search() -> bytes:
        with descriptor.guarded():
            return msgspec.json.encode(trace_of(chosen))

    async def wait() -> bytes:
        if descriptor.rules_need_kernels:
            await warm_up(game).wait()
        return await pool.run(Priority.HINT, search, share)

    return HttpResponse(async_to_sync(wait)(), "application/json")


@_refusing
def from_game(request: HttpRequest, game_id: str) -> HttpResponse:
    """Opens the stepper on a stored game's position after `step`, or on its latest."""
    stored = get_object_or_404(Game, id=game_id)
    access.check_open(stored)
    step = read_value(request.GET.dict(), _Moment, strict=False).step
    with get_turn_descriptor(stored.kind).guarded():
        found = options_at(stored, stored.seq if step is None else max(step, 0))
    return redirect(f"{reverse('stepper:page')}?{urlencode(found, doseq=True)}")
