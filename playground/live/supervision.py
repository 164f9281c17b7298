"""How a room watches and steers loaded games, of whatever kind.

The room writes a game's `sealed` and `held`, and who sits in its seats, to the database. Then it
calls `revise`, so that a loaded copy follows.
"""

import contextlib
from collections.abc import AsyncIterator, Collection
from typing import Any, NamedTuple, Protocol

from games.core import Json, Outcome
from games.core.record import Forfeit
from playground.live.bot_seat import BotSeat
from playground.live.clock import Clock
from playground.live.kinds import all_kinds, get_kind
from playground.live.models import Game
from playground.realtime.database import in_database_thread
from playground.realtime.warmup import warm_up


class GameSummary(NamedTuple):
    """How a game stands. `outcome` is set once its end is stored."""

    seq: int
    state: Any
    scores: tuple[int, ...]
    actor: int | None
    outcome: Outcome | None
    forfeit: Forfeit | None
    clock: Clock | None = None
    paused: str = ""
    """Why it stands, apart from the room's own pause: `arriving`, `restart`, `storage` and more."""
    arrived: frozenset[int] = frozenset()
    """The seats that have had it open, also before a restart, and those of programs and agents."""


class Supervised(Protocol):
    def glance(self) -> GameSummary: ...

    def view(self) -> Json: ...

    def proxy(self, seat: int) -> BotSeat:
        """Through which a program plays its seat."""

    async def begin(self) -> None:
        """Let chance and agents start, although nobody has come. Raises Refusal."""

    async def resume(self) -> None:
        """End a pause that a restart or a failed write has caused. Raises Refusal."""

    async def end(self, forfeit: Forfeit) -> None:
        """Does nothing to a game that is over. Raises Refusal."""

    async def revise(self, stored: Game | None) -> None:
        """Follow the stored game's room_id fields and seats. None means that it is deleted."""

    async def close(self) -> None: ...


@contextlib.asynccontextmanager
async def loaded(
    kind: str, game_id: str, *, warm: bool = True, lingers: bool = True
) -> AsyncIterator[Supervised]:
    """Keeps a game loaded. With `warm`, a first start waits for its kernels. Raises Refusal."""
    if warm:
        await warm_up(kind).wait()
    tables = get_kind(kind).tables()
    game = await tables.acquire(game_id)
    try:
        yield game
    finally:
        tables.release(game_id, lingers=lingers)


async def revise(game_ids: Collection[str]) -> None:
    tables = {kind.tables() for kind in all_kinds()}
    found = {key: game for each in tables for key in game_ids if (game := await each.peek(key))}
    stored = await in_database_thread(Game.objects.prefetch_related("seats").in_bulk, list(found))
    for key, game in found.items():
        await game.revise(stored.get(key))
