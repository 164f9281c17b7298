"""Finds the moves after which the opponent wins at once.

A search of two plies tries every reply to every move, which a large board has no time for. But a
reply that wins against one move mostly wins against the others too, so it is tried first.
"""

import time
from collections.abc import Iterable
from typing import Any

from games.core import TurnGame

_MOST_POSITIONS = 10_000  # once a safe move is known


class Threats:
    """In one state of a game for two. `deadline` is by `time.perf_counter`."""

    def __init__(self, game: TurnGame[Any], state: Any, deadline: float) -> None:
        self._game, self._state, self._deadline = game, state, deadline
        self._opponent = 1 - (game.actor(state) or 0)
        self._winning_replies: set[str] = set()
        self._positions = 0
        self.safe: list[str] = []
        self.losing: set[str] = set()

    def survey(self) -> None:
        """Finds a safe move. If one that loses comes first, it sorts the others too."""
        for action in self._game.legal_actions(self._state):
            if self.safe and (not self.losing or self._positions > _MOST_POSITIONS):
                return
            self._is_safe(action)

    def first_safe(self, actions: Iterable[str]) -> str | None:
        """Past the deadline, only among those that are known to be safe."""
        return next(filter(self._is_safe, actions), None)

    def _is_safe(self, action: str) -> bool:
        if action in self.safe or action in self.losing or self._is_late():
            return action in self.safe
        game = self._game
        after = game.apply(self._state, action)
        if self._has_lost(after):
            self.losing.add(action)
            return False
        replies = game.legal_actions(after) if game.actor(after) == self._opponent else ()
        for reply in sorted(replies, key=self._winning_replies.__contains__, reverse=True):
            if self._is_late():
                return False
            if self._has_lost(game.apply(after, reply)):
                self._winning_replies.add(reply)
                self.losing.add(action)
                return False
        self.safe.append(action)
        return True

    def _has_lost(self, state: Any) -> bool:
        self._positions += 1
        outcome = self._game.outcome(state)
        return outcome is not None and outcome.winner == self._opponent

    def _is_late(self) -> bool:
        return time.perf_counter() > self._deadline
