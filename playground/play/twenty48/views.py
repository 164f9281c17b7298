"""A new or continued game, and the bot's opinion of any board that a visitor types in."""

import functools
from collections.abc import Callable

import msgspec
from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from agents.core import Budget, Decision
from games.twenty48 import MAX_SIZE, MIN_SIZE, TWENTY48, State, position
from playground.common.errors import Refusal
from playground.common.languages.text import translated
from playground.live.models import Seat, Status
from playground.live.views import new_game_page
from playground.play.twenty48.descriptor import DESCRIPTOR
from playground.play.twenty48.forms import AdviceForm, Twenty48Form
from playground.realtime.thinking import Priority, Result, pool
from playground.realtime.warmup import warm_up
from playground.visitors.identity import visitor_id
from playground.visitors.shares import FairRate, Rate, Share

_BUDGET = Budget(plies=5, seconds=0.1)
_questions = FairRate("2048", each=Rate(5, burst=100), together=Rate(15, burst=200))


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    return new_game_page(request, Twenty48Form, "play/twenty48/new.html")


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    """The game that the visitor last played by hand if it can go on, and else a new one."""
    visitor = visitor_id(request)
    by_hand = Seat.objects.filter(visitor_id=visitor, program=False, game__kind=DESCRIPTOR.name)
    own = by_hand.filter(game__room_id="").select_related("game").order_by("-game__updated")
    if (seat := own.first()) and seat.game.status == Status.PLAYING and not seat.game.stuck:
        return redirect(seat.game)
    return new(request)


@require_safe
def advice(request: HttpRequest) -> HttpResponse:
    form, sizes = AdviceForm(initial=request.GET.dict()), range(MIN_SIZE, MAX_SIZE + 1)
    return render(request, "play/twenty48/advice.html", {"form": form, "sizes": sizes})


@require_safe
async def answer(request: HttpRequest) -> HttpResponse:
    form = AdviceForm(request.GET)
    if not form.is_valid():
        return JsonResponse({"error": next(iter(form.errors.values()))[0]}, status=400)
    state = position(form.cleaned_data["board"], form.cleaned_data["spawn"])
    try:
        share = await sync_to_async(admit)(request)
        decision = await think(functools.partial(_advise, state), share)
    except Refusal as refusal:
        return JsonResponse({"error": translated(refusal)}, status=429)
    # As text, since JavaScript would print the largest tiles rounded.
    found = {"cells": list(map(str, state.cells)), "decision": decision}
    return HttpResponse(msgspec.json.encode(found), content_type="application/json")


def admit(request: HttpRequest) -> Share:
    """Before advice or a part of a review. Raises Refusal."""
    return _questions.admit(visitor_id(request), request.META.get("REMOTE_ADDR", ""))


async def think(work: Callable[[], Result], share: Share) -> Result:
    """Run on the agents' pool, behind the opponents of games in progress. Raises Refusal."""
    await warm_up(DESCRIPTOR.name).wait()
    return await pool.run(Priority.HINT, work, share)


def _advise(state: State) -> Decision | None:
    if not any(state.cells) or not TWENTY48.legal_actions(state):
        return None
    return DESCRIPTOR.make_agent(DESCRIPTOR.adviser).decide(state, _BUDGET)
