"""The home page, and the page of all games."""

from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from playground.classroom.models import Room, SeatStatus, Student
from playground.live.descriptor import all_descriptors
from playground.live.listing import games_of, summarize
from playground.live.models import Status
from playground.realtime.warmup import broken_agents
from playground.visitors.identity import visitor_id

_RECENT_GAMES = 4
_RECENT_ROOMS = 2


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    visitor = visitor_id(request)
    unfinished = games_of(visitor).exclude(status=Status.FINISHED)[:_RECENT_GAMES]
    games = [summarize(game, visitor) for game in unfinished]
    seats = Student.objects.filter(visitor_id=visitor, status=SeatStatus.SEATED)
    last_used = Coalesce("host_active", "created").desc()
    context = {
        "game_count": len(all_descriptors()),
        "games": [game for game in games if game.is_available and not game.ending][:1],
        "seats": list(seats.select_related("room").order_by("-id")[:_RECENT_ROOMS]),
        "hosted": Room.objects.filter(hosts=visitor).order_by(last_used).first(),
    }
    return render(request, "server/home.html", context)


@require_safe
def play(request: HttpRequest) -> HttpResponse:
    context = {
        "descriptors": [each for each in all_descriptors() if not each.has_small_card],
        "small_descriptors": [each for each in all_descriptors() if each.has_small_card],
    }
    return render(request, "server/play.html", context)


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    if broken := broken_agents():
        return JsonResponse({"broken_agents": broken}, status=503)
    return HttpResponse("ok\n", content_type="text/plain")


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's own renders without the request, and so would not follow a student's room."""
    return render(request, "500.html", status=500)
