"""The review's page, and the judged moves that it fetches in stretches. Nothing is stored."""

import functools

import msgspec
from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.core import Entry
from games.twenty48 import State
from playground.common.errors import Refusal
from playground.common.languages.choosing import in_this_language
from playground.live import history, store
from playground.live.access import check_open
from playground.live.forms import StepsQuery
from playground.live.models import Game, Status
from playground.play.twenty48.descriptor import DESCRIPTOR, can_be_reviewed, spawn_text
from playground.play.twenty48.review.judging import (
    MAX_REVIEWED_STEPS,
    STEPS_A_REQUEST,
    judge_moves,
)
from playground.play.twenty48.views import admit, think


@require_safe
def page(request: HttpRequest, game_id: str) -> HttpResponse:
    admit(request)
    game = _finished_game(game_id)
    last = history.state_at(game, game.seq)
    context = {
        "game": game,
        "last": last,
        "largest": max(last.cells),
        "spawn": spawn_text(game.settings),
        "extent": {
            "starts": list(range(_first_step(game), game.seq, STEPS_A_REQUEST)),
            "moves": last.moves,
        },
    }
    return render(request, "play/twenty48/review.html", context)


@require_safe
@never_cache
async def moves(request: HttpRequest, game_id: str) -> HttpResponse:
    share = await sync_to_async(admit)(request)
    state, log = await sync_to_async(_stretch)(game_id, StepsQuery(request.GET))
    judged = await think(in_this_language(functools.partial(judge_moves, state, log)), share)
    return HttpResponse(msgspec.json.encode(judged), content_type="application/json")


def _stretch(game_id: str, query: StepsQuery) -> tuple[State, list[Entry]]:
    game = _finished_game(game_id)
    start = query.cleaned_data["start"] or 0 if query.is_valid() else -1
    if not _first_step(game) <= start <= game.seq:
        raise Refusal("invalid", "That part of the game is not reviewed.")
    return history.state_at(game, start), store.read_log(game, start, start + STEPS_A_REQUEST)


def _first_step(game: Game) -> int:
    return max(0, game.seq - MAX_REVIEWED_STEPS)


def _finished_game(game_id: str) -> Game:
    """Whoever has the link may read its review. Raises Refusal."""
    game = get_object_or_404(Game, id=game_id, kind=DESCRIPTOR.name)
    check_open(game)
    if game.status != Status.FINISHED:
        raise Refusal("unavailable", "A game is reviewed once it is over.")
    if not can_be_reviewed(game.settings):
        raise Refusal("unavailable", "The bot reviews only 4×4 games with the usual new tiles.")
    return game
