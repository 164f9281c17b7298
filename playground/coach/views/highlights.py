"""What the coach adds to a game's result: the best and worst moment, and the next level."""

import functools

from django import forms
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from agents.backgammon.review.ratings import Rating
from games.core import Json
from playground.coach.forms import cleaned
from playground.coach.next_level import next_level
from playground.coach.views.guards import admit, json_view, think
from playground.common.errors import Refusal
from playground.live import access
from playground.live.history import record_of
from playground.live.models import Game, Status
from playground.play.backgammon.descriptor import Backgammon
from playground.visitors.identity import visitor_id

# Of a longer match, the last ones. A review has them all.
MOST_GAMES = 9


class _Query(forms.Form):
    game = forms.IntegerField(min_value=1, required=False)


@require_safe
@json_view
def highlights(request: HttpRequest, game_id: str) -> Json:
    """For each of the visitor's seats: of one finished `game`, or else of all."""
    from games.backgammon.transcript import transcript_of
    from playground.coach.highlights import combined, described, highlights_of

    admit(request)
    visitor = visitor_id(request)
    game = get_object_or_404(Game, id=game_id, kind=Backgammon.name)
    number, seats = cleaned(_Query, request.GET)["game"], _advised_seats(game, visitor)
    record = record_of(game.id)
    transcript = transcript_of(record)
    finished = range(1, len(transcript.games) + 1)
    if number and number not in finished:
        raise Refusal("forbidden", "This game is not over yet.")

    answers, rating = [], Rating()
    for seat in seats:
        # Each game waits its turn on the agents' threads, so that no opponent waits for a match.
        games = [
            think(request, functools.partial(highlights_of, transcript, each, seat))
            for each in ([number] if number else finished[-MOST_GAMES:])
        ]
        best, worst, rating = combined(games)
        moments = {"best": described(best, record), "worst": described(worst, record)}
        answers.append({"seat": seat, "decisions": rating.overall.decisions, **moments})
    suggests = not number and len(seats) == 1
    return {"seats": answers, "level": _next_level(game, rating, visitor) if suggests else None}


def _advised_seats(game: Game, visitor: str) -> list[int]:
    """Whoever would get no hint gets no highlights. Raises Refusal."""
    access.check_open(game)
    access.check_advice(visitor, Backgammon.name)
    people = [seat for seat in game.seats.all() if not seat.agent]
    own = [seat.number for seat in people if seat.visitor_id == visitor and not seat.program]
    is_agreed = len(own) == len(people) or all(seat.allows_hints for seat in people)
    if own and game.status != Status.FINISHED and not is_agreed:
        raise Refusal("forbidden", "Hints are off until both players allow them.")
    return own


def _next_level(game: Game, rating: Rating, visitor: str) -> Json | None:
    """From the recent reviews, and from this match unless it is practice or among them."""
    is_reviewed = game.reviews.filter(owner_id=visitor, ratings__isnull=False).exists()
    counts = not (game.practice or "position" in game.settings or is_reviewed)
    return next_level(visitor, [rating] if counts else [])
