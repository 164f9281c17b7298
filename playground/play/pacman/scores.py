"""High scores: people's finished games on secret seeds, apart for each rule set, team and maze."""

from games.core import Json
from playground.live.models import Game, Seat, Status, game_url
from playground.play.pacman.models import HighScore, league_of

_LISTED = 10


def counts(game: Game, seat: Seat) -> bool:
    by_hand = bool(seat.visitor_id) and not (seat.agent or seat.program)
    return by_hand and not (game.practice or game.room_id)


def enter_score(game_id: str) -> None:
    """Call it in the transaction that finishes a game. One that does not count is left out."""
    game = Game.objects.get(id=game_id)
    seat = game.seats.get()
    if game.status == Status.FINISHED and counts(game, seat) and game.scores[0] > 0:
        entry: Json = {"player_id": seat.visitor_id, "league": league_of(game.settings)}
        entry |= {"score": game.scores[0], "reached": game.updated}
        HighScore.objects.get_or_create(game=game, defaults=entry)


def high_scores(settings: Json, visitor: str) -> list[Json]:
    best = list(HighScore.objects.filter(league=league_of(settings))[:_LISTED])
    seats = Seat.objects.filter(game_id__in=[each.game_id for each in best])
    names = dict(seats.values_list("game_id", "name"))
    return [
        {
            "url": game_url(each.game_id),
            "name": names.get(each.game_id, ""),
            "own": each.player_id == visitor,
            "score": each.score,
        }
        for each in best
    ]


def personal_best(settings: Json, visitor: str) -> int:
    own = HighScore.objects.filter(player_id=visitor, league=league_of(settings))
    return own.values_list("score", flat=True).first() or 0


def last_name(visitor: str) -> str:
    seats = Seat.objects.filter(visitor_id=visitor, game__kind="pacman", program=False)
    # Asking for an empty room would tempt SQLite to read all games outside rooms.
    seats = seats.exclude(name="").exclude(game__room_id__gt="")
    return seats.order_by("game__created").values_list("name", flat=True).last() or ""
