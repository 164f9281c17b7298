"""A check is two requests: the page gets fresh cases, runs the code, and sends its answers."""

from typing import Annotated, Any

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.core import InputError, Json
from playground.bots.models import Language
from playground.bots.views.relaying import read_json
from playground.common.errors import Refusal
from playground.common.markdown import to_html
from playground.common.rates import SharedRateLimit
from playground.exercises import drafts, tickets
from playground.exercises.exercise import Exercise
from playground.exercises.judge import judge
from playground.exercises.solvers import Attempt, Solver, active_language
from playground.exercises.views.access import for_solver

# By visitor, since a class shares one address. A check takes two.
_requests = SharedRateLimit("exercise checks", per_second=1, burst=60)


class _Check(msgspec.Struct):
    ticket: Annotated[str, msgspec.Meta(max_length=200)]
    language: Language
    text: str
    report: Any


@require_safe
@never_cache
@for_solver
def cases(request: HttpRequest, solver: Solver, exercise: Exercise) -> HttpResponse:
    if not _requests.allow(solver.visitor):
        raise Refusal("rate")
    ticket = tickets.new_ticket(solver, exercise)
    seed = tickets.seed_of(ticket, solver, exercise)
    return JsonResponse({"ticket": ticket, "request": exercise.request(seed)})


@require_POST
@for_solver
def check(request: HttpRequest, solver: Solver, exercise: Exercise) -> HttpResponse:
    if not _requests.allow(solver.visitor):
        raise Refusal("rate")
    asked = read_json(request, _Check)
    language = asked.language.value
    drafts.check_source(exercise, language, asked.text)
    seed = tickets.seed_of(asked.ticket, solver, exercise)
    try:
        verdict = judge(exercise, seed, asked.report, active_language(), language)
    except InputError as error:
        raise Refusal("invalid", "That message is malformed: %s", error) from None
    drafts.record(solver, Attempt(exercise, seed, language, asked.text, verdict))
    return JsonResponse(_as_html(verdict) | {"status": solver.status(exercise)._asdict()})


def _as_html(verdict: Json) -> Json:
    if not (failure := verdict["failure"]):
        return verdict
    if mistake := failure["mistake"]:
        mistake = mistake | {"text": to_html(mistake["text"])}
    # A message may quote what the code has answered, which must not become a link.
    message = to_html(failure["message"], without=("image", "link", "autolink"))
    return verdict | {"failure": failure | {"message": message, "mistake": mistake}}
