"""Limits the open sockets of each visitor, and of all who are outside rooms."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterator

from django.db import DatabaseError

from playground.common.errors import Refusal
from playground.realtime.database import in_database_thread
from playground.visitors.shares import Share, share_of

MAX_SOCKETS_EACH = 50
MAX_SOCKETS_OUTSIDE = 2000
"""Of all visitors outside rooms together."""
MAX_SPECTATORS_OUTSIDE = 500
"""Of one game. The hub has more places, which stay free for its players and for classes."""
LOADED_FOR_OUTSIDE = 0.5
"""The part of the places for loaded games that visitors outside rooms may fill."""

_open: Counter[tuple[str, str]] = Counter()
_OUTSIDE = ("outside", "")


async def admit_socket(
    until_closed: contextlib.AsyncExitStack,
    visitor: str | None,
    key: str,
    fullness: float = 0.0,
    has_seat: Callable[[str, str], bool] | None = None,
) -> Share:
    """Count a socket to the game, show or room `key`, and give its visitor's share.

    `fullness` is how full the session cache is, or 0 if `key` is loaded already. Raises Refusal.
    """
    _check_visitor(visitor)
    is_crowded = _open["game", key] >= MAX_SPECTATORS_OUTSIDE
    try:
        share = await in_database_thread(share_of, visitor) if visitor else Share()
        plays = (
            is_crowded and visitor and has_seat and await in_database_thread(has_seat, visitor, key)
        )
    except DatabaseError:
        raise Refusal("storage") from None
    _check_visitor(visitor)  # Others may have come meanwhile.
    counts = [("visitor", visitor)] if visitor else []
    if not (share.room or plays):
        if _open["game", key] >= MAX_SPECTATORS_OUTSIDE:
            raise Refusal("busy", "Too many are watching this. Try again in a moment.")
        if _open[_OUTSIDE] >= MAX_SOCKETS_OUTSIDE or fullness >= LOADED_FOR_OUTSIDE:
            raise Refusal("busy")
        counts += [_OUTSIDE, ("game", key)]
    until_closed.enter_context(_counted(Counter(counts)))
    return share


def _check_visitor(visitor: str | None) -> None:
    if visitor and _open["visitor", visitor] >= MAX_SOCKETS_EACH:
        raise Refusal(
            "tabs",
            "This site is open in %d of your tabs. Close some, and reload this one.",
            MAX_SOCKETS_EACH,
        )


@contextlib.contextmanager
def _counted(counts: Counter[tuple[str, str]]) -> Iterator[None]:
    _open.update(counts)
    try:
        yield
    finally:
        _open.subtract(counts)
        for name in counts:
            if not _open[name]:
                del _open[name]
