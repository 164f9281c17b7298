"""Practice on a set of one's own mistakes or saved positions, which the address names."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from games.core import Json
from playground.coach import positions
from playground.coach.diagrams import state_of
from playground.coach.filters import Filter, MistakeFilter, SavedFilter
from playground.coach.forms import AnswerForm, cleaned
from playground.coach.labels import POSITION_KINDS
from playground.coach.models import Mistake
from playground.coach.views.guards import json_view, think
from playground.visitors.identity import visitor_id


class _AheadForm(forms.Form):
    """How many positions have been posed before their time."""

    ahead = forms.IntegerField(min_value=0, max_value=2**31, required=False)


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    form = _filter(request)
    context = {"form": form, "is_saved": isinstance(form, SavedFilter)}
    return render(request, "coach/practice.html", context)


@require_safe
@json_view
def problem(request: HttpRequest) -> Json:
    """What was played and what is best stay on the server until it is answered."""
    chosen, ahead = _chosen(request), cleaned(_AheadForm, request.GET)["ahead"]
    due = _due(chosen)
    counts = {"due": due.count(), "total": chosen.count()}
    if not (posed := (due if ahead is None else chosen[ahead:]).first()):
        return counts | {"problem": None}
    position = think(request, lambda: positions.describe(state_of(posed)))
    more = {
        "players": posed.review.players if isinstance(posed, Mistake) else None,
        "answer": f"{reverse('coach:answer', args=[posed.id])}?{request.GET.urlencode()}",
    }
    return counts | {"problem": position | more}


@require_POST
@json_view
def answer(request: HttpRequest, problem_id: int) -> Json:
    chosen = _chosen(request)
    posed = get_object_or_404(chosen, id=problem_id)
    action = cleaned(AnswerForm, request.POST)["action"]
    verdict = think(request, lambda: positions.evaluate(state_of(posed), action, positions.PLIES))
    verdict |= {
        "right": posed.record_answer(verdict["loss"]),
        "due": _due(chosen).count(),
        "kind": str(POSITION_KINDS[posed.kind]),
    }
    if not isinstance(posed, Mistake):
        return verdict | {"note": posed.note}
    then = {"action": posed.action, "loss": posed.loss}
    return verdict | {"then": then, "review": posed.get_absolute_url()}


def _filter(request: HttpRequest) -> Filter:
    """Raises Refusal."""
    asked = request.GET.copy()
    asked.setdefault("size", "blunder")
    form_class = SavedFilter if "saved" in asked else MistakeFilter
    cleaned(form_class, asked)
    (form := form_class(asked)).full_clean()
    return form


def _chosen(request: HttpRequest) -> QuerySet[Any]:
    form = _filter(request)
    chosen = form.chosen(visitor_id(request))
    return chosen.filter(has_choice=True) if isinstance(form, SavedFilter) else chosen


def _due(chosen: QuerySet[Any]) -> QuerySet[Any]:
    return chosen.filter(due__lte=timezone.now())
