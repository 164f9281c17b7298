"""Every position of a small game on a square board, with mirror images counted as one."""

from collections import deque
from typing import Any, NamedTuple

from games.core import TurnGame

Order = tuple[int, ...]
"""A way to turn or mirror a board: for each cell, the place that it goes to."""

SAME: Order = tuple(range(9))
MIRRORED: tuple[Order, ...] = (SAME, (2, 1, 0, 5, 4, 3, 8, 7, 6))
_QUARTER_TURN: Order = (2, 5, 8, 1, 4, 7, 0, 3, 6)


def _with_turns(order: Order) -> list[Order]:
    orders = [order]
    for _ in range(3):
        orders.append(tuple(_QUARTER_TURN[place] for place in orders[-1]))
    return orders


MIRRORED_AND_TURNED = tuple(each for order in MIRRORED for each in _with_turns(order))


class Move(NamedTuple):
    path: tuple[int, ...]
    """The cell that a piece leaves, if any, and the cell that it comes to."""
    to: int
    symmetry: int
    """Which one makes position `to` look as the board does after this move."""


class Position(NamedTuple):
    cells: str
    actor: int | None
    winner: int | None
    line: list[int]
    moves: list[Move]

    @property
    def followers(self) -> list[int]:
        """The positions that can come next. Moves that mirror each other lead to the same."""
        return list(dict.fromkeys(move.to for move in self.moves))


class Graph(NamedTuple):
    positions: list[Position]
    """The first is the start."""
    symmetries: tuple[Order, ...]
    paths: dict[str, tuple[int, ...]]
    """By action."""


def position_graph(game: TurnGame[Any], symmetries: tuple[Order, ...]) -> Graph:
    """For a game without chance, whose view gives three rows of three cells as one text."""
    graph = Graph([], symmetries, {})
    images: dict[tuple[Any, ...], tuple[int, int]] = {}
    found: dict[Any, tuple[int, int]] = {}
    waiting = deque[Any]()

    def find(state: Any) -> tuple[int, int]:
        if state not in found:
            view, actor, outcome = game.view(state), game.actor(state), game.outcome(state)
            cells, winner = view["cells"], outcome.winner if outcome else None
            if (cells, actor, winner) not in images:
                for symmetry, order in enumerate(symmetries):
                    image = "".join(cell for _, cell in sorted(zip(order, cells, strict=True)))
                    images.setdefault((image, actor, winner), (len(graph.positions), symmetry))
                graph.positions.append(Position(cells, actor, winner, view.get("line", []), []))
            found[state] = images[cells, actor, winner]
            waiting.append(state)
        return found[state]

    find(game.start({}))
    while waiting:
        number, symmetry = found[state := waiting.popleft()]
        for action in game.legal_actions(state):
            leads_to = find(after := game.apply(state, action))
            if action not in graph.paths:
                graph.paths[action] = _path(game.view(state)["cells"], game.view(after)["cells"])
            if symmetry == 0:
                graph.positions[number].moves.append(Move(graph.paths[action], *leads_to))
    return graph


def _path(before: str, after: str) -> tuple[int, ...]:
    changed = [at for at in range(len(before)) if before[at] != after[at]]
    return tuple(sorted(changed, key=lambda at: after[at] != "."))
