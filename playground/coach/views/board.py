"""The analysis board, and the questions that every coach page asks about a position."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.core import Json, Seed
from playground.coach import positions
from playground.coach.forms import OPEN_TRIALS, TRIALS, PlayOnForm, PositionForm, cleaned, state_in
from playground.coach.views.guards import admit, as_refusal, json_view, think
from playground.live.creation import create_game
from playground.live.state import Player
from playground.play.backgammon.descriptor import Backgammon
from playground.visitors.hosting import may_host
from playground.visitors.identity import visitor_id

_CUBES = [1 << turns for turns in range(16)]


@require_safe
@as_refusal()
def page(request: HttpRequest) -> HttpResponse:
    hosts = may_host(request)
    trials = [count for count in TRIALS if hosts or count <= OPEN_TRIALS]
    context = {"levels": Backgammon().agent_titles(), "trials": trials, "may_host": hosts}
    return render(request, "coach/board.html", context | {"cubes": _CUBES})


@require_safe
@json_view
def position(request: HttpRequest) -> Json:
    asked = cleaned(PositionForm, request.GET)
    return think(
        request, lambda: positions.describe(positions.after(state_in(asked), asked["action"]))
    )


@require_safe
@json_view
def evaluation(request: HttpRequest) -> Json:
    asked = cleaned(PositionForm, request.GET)
    action, plies = asked["action"], asked["plies"]
    return think(request, lambda: positions.evaluate(state_in(asked), action, plies))


@require_safe
@json_view
def explanation(request: HttpRequest) -> Json:
    asked = cleaned(PositionForm, request.GET)
    better, worse = asked["action"] or "", asked["rival"] or ""
    return think(request, lambda: positions.explain(state_in(asked), better, worse, asked["plies"]))


@require_safe
@json_view
def replies(request: HttpRequest) -> Json:
    asked = cleaned(PositionForm, request.GET)
    actions = [asked["action"] or "", *filter(None, [asked["rival"]])]
    return think(request, lambda: positions.replies(state_in(asked), actions, asked["plies"]))


@require_POST
@as_refusal()
def play_on(request: HttpRequest) -> HttpResponse:
    from agents.backgammon.rollouts import check_movable
    from games.backgammon import BACKGAMMON
    from games.backgammon.ids import xgid

    admit(request)
    asked, visitor = cleaned(PlayOnForm, request.POST), visitor_id(request)
    state = state_in(asked)
    check_movable(state)
    settings = BACKGAMMON.settings(msgspec.structs.asdict(state.rules) | {"position": xgid(state)})
    players = [Player(agent=asked["level"])]
    players.insert(asked["seat"], Player(visitor))
    # Giving a seed marks the game as practice. Nobody has seen this one.
    return redirect(
        create_game(Backgammon.name, settings, visitor, players, typed_seed=Seed.random())
    )
