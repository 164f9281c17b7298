"""What the loaded games against one student's bot, and that bot's connection, know of each other.

They all belong to one domain, so one process has them.
"""

import weakref
from typing import Any

from playground.live.session import GameSession


class ChallengedBot:
    def __init__(self) -> None:
        self.games: dict[str, GameSession[Any]] = {}
        self.is_connected = False
        self.board_url: str | None = None
        """For `playground play`: where its next game begins."""


_bots: weakref.WeakValueDictionary[str, ChallengedBot] = weakref.WeakValueDictionary()


def challenged_bot(visitor: str) -> ChallengedBot:
    """By the visitor who holds its seats. It lasts while a game or a connection refers to it."""
    return _bots.setdefault(visitor, ChallengedBot())
