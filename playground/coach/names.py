"""Finds a player among a match's two. The command line uses this too, so it imports no Django."""

import unicodedata
from collections.abc import Collection, Sequence


def seat_among(players: Sequence[str], names: Collection[str]) -> int | None:
    """The one seat that has one of these names, however it is cased or spaced."""
    known = set(map(_key, names))
    seats = [seat for seat, player in enumerate(players) if _key(player) in known]
    return seats[0] if len(seats) == 1 else None


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
