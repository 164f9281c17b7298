"""What the editor saves and reads again, in the shapes that it uses for a bot, and the hints."""

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST, require_safe

from games.core import Json
from playground.bots.sources import Draft
from playground.bots.views.relaying import read_json
from playground.common.errors import Refusal
from playground.common.markdown import to_html
from playground.exercises import drafts
from playground.exercises.exercise import Exercise
from playground.exercises.models import Work
from playground.exercises.solvers import Solver, active_language
from playground.exercises.views.access import for_solver


class _Hints(msgspec.Struct):
    count: int


def history_of(work: Work) -> Json:
    if not work.pk:
        return {"versions": []}
    versions = work.versions.order_by("-number").values("number", "language", "created")
    return {"versions": list(versions)}


def hints_of(exercise: Exercise, count: int) -> Json:
    """By programming language."""
    return {
        language: [
            to_html(each) for each in exercise.texts(active_language(), language).hints[:count]
        ]
        for language in exercise.programming_languages
    }


@require_POST
@for_solver
def save(request: HttpRequest, solver: Solver, exercise: Exercise) -> HttpResponse:
    return JsonResponse(drafts.save(solver, exercise, read_json(request, Draft)))


@require_safe
@for_solver
def past(request: HttpRequest, solver: Solver, exercise: Exercise) -> HttpResponse:
    return JsonResponse(history_of(drafts.find_work(solver, exercise)))


@require_safe
@for_solver
def version(request: HttpRequest, solver: Solver, exercise: Exercise, number: int) -> HttpResponse:
    work = drafts.find_work(solver, exercise)
    if work.pk and (found := work.versions.filter(number=number).first()):
        return JsonResponse({"text": found.text, "language": found.language})
    raise Refusal("invalid", "There is no version %d of this code.", number)


@require_POST
@for_solver
def hint(request: HttpRequest, solver: Solver, exercise: Exercise) -> HttpResponse:
    count = drafts.reveal_hints(solver, exercise, read_json(request, _Hints).count)
    return JsonResponse(hints_of(exercise, count))
