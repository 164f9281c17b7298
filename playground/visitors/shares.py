"""Splits the server's capacity between rooms, so that one greedy visitor cannot starve a class.

Cookies cost nothing to drop and a class may share one address, so neither tells who is greedy.
A place in a room does. Each room has a share of its own, and all outside rooms have one together.
"""

from typing import NamedTuple

from playground.common.errors import Refusal
from playground.common.rates import SharedRateLimit
from playground.visitors.rooms import rooms


class Share(NamedTuple):
    room: str = ""
    """Empty outside rooms."""
    visitor: str = ""


class Rate(NamedTuple):
    per_second: float
    burst: int


def share_of(visitor: str | None) -> Share:
    """This queries the database."""
    return Share(rooms().room_of(visitor) or "", visitor) if visitor else Share()


class FairRate:
    """A rate for each visitor, within one for their share. Never use it on the event loop."""

    def __init__(self, name: str, *, each: Rate, together: Rate) -> None:
        self.each, self.together = each, together
        self._of_visitors = SharedRateLimit(f"{name}:visitor", *each)
        self._of_shares = SharedRateLimit(f"{name}:share", *together)

    def admit(self, visitor: str, address: str = "") -> Share:
        """With `address`, each address outside rooms has a share of its own. Raises Refusal."""
        if not self._of_visitors.allow(visitor):
            raise Refusal("rate")
        share = share_of(visitor)
        if not self._of_shares.allow(share.room or f"outside {address}"):
            raise Refusal("rate")
        return share
