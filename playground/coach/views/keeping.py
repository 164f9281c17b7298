"""Saves a position with its note, and draws one for copying."""

from django.http import HttpRequest
from django.views.decorators.http import require_POST, require_safe

from games.core import Json
from playground.coach import positions, saved
from playground.coach.diagrams import diagram_of
from playground.coach.forms import PositionForm, cleaned, state_in
from playground.coach.models import SavedPosition
from playground.coach.views.guards import admit, json_view, think
from playground.visitors.identity import visitor_id


@require_safe
@json_view
def note(request: HttpRequest) -> Json:
    """Null for a position that is not saved."""
    admit(request)
    key = saved.key_of(state_in(cleaned(PositionForm, request.GET)))
    found = SavedPosition.objects.filter(owner_id=visitor_id(request), **key)
    return {"note": found.values_list("note", flat=True).first(), "most": saved.MAX_NOTE}


@require_POST
@json_view
def save(request: HttpRequest) -> Json:
    state = state_in(cleaned(PositionForm, request.POST))
    text = saved.clean_note(request.POST.get("note", ""))
    facts = think(request, lambda: saved.facts_of(state))
    saved.save(visitor_id(request), saved.key_of(state), facts, text)
    return {"note": text}


@require_POST
@json_view
def remove(request: HttpRequest) -> Json:
    admit(request)
    key = saved.key_of(state_in(cleaned(PositionForm, request.POST)))
    SavedPosition.objects.filter(owner_id=visitor_id(request), **key).delete()
    return {"note": None}


@require_safe
@json_view
def diagram(request: HttpRequest) -> Json:
    state = state_in(cleaned(PositionForm, request.GET))
    drawn = diagram_of(state)
    described = think(request, lambda: positions.describe(state))
    return described | {"svg": drawn.svg, "rows": drawn.rows}
