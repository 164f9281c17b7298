"""Finds a player among a match's two. The command line uses this too, so it imports no Django."""

import unicodedata
from collections.abc import Collection, Sequence


def seat_among(players: Sequence[str], names: Collection[str]) -> int | None:
    """The one seat that has one of these names, however it is cased, spaced or accented."""
    for key in (_key, _plain_key):
        known = set(map(key, names)) - {""}
        seats = [seat for seat, player in enumerate(players) if key(player) in known]
        if len(seats) == 1:
            return seats[0]
    return None


def _plain_key(name: str) -> str:
    letters = unicodedata.normalize("NFD", _key(name))
    return "".join(each for each in letters if not unicodedata.combining(each))


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
