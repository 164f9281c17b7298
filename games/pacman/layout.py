"""A maze as a graph of nodes, whichever kind of file it came from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from games.core import InputError, Json
from games.core.phrases import Phrase

UP, RIGHT, DOWN, LEFT, NOWHERE = range(5)
INPUTS = ("N", "E", "S", "W", "-")
OFFSETS = ((0, -1), (1, 0), (0, 1), (-1, 0))
TILE = 4
"""Nodes from one pill to the next."""

MAX_NODES = 2000
MAX_JUNCTIONS = 200
MAX_PILLS = 512
MAX_POWER_PILLS = 16


class MazeError(InputError):
    """A maze that cannot be played. Lines and columns count from 1.

    `squares` are all places in a drawing's rows that have this fault, as x and y from 0.
    """

    code = "maze"

    def __init__(
        self, reason: str, line: int = 1, column: int = 1, squares: Iterable[tuple[int, int]] = ()
    ) -> None:
        super().__init__(Phrase("line %s, column %s: %s", line, column, reason))
        self.line, self.column, self.squares = line, column, list(squares)


class Node(NamedTuple):
    x: int
    y: int
    neighbours: tuple[int, ...]  # by direction; -1 is a wall

    @property
    def exits(self) -> list[int]:
        return [direction for direction, other in enumerate(self.neighbours) if other >= 0]


@dataclass(frozen=True, eq=False)
class Layout:
    nodes: tuple[Node, ...]
    pills: tuple[int, ...]
    power_pills: tuple[int, ...]
    start: int
    door: int
    lair: tuple[int, int, int, int]  # left, top, right, bottom: only for drawing


def reachable(start: int, neighbours: Callable[[int], Iterable[int]]) -> set[int]:
    found, frontier = {start}, [start]
    while frontier:
        fresh = {other for other in neighbours(frontier.pop()) if other >= 0} - found
        found |= fresh
        frontier += fresh
    return found


def check_playable(layout: Layout, fault: Callable[[str, int], MazeError]) -> None:
    """`fault` places a reason at a node's line and column."""
    nodes = layout.nodes
    junctions = [number for number, node in enumerate(nodes) if len(node.exits) > 2]
    for things, most, name in (
        (range(len(nodes)), MAX_NODES, f"nodes of corridor, {TILE} to a character"),
        (junctions, MAX_JUNCTIONS, Phrase("junctions")),
        (layout.power_pills, MAX_POWER_PILLS, Phrase("power pills")),
        (layout.power_pills + layout.pills, MAX_PILLS, Phrase("pills")),
    ):
        if len(things) > most:
            raise fault(
                Phrase(
                    "a maze has at most %(most)s %(name)s; this has %(things)s",
                    most=most,
                    name=name,
                    things=len(things),
                ),
                things[most],
            )
    connected = reachable(layout.start, lambda number: nodes[number].neighbours)
    for number, node in enumerate(nodes):
        if number not in connected:
            raise fault(Phrase("Pac-Man cannot get here"), number)
        if len(node.exits) < 2:
            raise fault(Phrase("this is a dead end, and ghosts cannot turn around"), number)
    if not junctions:
        raise fault(Phrase("the maze is a single loop; it needs a junction"), layout.start)
    if not layout.pills + layout.power_pills:
        raise fault(Phrase("the maze has no pills"), layout.start)


def picture_of(layout: Layout) -> Json:
    """For pages. Bit n of a view's `pills` stands for `pills[n]`. Power pills come first."""
    return {
        "nodes": [(node.x, node.y, *node.neighbours) for node in layout.nodes],
        "pills": layout.power_pills + layout.pills,
        "power_pills": len(layout.power_pills),
        "start": layout.start,
        "door": layout.door,
        "lair": layout.lair,
    }
