"""Every order in which a roll can be played, for boards that move one checker at a time."""

from collections.abc import Iterator

from games.backgammon.kernels import Board, plays_and_results, steps_and_results
from games.backgammon.position import Dice, Position, dice_to_play

Edge = tuple[int, int, int, int]
"""(origin, target, die, next node)"""


def step_graph(position: Position, dice: Dice) -> list[tuple[Edge, ...]]:
    """Nodes as lists of edges. The turn starts at the last node and is complete at node 0.

    Only steps that lead on to a legal play appear, so a board needs to know no rules.
    Nodes with equal futures are merged, which keeps even 1-1 small.
    """
    start = position.board()
    complete = {each.tobytes() for each in plays_and_results(start, *dice)[2]} or {start.tobytes()}
    nodes: dict[tuple[Edge, ...], int] = {(): 0}
    seen: dict[tuple[bytes, tuple[int, ...]], int | None] = {}

    def node(board: Board, unused: tuple[int, ...]) -> int | None:
        packed = board.tobytes()
        if (packed, unused) not in seen:
            edges = tuple(edges_from(board, unused)) if unused else ()
            leads_on = edges or packed in complete
            seen[packed, unused] = nodes.setdefault(edges, len(nodes)) if leads_on else None
        return seen[packed, unused]

    def edges_from(board: Board, unused: tuple[int, ...]) -> Iterator[Edge]:
        for die in sorted(set(unused), reverse=True):
            index = unused.index(die)
            rest = unused[:index] + unused[index + 1 :]
            steps, results = steps_and_results(board, die)
            for row, (origin, target) in enumerate(steps.tolist()):
                if (following := node(results[row], rest)) is not None:
                    yield origin, target, die, following

    node(start, dice_to_play(dice))
    return list(nodes)
