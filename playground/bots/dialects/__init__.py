"""How each game talks to bots; docs/bot-protocol.md specifies the lines."""

from django.utils.module_loading import import_string

from playground.bots.dialects.base import Dialect

FOLDERS = {"2048": "twenty48", "backgammon": "backgammon", "pacman": "pacman"}
"""The games that bots play, each with the name that its files and folders have."""


def new_dialect(game: str, seat: int) -> Dialect:
    """For a bot that starts afresh. Rules are imported only now: some need Numba."""
    dialect: type[Dialect] = import_string(f"{__name__}.{FOLDERS[game]}.Lines")
    return dialect(seat)
