"""Tiny trees with numbers at their ends. They are games, so that the real searches play them."""

import math
from collections.abc import Iterator, Sequence
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

from games.core import CHANCE, InputError, Outcome

ME, OPPONENT = 0, 1
_SYMBOLS = (ascii_uppercase, digits[1:], ascii_lowercase, digits[1:])


class Tree(NamedTuple):
    """A state. Its name, such as B2, is also the action that leads to it."""

    name: str
    actor: int | None
    children: tuple["Tree", ...] = ()
    weights: tuple[int, ...] = ()
    value: float = 0


class TreeGame:
    """It has one score, which I want high and the opponent wants low."""

    seats = 1

    def actor(self, tree: Tree) -> int | None:
        return tree.actor

    def legal_actions(self, tree: Tree) -> list[str]:
        return [child.name for child in tree.children]

    def chance_outcomes(self, tree: Tree) -> list[tuple[str, int]]:
        return list(zip(self.legal_actions(tree), tree.weights, strict=True))

    def apply(self, tree: Tree, action: str) -> Tree:
        return tree.children[self.legal_actions(tree).index(action)]

    def outcome(self, tree: Tree) -> Outcome | None:
        return None if tree.children else Outcome((tree.value,))  # type: ignore[arg-type]


class Example(NamedTuple):
    rows: tuple[tuple[int, int], ...]
    """From the top: who acts, and among how many choices."""
    leaves: tuple[float, ...]

    def tree(self, leaves: Sequence[float] = (), percent: int = 90) -> Tree:
        """`percent` is the probability of chance's first outcome. Raises InputError."""
        wanted = math.prod(count for _actor, count in self.rows)
        if leaves and len(leaves) != wanted:
            raise InputError(
                "this example needs %(wanted)s numbers, not %(given)s",
                wanted=wanted,
                given=len(leaves),
            )
        return self._grown("", iter(leaves or self.leaves), (percent, 100 - percent))

    def _grown(self, name: str, leaves: Iterator[float], weights: tuple[int, int]) -> Tree:
        if (row := len(name)) == len(self.rows):
            return Tree(name, None, value=next(leaves))
        actor, count = self.rows[row]
        children = [self._grown(name + each, leaves, weights) for each in _SYMBOLS[row][:count]]
        return Tree(name, actor, tuple(children), weights if actor == CHANCE else ())


_THREE_PLIES = ((ME, 3), (OPPONENT, 2), (ME, 2))
_WITHOUT_CHANCE = {
    "tiny": Example(((ME, 3), (OPPONENT, 2)), (4, 9, 2, 12, 6, 7)),
    "deeper": Example(_THREE_PLIES, (3, 5, 6, 9, 1, 2, 8, 4, 7, 4, 0, 8)),
}
EXAMPLES = {
    "minimax": _WITHOUT_CHANCE,
    "alpha-beta": _WITHOUT_CHANCE,
    "expectimax": {
        "tiny": Example(((ME, 2), (CHANCE, 2)), (20, 0, 10, 50)),
        "deeper": Example(((ME, 2), (CHANCE, 2), (OPPONENT, 2)), (30, 10, 40, 60, 20, 25, 0, 90)),
    },
    "uct": {  # 1 is a win, and 0 a loss.
        "tiny": Example(_THREE_PLIES, (0, 0, 1, 0, 1, 1, 0, 1, 1, 1, 0, 0)),
        "deeper": Example(
            ((ME, 2), (OPPONENT, 2)) * 2, (1, 1, 0, 0, 0, 1, 0, 0, 1, 1, 1, 0, 0, 1, 1, 1)
        ),
    },
}
