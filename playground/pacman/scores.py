"""High scores: people's finished games on secret seeds, apart for each rule set, team and maze."""

from django.db.models import QuerySet

from games.core import Json
from playground.live.models import Game, Seat, Status, game_url
from playground.pacman.models import HighScore, league_of

_LISTED = 10


def enter_score(game_id: str) -> None:
    """Call it in the transaction that finishes a game. One that does not count is left out."""
    game = Game.objects.get(id=game_id)
    seat = game.seats.get()
    by_hand = seat.visitor_id and not (seat.agent or seat.program)
    counts = game.status == Status.FINISHED and not (game.practice or game.overseer)
    if by_hand and counts and game.scores[0] > 0:
        entry = {"player_id": seat.visitor_id, "league": league_of(game.settings)}
        entry |= {"score": game.scores[0], "reached": game.updated}
        HighScore.objects.get_or_create(game=game, defaults=entry)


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
    seats = Seat.objects.filter(visitor_id=visitor, game__kind="pacman", program=False)
    # Asking for an empty overseer would tempt SQLite to read all games outside rooms.
    seats = seats.exclude(name="").exclude(game__overseer__gt="")
    return seats.order_by("game__created").values_list("name", flat=True).last() or ""
