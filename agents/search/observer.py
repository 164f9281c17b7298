"""How to watch a search at work: give it a function, which it calls at each step."""

from typing import Any, Protocol


class Observer(Protocol):
    def __call__(self, event: str, path: tuple[str, ...], state: Any, /, **facts: Any) -> None:
        """`path` is the actions from the root to `state`. Values are for the root's seat.

        Minimax, alpha-beta and expectimax tell of

            enter      depth: the plies still to search. Alpha-beta adds alpha and beta.
            update     value, so far, after each child. Alpha-beta adds alpha and beta.
            prune      skipped: the actions that alpha-beta need not try
            leave      value

        and UCT, for each simulation, of

            select     a node on the way down, with bounds: the bound of each of its actions
            expand     the new node
            simulate   actions: the random moves from there, and value. `state` is the last.
            back_up    each node on the way up, with its visits and its mean value
        """
