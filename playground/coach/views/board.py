"""The analysis board with its jobs, and what every coach page asks about a position."""

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.core import Json, Seed
from playground.coach import positions
from playground.coach.forms import (
    OPEN_TRIALS,
    ROLLOUT_PLIES,
    TRIALS,
    TURNS,
    ExplanationForm,
    PlayOnForm,
    PositionForm,
    RolloutForm,
    cleaned,
    state_in,
)
from playground.coach.views.guards import admit, as_refusal, json_view, think
from playground.common.errors import Refusal
from playground.common.rates import SharedRateLimit
from playground.jobs.models import Job, Urgency
from playground.jobs.service import submit_for_visitor
from playground.live.creation import create_game
from playground.live.state import Player
from playground.play.backgammon.descriptor import Backgammon
from playground.visitors.hosting import may_host
from playground.visitors.identity import visitor_id

_CUBES = [1 << turns for turns in range(16)]

_ROLLOUT_TASK = "backgammon rollout"
_EVALUATION_TASK = "backgammon evaluation"
_MOST_ROLLOUTS_EACH = 2
_MOST_EVALUATIONS_EACH = 2

_keyless_rollouts = SharedRateLimit("rollouts", per_second=0.1, burst=30)
_keyless_evaluations = SharedRateLimit("deep evaluations", per_second=0.5, burst=60)


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    hosts = may_host(request)
    trials = [count for count in TRIALS if hosts or count <= OPEN_TRIALS[1]]
    depths = [plies for plies in ROLLOUT_PLIES if hosts or plies in OPEN_TRIALS]
    context = {"levels": Backgammon().agent_titles(), "trials": trials, "may_host": hosts}
    return render(
        request, "coach/board.html", context | {"cubes": _CUBES, "depths": depths, "turns": TURNS}
    )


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
    asked = cleaned(ExplanationForm, request.GET)
    better, worse = asked["action"] or "", asked["rival"] or ""
    return think(request, lambda: positions.explain(state_in(asked), better, worse, asked["plies"]))


@require_safe
@json_view
def replies(request: HttpRequest) -> Json:
    asked = cleaned(ExplanationForm, request.GET)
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


@require_POST
@json_view
def start_evaluation(request: HttpRequest) -> Json:
    """At the depth that is too slow for `evaluation`."""
    from games.backgammon import BACKGAMMON
    from games.backgammon.ids import xgid

    share = admit(request)
    asked = cleaned(PositionForm, request.POST)
    state, action = state_in(asked), asked["action"]
    if action:
        BACKGAMMON.apply(state, action)
    if not may_host(request) and not _keyless_evaluations.allow(share.room):
        raise Refusal("busy")
    arguments = {"position": xgid(state), "cubeless": asked["cubeless"], "action": action}
    job = submit_for_visitor(
        _EVALUATION_TASK,
        arguments,
        visitor_id(request),
        Urgency.AWAITED,
        most=_MOST_EVALUATIONS_EACH,
    )
    return {"job": job.id}


@require_safe
@json_view
def evaluation_result(request: HttpRequest, job_id: str) -> Json:
    return {"result": get_object_or_404(Job, id=job_id, task=_EVALUATION_TASK).result}


@require_POST
@json_view
def start_rollout(request: HttpRequest) -> Json:
    from agents.backgammon.review.judge import play_of
    from agents.backgammon.rollouts import check_movable
    from games.backgammon.ids import xgid
    from games.backgammon.notation import format_play

    share = admit(request)
    asked = cleaned(RolloutForm, request.POST)
    state, short = state_in(asked), asked["trials"] <= OPEN_TRIALS.get(asked["depth"], 0)
    check_movable(state)
    if state.dice and not asked["plays"]:
        raise Refusal("invalid", "Choose at least one play.")
    plays = [format_play(play_of(state, action).steps) for action in asked["plays"]]
    if not may_host(request):
        if not short:
            raise Refusal("forbidden", "A rollout of this length needs the host key.")
        if not _keyless_rollouts.allow(share.room):
            raise Refusal("busy")
    position = {"position": xgid(state), "cubeless": asked["cubeless"]}
    arguments = position | {"plays": plays, "trials": asked["trials"]}
    arguments |= {"plies": asked["depth"], "turns": asked["turns"]}
    urgency = Urgency.AWAITED if short else Urgency.BULK
    job = submit_for_visitor(
        _ROLLOUT_TASK, arguments, visitor_id(request), urgency, most=_MOST_ROLLOUTS_EACH
    )
    return {"job": job.id}


@require_safe
@json_view
def rollout_result(request: HttpRequest, job_id: str) -> Json:
    from playground.coach.rollouts import with_cube_verdict

    job = get_object_or_404(Job, id=job_id, task=_ROLLOUT_TASK)
    shown = job.result and with_cube_verdict(job.arguments, job.result)
    return {"position": job.arguments["position"], "result": shown}
