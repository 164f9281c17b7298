"""What explains a cube decision: the doubling window, other scores, and the counts of a race."""

from django.http import HttpRequest
from django.views.decorators.http import require_safe

from games.core import Json
from playground.coach.forms import ChancesForm, PositionForm, cleaned, state_in
from playground.coach.views.guards import json_view, think


@require_safe
@json_view
def window(request: HttpRequest) -> Json:
    """The page sends the chances that it shows, which may be from a stored review or a job."""
    asked, chances = cleaned(PositionForm, request.GET), cleaned(ChancesForm, request.GET)

    def work() -> Json:
        from agents.backgammon.cube_study.answers import window_details

        return window_details(state_in(asked), chances)

    return think(request, work)


@require_safe
@json_view
def scores(request: HttpRequest) -> Json:
    asked = cleaned(PositionForm, request.GET)

    def work() -> Json:
        from agents.backgammon.cube_study.answers import score_details
        from agents.backgammon.lookahead import Search

        return score_details(Search(), state_in(asked), asked["plies"])

    return think(request, work)


@require_safe
@json_view
def race(request: HttpRequest) -> Json:
    asked = cleaned(PositionForm, request.GET)

    def work() -> Json:
        from agents.backgammon.cube_study.answers import race_details

        return {"race": race_details(state_in(asked))}

    return think(request, work)
