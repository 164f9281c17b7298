"""Every order in which a roll can be played, for boards that move one checker at a time."""

from collections.abc import Iterator

from games.backgammon.kernels import Board, make_plays, plays_of_roll, steps_and_results
from games.backgammon.position import Dice, Position, dice_to_play

Edge = tuple[int, int, int, int]
"""(origin, target, die, next node)"""


def step_graph(position: Position, dice: Dice) -> list[tuple[Edge, ...]]:
    """Nodes as lists of edges. The turn starts at the last node and is complete at node 0.

    Only steps that lead on to a legal play appear, so a board needs to know no rules.
    Nodes with equal futures are merged, which keeps even 1-1 small.
    """
    start = position.board()
    _steps, results = make_plays(start, plays_of_roll(start, *dice))
    walk = _Walk({each.tobytes() for each in results} or {start.tobytes()})
    walk.node(start, dice_to_play(dice))
    return list(walk.nodes)


class _Walk:
    """Boards are told apart by their bytes. `complete` holds those after a legal play."""

    def __init__(self, complete: set[bytes]) -> None:
        self.nodes: dict[tuple[Edge, ...], int] = {(): 0}
        self._complete = complete
        self._seen: dict[tuple[bytes, tuple[int, ...]], int | None] = {}

    def node(self, board: Board, unused: tuple[int, ...]) -> int | None:
        packed = board.tobytes()
        if (packed, unused) not in self._seen:
            edges = tuple(self._edges(board, unused)) if unused else ()
            leads_on = edges or packed in self._complete
            number = self.nodes.setdefault(edges, len(self.nodes)) if leads_on else None
            self._seen[packed, unused] = number
        return self._seen[packed, unused]

    def _edges(self, board: Board, unused: tuple[int, ...]) -> Iterator[Edge]:
        for die in sorted(set(unused), reverse=True):
            index = unused.index(die)
            rest = unused[:index] + unused[index + 1 :]
            steps, results = steps_and_results(board, die)
            for row, (origin, target) in enumerate(steps.tolist()):
                if (following := self.node(results[row], rest)) is not None:
                    yield origin, target, die, following
