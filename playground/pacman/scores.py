"""High scores: people's finished games on secret seeds, apart for each rule set, team and maze."""

from django.db.models import QuerySet

from games.core import Json
from playground.live.models import Game, Seat, Status, game_url

_LISTED = 10


def _alike(settings: Json) -> QuerySet[Seat]:
    games = Game.objects.filter(
        kind="pacman",
        status=Status.FINISHED,
        practice=False,
        overseer="",
        settings__rules=settings["rules"],
        settings__ghosts=settings["ghosts"],
        settings__first_maze=settings["first_maze"],
        settings__mazes=settings["mazes"],
    )
    seats = Seat.objects.filter(game__in=games, agent="", program=False, game__scores__0__gt=0)
    return seats.order_by("-game__scores__0", "game__updated")


def high_scores(settings: Json, visitor: str) -> list[Json]:
    rows = _alike(settings).values_list("game_id", "name", "visitor_id", "game__scores")
    return [
        {"url": game_url(game), "name": name, "own": holder == visitor, "score": scores[0]}
        for game, name, holder, scores in rows[:_LISTED]
    ]


def personal_best(settings: Json, visitor: str) -> int:
    best = (
        _alike(settings).filter(visitor_id=visitor).values_list("game__scores", flat=True).first()
    )
    return best[0] if best else 0


def last_name(visitor: str) -> str:
    seats = Seat.objects.filter(visitor_id=visitor, game__kind="pacman").exclude(name="")
    seats = seats.filter(game__overseer="", program=False)
    return seats.order_by("game__created").values_list("name", flat=True).last() or ""
