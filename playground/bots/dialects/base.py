"""What the referee needs to know about a game."""

from abc import ABC, abstractmethod
from typing import Any

from games.core import Json
from playground.bots.limits import PROTOCOL_VERSION
from playground.realtime.hub import encode


class Dialect(ABC):
    invalid_in_a_row = 100
    """So many end the game."""
    is_quick = True
    """Whether a line takes less time than a trip to another thread."""

    def __init__(self, seat: int) -> None:
        self.seat = seat

    @abstractmethod
    def line(self, state: Any, bank: float) -> str:
        """What the bot reads before it acts."""

    @abstractmethod
    def action(self, state: Any, answer: str) -> str:
        """The action that an answer names, which the rules may yet refuse. Raises InputError."""

    @abstractmethod
    def substitute(self, state: Any) -> str | None:
        """What is played for a bot that gave no valid answer. With None it is asked again."""

    def forced(self, state: Any) -> str | None:
        """An action that is played without asking."""
        return None

    @abstractmethod
    def sample_states(self) -> list[Any]:
        """A few in which any bot that can play at all has a valid answer."""

    def hard_states(self) -> list[Any]:
        """Some in which a bot can fail, and still be able to play."""
        return []

    def hard_advice(self) -> str:
        """For the author of a bot that fails in one of them."""
        return ""

    def check(self, state: Any, answer: str) -> None:
        """Raises InputError for an answer that the referee would count as invalid."""
        self.action(state, answer)

    def is_out_of_rounds(self, state: Any, faults: int, limits: Json) -> bool:
        return False


def json_line(facts: Json, bank: float) -> str:
    return encode({"version": PROTOCOL_VERSION, **facts, "bank": round(bank, 3)})
