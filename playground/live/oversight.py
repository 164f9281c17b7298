"""What a game's pages must ask before they give advice or show a game. The classroom answers."""

from collections.abc import Callable
from typing import Protocol

from games.core import Json
from playground.live.errors import Refusal
from playground.live.models import Game


class Overseer(Protocol):
    def bars_advice(self, visitor: str) -> bool:
        """Whether this visitor is an entrant of a ranked activity that is running."""

    def page_context(self, game: Game, visitor: str) -> Json:
        """Additions to a game's page. The base template includes `overseer_template`."""


_overseers: list[Overseer] = []
PAGE_FOLLOWERS: list[Callable[[str], Json]] = []
"""Each gives a visitor's additions to a page that shows no game."""


def register(overseer: Overseer) -> None:
    _overseers.append(overseer)


def check_advice(visitor: str | None) -> None:
    """Raises Refusal. This queries the database."""
    if visitor and any(overseer.bars_advice(visitor) for overseer in _overseers):
        raise Refusal("ranked")


def check_open(game: Game, visitor: str | None = None) -> None:
    """Before an export or a review, which not even a sealed game's players get. Raises Refusal."""
    if game.sealed:
        raise Refusal("sealed")


def check_watching(game: Game, visitor: str) -> None:
    """Only its own players see a sealed game. Raises Refusal."""
    if game.sealed and not game.seats.filter(visitor_id=visitor).exists():
        raise Refusal("sealed")


def following_context(visitor: str) -> Json:
    return {name: value for add in PAGE_FOLLOWERS for name, value in add(visitor).items()}


def page_context(game: Game, visitor: str) -> Json:
    return {
        name: value
        for overseer in _overseers
        for name, value in overseer.page_context(game, visitor).items()
    }
