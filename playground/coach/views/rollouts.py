"""Starting a rollout, and reading its result."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from games.core import Json
from playground.coach.forms import OPEN_TRIALS, RolloutForm, cleaned, state_in
from playground.coach.queueing import submit
from playground.coach.rollouts import with_cube_verdict
from playground.coach.views.guards import admit, json_view
from playground.common.errors import Refusal
from playground.common.rates import SharedRateLimit
from playground.jobs.models import Job, Urgency
from playground.visitors.hosting import may_host
from playground.visitors.identity import visitor_id

_TASK = "backgammon rollout"
_MOST_UNFINISHED = 2

_without_the_key = SharedRateLimit("rollouts", per_second=0.1, burst=30)


@require_POST
@json_view
def start(request: HttpRequest) -> Json:
    from agents.backgammon.review.judge import play_of
    from agents.backgammon.rollouts import check_movable
    from games.backgammon.ids import xgid
    from games.backgammon.notation import format_play

    share = admit(request)
    asked = cleaned(RolloutForm, request.POST)
    state, short = state_in(asked), asked["trials"] <= OPEN_TRIALS
    check_movable(state)
    if state.dice and not asked["plays"]:
        raise Refusal("invalid", "Choose at least one play.")
    plays = [format_play(play_of(state, action).steps) for action in asked["plays"]]
    if not may_host(request):
        if not short:
            raise Refusal("forbidden", "A rollout of this length needs the host key.")
        if not _without_the_key.allow(share.room):
            raise Refusal("busy")
    position = {"position": xgid(state), "cubeless": asked["cubeless"]}
    arguments = position | {"plays": plays, "trials": asked["trials"]}
    urgency = Urgency.AWAITED if short else Urgency.BULK
    return {"job": submit(_TASK, arguments, visitor_id(request), urgency, most=_MOST_UNFINISHED).id}


@require_safe
@json_view
def result(request: HttpRequest, job_id: str) -> Json:
    job = get_object_or_404(Job, id=job_id, task=_TASK)
    shown = job.result and with_cube_verdict(job.arguments, job.result)
    return {"position": job.arguments["position"], "result": shown}
