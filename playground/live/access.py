"""Who may get advice in a game, watch it, export it and read its players' names."""

from django.db.models import prefetch_related_objects
from django.utils.translation import gettext as _

from playground.common.errors import Refusal
from playground.live.models import Game
from playground.visitors.rooms import rooms


def check_advice(visitor: str | None, game_name: str) -> None:
    """For hints and stand-ins, which even a game that passes the gate has. Raises Refusal."""
    if visitor:
        rooms().check_advice(visitor, game_name)


def check_open(game: Game) -> None:
    """Before an export or a review, which not even a sealed game's players get. Raises Refusal."""
    if game.sealed:
        raise Refusal("sealed")


def check_watching(game: Game, visitor: str) -> None:
    """Only its own players see a sealed game. Raises Refusal."""
    if game.sealed and not game.seats.filter(visitor_id=visitor).exists():
        raise Refusal("sealed")


def is_stranger(visitor: str | None, room_id: str) -> bool:
    """A link to a class's game travels further than its students' names may."""
    return not (visitor and rooms().is_member(visitor, room_id))


def hides_names(game: Game, visitor: str | None) -> bool:
    if not (game.room_id and is_stranger(visitor, game.room_id)):
        return False
    return not (visitor and game.seats.filter(visitor_id=visitor).exists())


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
