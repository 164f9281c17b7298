"""The kit for any game of turns. `choose(state, game)` gets a state and the rules.

If the game is one file, these are its own. Otherwise they reach one action ahead.
"""

from __future__ import annotations

import copy
import importlib
import importlib.util
import json
from types import SimpleNamespace
from typing import Any

CHANCE = -1
settings: dict[str, Any] = {}
"""Of the game that is being played."""
turn = SimpleNamespace(history=[])
"""The fields of the latest line, with the whole `history`."""


class OneActionAhead:
    """Answers as the rules would, from what the line says. A state is the line or a result."""

    def actor(self, state: Any) -> Any:
        return state.actor

    def view(self, state: Any) -> Any:
        return state.view

    def scores(self, state: Any) -> tuple[int, ...]:
        return tuple(state.scores)

    def outcome(self, state: Any) -> SimpleNamespace | None:
        if state.actor is not None:
            return None
        return SimpleNamespace(scores=self.scores(state), winner=state.winner)

    def legal_actions(self, state: Any) -> list[str]:
        return [] if state.actor is None else list(_asked(state).actions)

    def chance_outcomes(self, state: Any) -> list[tuple[str, int]]:
        _asked(state)
        return []

    def apply(self, state: Any, action: str) -> Any:
        if action not in _asked(state).actions:
            raise ValueError(f"{action!r} is not one of the actions")
        if not state.results:
            raise ValueError("this turn has no results, as with very many actions")
        return state.results[state.actions.index(action)]


def _asked(state: Any) -> Any:
    if not hasattr(state, "actions"):
        raise ValueError("in this game, the kit sees only one action ahead")
    return state


has_rules = importlib.util.find_spec("served_game") is not None
game: Any = importlib.import_module("served_game").GAME if has_rules else OneActionAhead()
_state: Any = None


def read(line: str) -> Any:
    """The state that the line describes."""
    global _state
    news = json.loads(line)
    steps = news["history"]
    results = [SimpleNamespace(**result) for result in news["results"]]
    history = turn.history[: news["since"]] + steps
    vars(turn).update(news, results=results, history=history, actor=news["seat"])
    if not has_rules:
        return SimpleNamespace(**vars(turn) | {"history": list(history)})
    if not news["since"]:
        _state = game.start(game.settings(settings))
    for action in steps:
        _state = game.apply(_state, action)
    return copy.deepcopy(_state)  # It may hold lists, which the bot may change.
