"""Makes a bot of a solution, for the ending in which it plays in the browser."""

import msgspec
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from playground.bots.downloads import kit_files
from playground.bots.limits import MOVE_SECONDS
from playground.bots.models import Language
from playground.bots.views.editing import editor_url
from playground.bots.views.relaying import read_json
from playground.exercises.drafts import check_source
from playground.exercises.exercise import Exercise
from playground.exercises.solvers import Solver
from playground.exercises.views.access import for_solver


class _Source(msgspec.Struct):
    language: Language
    text: str


@require_POST
@for_solver
def bot(request: HttpRequest, solver: Solver, exercise: Exercise) -> HttpResponse:
    if not exercise.game:
        raise Http404
    source = read_json(request, _Source)
    check_source(exercise, source.language, source.text)
    return JsonResponse(
        {
            "text": exercise.bot(source.language.value, source.text),
            "kits": {each: kit_files(exercise.game, each) for each in Language.values},
            "editor": editor_url(exercise.game, solver.student.room_id if solver.student else ""),
            "seconds": MOVE_SECONDS,
        }
    )
