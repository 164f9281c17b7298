"""Practice on one's own blunders."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games.core import Json
from playground.coach import positions, practice
from playground.coach.forms import AnswerForm, cleaned
from playground.coach.models import Blunder
from playground.coach.views.guards import as_refusal, json_view, think
from playground.visitors.identity import visitor_id

_ON_CUBE = {"checker": False, "cube": True}


@require_safe
@as_refusal()
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "coach/practice.html", {})


@require_safe
@json_view
def problem(request: HttpRequest) -> Json:
    """What was played and what is best stay on the server until it is answered."""
    visitor = visitor_id(request)
    due = _due(request, request.GET)
    counts = {"due": due.count(), "total": practice.blunders_of(visitor).count()}
    if not (blunder := due.first()):
        return counts | {"problem": None}
    position = think(
        request,
        lambda: positions.describe(
            positions.read_position(blunder.position, cubeless=blunder.cubeless)
        ),
    )
    posed = {
        "players": blunder.review.players,
        "answer": reverse("coach:answer", args=[blunder.id]),
    }
    return counts | {"problem": position | posed}


@require_POST
@json_view
def answer(request: HttpRequest, blunder_id: int) -> Json:
    blunder = get_object_or_404(practice.blunders_of(visitor_id(request)), id=blunder_id)
    action = cleaned(AnswerForm, request.POST)["action"]

    def judge() -> Json:
        state = positions.read_position(blunder.position, cubeless=blunder.cubeless)
        return positions.evaluate(state, action, positions.PLIES)

    verdict = think(request, judge)
    return verdict | {
        "right": practice.record_answer(blunder, verdict["loss"]),
        "due": _due(request, request.POST).count(),
        "then": {"action": blunder.action, "loss": blunder.loss},
        "review": f"{blunder.review.get_absolute_url()}#{blunder.moment}",
    }


def _due(request: HttpRequest, asked: QueryDict) -> QuerySet[Blunder]:
    return practice.due_blunders(visitor_id(request), on_cube=_ON_CUBE.get(asked.get("kind", "")))
