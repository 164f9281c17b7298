"""What a bot has used and got wrong in one game."""

from collections.abc import Sequence
from typing import Literal

import msgspec

from games.core import Json
from games.core.phrases import Phrase

Fault = Literal["invalid", "timeout", "crash"]
Stop = Literal["", "bank", "invalid", "failures", "absent"]


class Tally(msgspec.Struct):
    version: int = 1
    moves: int = 0
    invalid: int = 0
    timeouts: int = 0
    crashes: int = 0
    seconds: float = 0.0
    slowest: float = 0.0
    starts: int = 0
    stopped: Stop = ""
    """Why the referee ended the game, if it did. `absent` is also set while the bot is away."""
    source: int | None = None
    """The number of the version that played, as the editor reported it."""

    @classmethod
    def from_stored(cls, stored: Json | None) -> "Tally":
        return msgspec.convert(stored or {}, cls)

    def stored(self) -> Json:
        times = {"seconds": round(self.seconds, 4), "slowest": round(self.slowest, 4)}
        return msgspec.structs.asdict(self) | times

    @property
    def faults(self) -> int:
        return self.invalid + self.timeouts + self.crashes

    def count(self, fault: Fault) -> None:
        self.invalid += fault == "invalid"
        self.timeouts += fault == "timeout"
        self.crashes += fault == "crash"

    def charge(self, seconds: float) -> None:
        self.seconds += seconds
        self.slowest = max(self.slowest, seconds)


def result_for(seat: int, scores: Sequence[int] | None, winner: int | None, tally: Tally) -> Json:
    """From the bot's side. `won` is None in a game for one, and `score` in one that goes on."""
    notes = {
        "bank": Phrase("The time bank ran out."),
        "invalid": Phrase("Too many invalid moves in a row."),
        "failures": Phrase("Too many timeouts or crashes in a row."),
        "absent": Phrase("The bot was not connected."),
    }
    return {
        "score": 2 * scores[seat] - sum(scores) if scores else None,
        "won": None if winner is None else winner == seat,
        "note": notes.get(tally.stopped, ""),
        "tally": tally.stored(),
    }
