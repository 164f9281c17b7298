"""What the game page's tutor tells the coach."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from games.core import Json
from playground.coach.forms import AttemptForm, cleaned
from playground.coach.tutor import record_attempt
from playground.coach.views.guards import admit, json_view
from playground.live.models import Game
from playground.play.backgammon.descriptor import Backgammon
from playground.visitors.identity import visitor_id


@require_POST
@json_view
def attempt(request: HttpRequest, game_id: str) -> Json:
    admit(request)
    game = get_object_or_404(Game, id=game_id, kind=Backgammon.name)
    asked = cleaned(AttemptForm, request.POST)
    record_attempt(game, visitor_id(request), asked["seq"], asked["action"])
    return {"seq": asked["seq"]}
