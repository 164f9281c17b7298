"""A visitor's games, as lists show them."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from playground.live.kinds import get_kind
from playground.live.models import Game, Seat, Status, game_url
from playground.live.store import players_of


@dataclass(frozen=True)
class Summary:
    id: str
    kind: str
    status: str
    updated: datetime
    title: str
    description: str
    player_names: list[str]
    scores: list[int]
    your_turn: bool
    practice: bool
    forfeited: bool

    @property
    def has_score(self) -> bool:
        """Many games count nothing before their end."""
        return self.status == Status.FINISHED or any(self.scores)

    def get_absolute_url(self) -> str:
        return game_url(self.id)


def games_of(visitor: str) -> QuerySet[Game]:
    seated = Seat.objects.filter(visitor_id=visitor).order_by().values("game_id")
    # With OR in place of this union, PostgreSQL would read every game.
    games = Game.objects.filter(
        id__in=Game.objects.filter(host_id=visitor).values("id").union(seated)
    )
    # A bot's games are many, and its own page lists them.
    games = games.exclude(id__in=seated.filter(program=True))
    return games.prefetch_related("seats").order_by("-updated", "id")


def summarize(game: Game, visitor: str) -> Summary:
    kind, players = get_kind(game.kind), players_of(game)
    return Summary(
        id=game.id,
        kind=game.kind,
        status=game.status,
        updated=game.updated,
        title=kind.title(),
        description=kind.describe(game.settings),
        player_names=[player.title(kind, seat) for seat, player in enumerate(players)],
        scores=game.scores,
        your_turn=game.actor is not None and players[game.actor].visitor_id == visitor,
        practice=game.practice,
        forfeited=game.forfeit is not None,
    )
