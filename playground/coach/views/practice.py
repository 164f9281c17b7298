"""Practice on one's own blunders."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games.core import Json
from playground.coach import positions
from playground.coach.forms import AnswerForm, cleaned
from playground.coach.models import Blunder, blunders_of, due_blunders
from playground.coach.views.guards import json_view, think
from playground.visitors.identity import visitor_id

_ON_CUBE = {"checker": False, "cube": True}


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "coach/practice.html")


@require_safe
@json_view
def problem(request: HttpRequest) -> Json:
    """What was played and what is best stay on the server until it is answered."""
    visitor = visitor_id(request)
    due = _due(request, request.GET)
    counts = {"due": due.count(), "total": blunders_of(visitor).count()}
    if not (blunder := due.first()):
        return counts | {"problem": None}
    position = think(request, lambda: positions.describe(_state(blunder)))
    posed = {
        "players": blunder.review.players,
        "answer": reverse("coach:answer", args=[blunder.id]),
    }
    return counts | {"problem": position | posed}


@require_POST
@json_view
def answer(request: HttpRequest, blunder_id: int) -> Json:
    blunder = get_object_or_404(blunders_of(visitor_id(request)), id=blunder_id)
    action = cleaned(AnswerForm, request.POST)["action"]
    verdict = think(request, lambda: positions.evaluate(_state(blunder), action, positions.PLIES))
    return verdict | {
        "right": blunder.record_answer(verdict["loss"]),
        "due": _due(request, request.POST).count(),
        "then": {"action": blunder.action, "loss": blunder.loss},
        "review": f"{blunder.review.get_absolute_url()}#{blunder.moment}",
    }


def _state(blunder: Blunder) -> Any:
    return positions.read_position(blunder.position, cubeless=blunder.cubeless)


def _due(request: HttpRequest, asked: QueryDict) -> QuerySet[Blunder]:
    return due_blunders(visitor_id(request), on_cube=_ON_CUBE.get(asked.get("kind", "")))
