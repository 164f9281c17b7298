"""Agents that a game does not know by itself, such as the lab's snapshots: `PREFIX:anything`."""

from typing import Protocol

from agents.core import Agent
from games.core import Json


class Guests(Protocol):
    def title(self, agent: str) -> str:
        """Without a query: frames ask for it."""

    def make_agent(self, agent: str, seed: int) -> Agent: ...

    def offered(self, room_id: str, game: str) -> list[str]:
        """Those that a room's activities can choose."""

    def settings(self, agent: str) -> Json:
        """Those of its game that it can play with no other value, such as a board's size."""


_by_prefix: dict[str, Guests] = {}


def register(prefix: str, guests: Guests) -> None:
    _by_prefix[prefix] = guests


def source_of(agent: str) -> Guests | None:
    return _by_prefix.get(agent.partition(":")[0])


def offered(room_id: str, game: str) -> dict[str, str]:
    """Titles by name."""
    return {
        agent: guests.title(agent)
        for guests in _by_prefix.values()
        for agent in guests.offered(room_id, game)
    }
