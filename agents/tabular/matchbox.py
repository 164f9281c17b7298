"""The matchbox machine (Michie, 1961; Gardner, 1962). It moves second.

It has a box for each position in which it is to move, with beads for each move there. To move, it
draws a bead blindly. After a game, beads are added or taken away. That is all that it knows.

static/lab/matchbox/machine.js repeats this file for the page, and a test holds the two together.
"""

import functools
import itertools
import random
from typing import NamedTuple

from agents.tabular.positions import MIRRORED, MIRRORED_AND_TURNED, Graph, position_graph
from games.classics import hexapawn, tic_tac_toe

PERSON, MACHINE = 0, 1
MOST_BEADS = 40
"""Of one kind in one box."""


class Rule(NamedTuple):
    new_beads: tuple[int, ...]
    """For each move in a new box, at the machine's first turn, its second, and so on."""
    win: int
    draw: int
    loss: int
    last_move_only: bool
    refills: bool
    """Whether an empty box is filled anew. If not, the machine resigns when it opens one."""


GARDNER = Rule((1, 1, 1), win=0, draw=0, loss=-1, last_move_only=True, refills=False)
MICHIE = Rule((2, 2, 1, 1), win=3, draw=1, loss=-1, last_move_only=False, refills=True)

RULES = {"hexapawn": GARDNER, "tic-tac-toe": MICHIE}


class Machine:
    """Positions are numbers in the game's graph. `boxes` has those that have changed, by cells."""

    def __init__(self, game: str, boxes: dict[str, list[int]] | None = None) -> None:
        self.positions, self.rule = graph_of(game).positions, RULES[game]
        self.boxes = dict(boxes or {})

    def beads(self, position: int, turn: int) -> list[int]:
        """How many the box holds for each of the position's followers."""
        cells, followers = self.positions[position].cells, self.positions[position].followers
        return list(self.boxes.get(cells) or [self.rule.new_beads[turn]] * len(followers))

    def move(self, position: int, turn: int, luck: random.Random) -> int | None:
        """The next position, or None to resign."""
        beads = self.beads(position, turn)
        return luck.choices(self.positions[position].followers, beads)[0] if any(beads) else None

    def result(self, game: list[int]) -> str:
        """For the machine, of the positions of a game that has ended or that it has resigned."""
        last = self.positions[game[-1]]
        if last.actor == MACHINE or last.winner == PERSON:
            return "loss"
        return "win" if last.winner == MACHINE else "draw"

    def learn(self, game: list[int]) -> None:
        change = getattr(self.rule, self.result(game))
        own_moves = list(enumerate(itertools.pairwise(game)))[MACHINE::2]
        for ply, (position, chosen) in own_moves[-1:] if self.rule.last_move_only else own_moves:
            beads = self.beads(position, ply // 2)
            kind = self.positions[position].followers.index(chosen)
            beads[kind] = min(max(beads[kind] + change, 0), MOST_BEADS)
            self.boxes[self.positions[position].cells] = beads
            if self.rule.refills and not any(beads):
                del self.boxes[self.positions[position].cells]


@functools.cache
def graph_of(game: str) -> Graph:
    if game == "hexapawn":
        return position_graph(hexapawn.GAME, MIRRORED)  # type: ignore[arg-type]
    return position_graph(tic_tac_toe.GAME, MIRRORED_AND_TURNED)  # type: ignore[arg-type]
