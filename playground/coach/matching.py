"""Recognises a player by name, and a match that is part of a longer one.

The command line uses this too, so it imports no Django.
"""

import unicodedata
import zlib
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from games.core import Json

if TYPE_CHECKING:
    from games.backgammon.transcript import Transcript

# Two matches begin with the same four rolls about once in 100,000 times.
_FEWEST_TURNS = 4
_TURN_WIDTH = len("01234567 ")


def trace_of(transcript: "Transcript") -> str:
    """A short code for each play with its position and roll, whoever sat on which side."""
    plays = ((turn.state, turn.action) for turn in transcript.turns if turn.steps)
    return "".join(_code(state.sides, state.turn, state.dice or (), play) for state, play in plays)


def trace_in(report: Json) -> str:
    """As `trace_of`, from a review's report."""
    plays = ((moment["view"], _action(moment)) for moment in _plays(report))
    return "".join(_code(view["sides"], view["turn"], view["dice"], play) for view, play in plays)


def is_part(part: str, whole: str) -> bool:
    """Whether one trace lies within the other, or equals it."""
    return len(part) >= _FEWEST_TURNS * _TURN_WIDTH and part in whole


def changes_seats(part: Json, whole: Json) -> bool:
    """Whether two reports, of which one is part of the other, swap the players."""
    first = trace_in(whole).index(trace_in(part)) // _TURN_WIDTH
    return bool(_plays(part)[0]["seat"] != _plays(whole)[first]["seat"])


def _plays(report: Json) -> list[Json]:
    return [moment for moment in report["moments"] if _action(moment).startswith("move ")]


def _action(moment: Json) -> str:
    played = moment.get("played")
    return str(moment["decision"]["action"] if played is None else played)


def _code(sides: Sequence[Sequence[int]], turn: int, dice: Sequence[int], play: str) -> str:
    numbers = bytes([*sides[turn], *sides[1 - turn], *sorted(dice)])
    return f"{zlib.crc32(numbers + play.encode()):08x} "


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
