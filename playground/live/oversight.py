"""What a game must ask before it gives advice, or shows itself or its players' names."""

from typing import Protocol

from django.db.models import prefetch_related_objects
from django.utils.translation import gettext as _

from games.core import Json
from playground.live.errors import Refusal
from playground.live.models import Game


class Overseer(Protocol):
    """The classroom answers. Each method queries the database."""

    def check_advice(self, visitor: str, kind: str) -> None:
        """Raises Refusal if a ranked activity keeps this visitor from this game's agents."""

    def is_member(self, visitor: str, room_id: str) -> bool:
        """Whether the visitor hosts this room or sits in it."""

    def page_context(self, game: Game, visitor: str) -> Json:
        """Additions to a game's page."""


_overseers: list[Overseer] = []


def register(overseer: Overseer) -> None:
    _overseers.append(overseer)


def check_advice(visitor: str | None, kind: str) -> None:
    """For hints and stand-ins, which even a game that passes the gate has. Raises Refusal."""
    for overseer in _overseers:
        if visitor:
            overseer.check_advice(visitor, kind)


def check_open(game: Game, visitor: str | None = None) -> None:
    """Before an export or a review, which not even a sealed game's players get. Raises Refusal."""
    if game.sealed:
        raise Refusal("sealed")


def check_watching(game: Game, visitor: str) -> None:
    """Only its own players see a sealed game. Raises Refusal."""
    if game.sealed and not game.seats.filter(visitor_id=visitor).exists():
        raise Refusal("sealed")


def hides_names(game: Game, visitor: str | None) -> bool:
    """A link to a class's game travels further than its students' names may."""
    if not game.overseer:
        return False
    return not visitor or not (
        any(overseer.is_member(visitor, game.overseer) for overseer in _overseers)
        or game.seats.filter(visitor_id=visitor).exists()
    )


def hide_names(game: Game, visitor: str) -> None:
    """From a stranger, in this copy of the game's seats, which must not be saved."""
    if hides_names(game, visitor):
        prefetch_related_objects([game], "seats")
        for seat in game.seats.all():
            seat.name = ""


def names_for(visitor: str, game: Game, names: list[str]) -> list[str]:
    """The players' names, by seat, as this visitor may read them."""
    if not hides_names(game, visitor):
        return names
    return [
        name if seat.agent else _("Player %d") % (seat.number + 1)
        for seat, name in zip(game.seats.all(), names, strict=True)
    ]


def page_context(game: Game, visitor: str) -> Json:
    return {
        name: value
        for overseer in _overseers
        for name, value in overseer.page_context(game, visitor).items()
    }
