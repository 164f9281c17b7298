"""What a player would count on the board after a play. All of it is exact."""

import itertools
from typing import NamedTuple

from games.backgammon import Play, Position, legal_plays
from games.backgammon.kernels import BAR, HOME_POINTS, OFF
from games.backgammon.position import Dice, rearmost

ROLLS: dict[Dice, int] = {
    (high, low): 1 if high == low else 2 for high in range(6, 0, -1) for low in range(high, 0, -1)
}
"""The 21 rolls, each with how many of the 36 throws give it."""

THEIR_HOME = BAR - HOME_POINTS


class Features(NamedTuple):
    contact: bool
    hits: frozenset[int]
    points: frozenset[int]
    shots: int  # of the opponent's 36 throws, those that can hit
    blots: int  # in front of an opposing checker, back checkers apart
    prime: int
    back: int  # checkers on the bar or in the opponent's home board
    buried: int  # checkers on the 1 and 2 points
    tallest: int
    off: int
    crossovers: int  # quadrants that checkers have yet to cross to get home
    gaps: int  # empty home points below the rearmost checker


def features_of(play: Play) -> Features:
    ours, theirs = play.result
    their_rearmost = BAR - rearmost(theirs)
    made = [point for point in range(1, BAR) if ours[point] > 1]
    runs = itertools.groupby(range(their_rearmost + 1, BAR), key=made.__contains__)
    contact = rearmost(ours) > their_rearmost
    return Features(
        contact=contact,
        hits=frozenset(step.target for step in play.steps if step.hit),
        points=frozenset(made),
        shots=shots_at(play.result) if contact else 0,
        blots=ours[their_rearmost + 1 : THEIR_HOME].count(1),
        prime=max((len(list(run)) for is_made, run in runs if is_made), default=0),
        back=sum(ours[THEIR_HOME:]),
        buried=ours[1] + ours[2],
        tallest=max(ours[1:BAR]),
        off=ours[OFF],
        crossovers=sum(count * ((place - 1) // 6) for place, count in enumerate(ours) if place),
        gaps=ours[1 : min(rearmost(ours), HOME_POINTS) + 1].count(0),
    )


def shots_at(position: Position) -> int:
    """How many of the opponent's 36 throws can hit a blot. Players leave out the back checkers."""

    def hits(play: Play) -> bool:
        return any(step.hit and step.target > HOME_POINTS for step in play.steps)

    theirs = position.flipped()
    return sum(ways for dice, ways in ROLLS.items() if any(map(hits, legal_plays(theirs, dice))))
