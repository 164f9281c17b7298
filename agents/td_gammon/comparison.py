"""How the historical opponents compare, as last measured, and the published opening plays."""

import functools
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from agents.core.estimates import Estimate

RECORDED = Path(__file__).with_name("comparison.json")


class Opening(NamedTuple):
    dice: tuple[int, int]
    experts: str
    share: float  # the percentage of experts who choose that play
    mcgammon: str


# From the table of Van Lishout, Chaslot and Uiterwijk (2007), by way of a secondary account.
OPENINGS = (
    Opening((2, 1), "24/23 13/11", 60.1, "24/23 8/6"),
    Opening((3, 1), "8/5 6/5", 99.9, "8/5 6/5"),
    Opening((4, 1), "24/23 13/9", 74.5, "13/8"),
    Opening((5, 1), "24/23 13/8", 72.8, "24/23 13/8"),
    Opening((6, 1), "13/7 8/7", 99.8, "13/6"),
    Opening((3, 2), "24/21 13/11", 51.8, "13/10 8/6"),
    Opening((4, 2), "8/4 6/4", 99.8, "13/9 8/6"),
    Opening((5, 2), "13/11 13/8", 55.4, "13/6"),
    Opening((6, 2), "24/18 13/11", 81.4, "8/6 8/2"),
    Opening((4, 3), "24/20 13/10", 38.8, "13/6"),
    Opening((5, 3), "8/3 6/3", 97.8, "8/3 6/3"),
    Opening((6, 3), "24/18 13/10", 76.4, "13/4"),
    Opening((5, 4), "24/20 13/8", 63.1, "13/9 13/8"),
    Opening((6, 4), "24/18 13/9", 37.0, "8/2 6/2"),
    Opening((6, 5), "24/13", 99.3, "13/2"),
)


class Contender(msgspec.Struct, frozen=True):
    points: Estimate  # a game, against GNU Backgammon's network; the count is of pairs of games
    openings: list[str]  # in the order of OPENINGS
    training_games: int | None = None


class Comparison(msgspec.Struct, frozen=True):
    version: Literal[1]
    contenders: dict[str, Contender]


@functools.cache
def recorded() -> dict[str, Contender]:
    """By agent. `python -m benchmarks.backgammon_history --record` writes these."""
    return msgspec.json.decode(RECORDED.read_bytes(), type=Comparison).contenders


def agreement(plays: list[str]) -> int:
    """How many of these plays, in the order of OPENINGS, are the experts'."""
    return sum(play == opening.experts for play, opening in zip(plays, OPENINGS, strict=True))
