"""The games that a connected bot is to play, wherever they come from."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from django.utils.functional import Promise

from games.core import Json
from playground.bots.tally import Tally


@dataclass(frozen=True)
class Fixture:
    """One seat of one stored game. `limits` are the game's; see `Game.limits`."""

    game_id: str
    seat: int
    label: str | Promise
    """A phrase or a lazy text, which the bot's socket translates."""
    settings: Json
    limits: Json
    bank: float
    tally: Tally


class BotSchedule(ABC):
    """Its methods raise Refusal once the bot may no longer play at all."""

    game: str
    waits_for_agents = True
    """Whether a game starts only once our agents for it are loaded."""

    @abstractmethod
    def welcome(self) -> Json:
        """Additions to the bot's first message."""

    @abstractmethod
    async def next_fixture(self) -> Fixture | None:
        """Waits for one. None means that no more will come."""

    @abstractmethod
    def is_current(self, fixture: Fixture) -> bool:
        """Whether to play on. Asked several times a second, so no queries."""

    @abstractmethod
    async def keep(self, fixture: Fixture, result: Json | None) -> None:
        """Store the tally. `result` is given once the game is over."""
