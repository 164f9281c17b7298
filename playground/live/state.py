"""What every session knows about its game. These values are immutable: a change makes a copy."""

from typing import Any, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from agents.core import Decision
from games.core import Entry
from games.core.record import Forfeit


class Player(Struct, frozen=True):
    """Who holds a seat. The fields are those of the stored Seat."""

    visitor_id: str | None = None
    agent: str = ""
    name: str = ""
    stand_in: str = ""
    allows_hints: bool = False
    wants_rematch: bool = False
    program: bool = False
    """Whether the visitor's bot plays this seat, and not their page."""

    @property
    def is_open(self) -> bool:
        return self.visitor_id is None and not self.agent

    @property
    def acting_agent(self) -> str:
        return self.agent or self.stand_in


class Step(NamedTuple):
    """A log entry with the states around it, and the thinking behind it if an agent chose."""

    seq: int
    entry: Entry
    before: Any
    after: Any
    thought: Decision | None = None


class GameState(Struct, frozen=True, kw_only=True):
    """Each kind of session has a subclass with more fields."""

    id: str
    host: str
    players: tuple[Player, ...] = ()
    paused: str = ""
    """Why the game stands, such as `host`, `storage` or `agent`; empty if it does not."""
    pace: float = 0.0
    practice: bool = False
    forfeit: Forfeit | None = None
    command_keys: tuple[str, ...] = ()
    room_id: str = ""
    sealed: bool = False
    """Part of a ranked activity: only its players see it, and without advice."""
    held: bool = False
    """Paused by its room."""

    @property
    def challenged_seat(self) -> int | None:
        """That of a student's bot which the host has challenged, outside any room."""
        for seat, player in enumerate(self.players):
            if player.program and player.visitor_id != self.host and not self.room_id:
                return seat
        return None

    def seats_of(self, visitor: str | None) -> list[int]:
        seats = enumerate(self.players)
        return [seat for seat, player in seats if visitor and player.visitor_id == visitor]

    def seats_by_hand(self, visitor: str | None) -> list[int]:
        """The visitor's seats, but for those that their bot plays."""
        return [seat for seat in self.seats_of(visitor) if not self.players[seat].program]

    def with_players(self, seats: list[int], **changes: Any) -> Self:
        players = tuple(
            replace(player, **changes) if seat in seats else player
            for seat, player in enumerate(self.players)
        )
        return replace(self, players=players)
