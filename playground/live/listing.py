"""A visitor's games, as lists show them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.core.record import Forfeit
from playground.live.digests import descriptor_of
from playground.live.models import Game, Seat, Status, game_url
from playground.live.state import Player
from playground.live.store import forfeit_of, players_of


class Ending(NamedTuple):
    """How a game ended, in words for one visitor. `score` stands in for the stored one."""

    verdict: str = ""
    cause: str = ""
    you_won: bool = False
    score: str | None = None


@dataclass(frozen=True)
class ListedGame:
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
    is_available: bool
    ending: Ending | None

    @property
    def score_text(self) -> str:
        """Many games count nothing before their end."""
        if self.ending and self.ending.score is not None:
            return self.ending.score
        return "–".join(map(str, self.scores)) if self.ending or any(self.scores) else ""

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


def summarize(game: Game, visitor: str) -> ListedGame:
    descriptor, players = descriptor_of(game), players_of(game)
    names = [descriptor.player_title(player, seat) for seat, player in enumerate(players)]
    is_over = game.status == Status.FINISHED or game.stuck
    on_turn = None if is_over or game.actor is None else players[game.actor].visitor_id
    return ListedGame(
        id=game.id,
        kind=game.kind,
        status=game.status,
        updated=game.updated,
        title=descriptor.title(),
        description=descriptor.describe(game.settings),
        player_names=names,
        scores=game.scores,
        your_turn=on_turn == visitor and descriptor.is_available,
        practice=game.practice,
        is_available=descriptor.is_available,
        ending=_ending(game, players, names, visitor) if is_over else None,
    )


def _ending(game: Game, players: Sequence[Player], names: Sequence[str], visitor: str) -> Ending:
    forfeit = forfeit_of(game)
    if len(players) != 2:
        return Ending(_("No moves left") if game.stuck else _("Ended early") if forfeit else "")
    if any(player.is_open for player in players):
        return Ending(_("Cancelled"), score="")
    first, second = game.scores
    winner = forfeit.winner(2) if forfeit else None if first == second else int(second > first)
    cause = _cause(forfeit) if forfeit else ""
    if winner is None and forfeit:
        return Ending(_("No winner"), cause, score=None if first or second else "")
    if winner is None:
        return Ending(_("Draw"), score=None if first else "½–½")
    if [player.visitor_id == visitor for player in players] == [winner == 0, winner == 1]:
        return Ending(_("You won"), cause, you_won=True)
    return Ending(_("%(name)s won") % {"name": names[winner]}, cause)


def _cause(forfeit: Forfeit) -> str:
    return {
        "time": _("on time"),
        "left": _("by resignation"),
        "awarded": _("by the host’s decision"),
        "stopped": _("stopped by the host"),
    }[forfeit.reason]
