"""Recognises a match that is part of a longer one. The command line uses this, so no Django."""

import zlib
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from games.core import Json

if TYPE_CHECKING:
    from games.backgammon.transcript import Transcript

# Two matches begin with the same four rolls about once in 100,000 times.
_FEWEST_TURNS = 4
_TURN_WIDTH = len("01234567 ")


def trace_of(transcript: "Transcript") -> str:
    """A short code for each position and roll that was played, whoever sat on which side."""
    states = (turn.state for turn in transcript.turns if turn.steps)
    return _trace((state.sides, state.turn, state.dice or ()) for state in states)


def trace_in(report: Json) -> str:
    """As `trace_of`, from a review's report."""
    views = (moment["view"] for moment in _plays(report))
    return _trace((view["sides"], view["turn"], view["dice"]) for view in views)


def is_part(part: str, whole: str) -> bool:
    """Of two traces. Equal ones are each other's part."""
    return len(part) >= _FEWEST_TURNS * _TURN_WIDTH and part in whole


def changes_seats(part: Json, whole: Json) -> bool:
    """Whether two reports, of which one is part of the other, swap the players."""
    first = trace_in(whole).index(trace_in(part)) // _TURN_WIDTH
    return bool(_plays(part)[0]["seat"] != _plays(whole)[first]["seat"])


def _plays(report: Json) -> list[Json]:
    def action(moment: Json) -> str:
        played = moment.get("played")
        return str(moment["decision"]["action"] if played is None else played)

    return [moment for moment in report["moments"] if action(moment).startswith("move ")]


def _trace(turns: Iterable[tuple[Sequence[Sequence[int]], int, Sequence[int]]]) -> str:
    codes = (bytes([*sides[turn], *sides[1 - turn], *sorted(dice)]) for sides, turn, dice in turns)
    return "".join(f"{zlib.crc32(code):08x} " for code in codes)
