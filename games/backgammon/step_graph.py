"""Every order in which a roll can be played, for boards that move one checker at a time."""

import functools

from games.backgammon.position import Dice, Position, dice_to_play, legal_plays, single_steps

Edge = tuple[int, int, int, int]
"""(origin, target, die, next node)"""


def step_graph(position: Position, dice: Dice) -> list[tuple[Edge, ...]]:
    """Nodes as lists of edges. The turn starts at the last node and is complete at node 0.

    Only steps that lead on to a legal play appear, so a board needs to know no rules.
    Nodes with equal futures are merged, which keeps even 1-1 small.
    """
    results = {play.result for play in legal_plays(position, dice)} or {position}
    nodes: dict[tuple[Edge, ...], int] = {(): 0}

    @functools.cache
    def node(at: Position, unused: tuple[int, ...]) -> int | None:
        edges = []
        for die in sorted(set(unused), reverse=True):
            index = unused.index(die)
            for (step,), result in single_steps(at, die):
                if (following := node(result, unused[:index] + unused[index + 1 :])) is not None:
                    edges.append((step.origin, step.target, die, following))
        if edges or at in results:
            return nodes.setdefault(tuple(edges), len(nodes))
        return None

    node(position, dice_to_play(dice))
    return list(nodes)
