"""What the layers below the classroom may ask about a visitor's rooms.

The setting ROOMS names the module that answers, as Django's own settings name its backends.
"""

import importlib
from typing import Protocol, cast

from django.conf import settings


class Rooms(Protocol):
    """Each function queries the database."""

    def room_of(self, visitor: str) -> str | None:
        """The id of a room that the visitor sits in or hosts."""

    def is_member(self, visitor: str, room_id: str) -> bool:
        """Whether the visitor hosts this room or sits in it."""

    def check_advice(self, visitor: str, game: str) -> None:
        """Raises Refusal if a ranked activity keeps this visitor from this game's agents."""


def rooms() -> Rooms:
    return cast(Rooms, importlib.import_module(settings.ROOMS))
