"""As much of Playground's `games.core` as a one-file game or a bot needs."""

import importlib
from typing import Any

from games.core.chance import DrawKey
from games.core.errors import IllegalAction, InputError, InvalidSettings, MalformedAction
from games.core.protocols import CHANCE, Json, Outcome, TurnGame

__all__ = [
    "CHANCE",
    "DrawKey",
    "IllegalAction",
    "InputError",
    "InvalidSettings",
    "Json",
    "MalformedAction",
    "Outcome",
    "TurnGame",
    "get_game",
]


def get_game(name: str) -> Any:
    game = importlib.import_module("served_game").GAME
    if name != game.name:
        raise LookupError(f"this bot has the rules of {game.name} only, not of {name!r}")
    return game
