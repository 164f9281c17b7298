"""What all games share: the protocols, seeded chance, records and rule errors."""

from games.core.chance import DrawKey, Seed
from games.core.errors import IllegalAction, InputError, InvalidSettings, MalformedAction
from games.core.protocols import CHANCE, Json, Outcome, TickGame, TurnGame
from games.core.registry import add_game_file, game_names, get_game, get_tick_game, tick_game_names
from games.core.replay import Entry, resolve_chance
from games.core.ticks import tick_word

__all__ = [
    "CHANCE",
    "DrawKey",
    "Entry",
    "IllegalAction",
    "InputError",
    "InvalidSettings",
    "Json",
    "MalformedAction",
    "Outcome",
    "Seed",
    "TickGame",
    "TurnGame",
    "add_game_file",
    "game_names",
    "get_game",
    "get_tick_game",
    "resolve_chance",
    "tick_game_names",
    "tick_word",
]
