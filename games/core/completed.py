"""Fills in what a file's `GAME` leaves out. Bots run this too, on Python 3.9 and in a browser."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from games.core.errors import InvalidSettings
from games.core.protocols import Json, Outcome

REQUIRED = ("start", "actor", "legal_actions", "apply", "view", "outcome")
_METHODS = (*REQUIRED, "settings", "scores", "chance_outcomes", "evaluate")


class CompletedRules:
    """A file's `GAME`, with a default for whatever it leaves out, and with no checks."""

    start: Callable[[Mapping[str, Any]], Any]
    actor: Callable[[Any], int | None]
    legal_actions: Callable[[Any], Sequence[str]]
    apply: Callable[[Any, str], Any]
    view: Callable[[Any], Json]
    outcome: Callable[[Any], Outcome | None]
    seats: int
    rules_version: int

    def __init__(self, own: Any, name: str) -> None:
        self._own, self.name = own, name
        self.seats, self.rules_version = getattr(own, "seats", 2), getattr(own, "rules_version", 1)
        # Bound here, so that a search calls them at no extra cost.
        vars(self).update({each: getattr(own, each) for each in _METHODS if hasattr(own, each)})

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_own"), name)

    def settings(self, given: Mapping[str, Any]) -> Json:
        if given:
            raise InvalidSettings("%(name)s has no settings", name=self.name)
        return {}

    def scores(self, state: Any) -> tuple[int, ...]:
        outcome = self.outcome(state)
        return outcome.scores if outcome else (0,) * self.seats

    def chance_outcomes(self, state: Any) -> Sequence[tuple[str, int]]:
        return []
