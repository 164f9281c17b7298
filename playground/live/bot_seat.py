"""A program's place in a game. It plays a little ahead of what is stored."""

import asyncio
import contextlib
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

from playground.common.errors import Refusal

if TYPE_CHECKING:
    from playground.live.session import Table
    from playground.live.state import GameState

SAVE_SECONDS = 0.4


class BotSeat(ABC):
    """Actions are stored in batches, so a crash may take back the last few, but never a result."""

    def __init__(self, changed: asyncio.Event) -> None:
        self._changed = changed
        self._saving: asyncio.Task[None] | None = None

    async def next_turn(self) -> Any:
        """The state in which the program must act, or None once the game's end is stored."""
        while (state := self._turn()) is None:
            self._changed.clear()
            await self.save()
            if self._is_over():
                return None
            if self._turn() is None:
                await self._changed.wait()
        return state

    def awaits(self, state: Any) -> bool:
        """Whether an answer to this state would still be played."""
        return state is self._turn()

    async def play(self, state: Any, action: str) -> None:
        """Raises InputError for a bad action. An answer to an outdated state is dropped."""
        if self.awaits(state):
            await self._apply(action)
            self._saving = self._saving or asyncio.create_task(self._save_soon())

    async def save(self) -> None:
        with contextlib.suppress(Refusal):  # The table has gone back to what is stored.
            await asyncio.shield(self._store())

    async def _save_soon(self) -> None:
        await asyncio.sleep(SAVE_SECONDS)
        self._saving = None
        await self.save()

    @abstractmethod
    def _turn(self) -> Any:
        """None unless the program may act now."""

    @abstractmethod
    def _is_over(self) -> bool: ...

    @abstractmethod
    async def _apply(self, action: str) -> None: ...

    @abstractmethod
    async def _store(self) -> None: ...


class TurnBotSeat(BotSeat):
    def __init__(self, table: "Table", seat: int) -> None:
        super().__init__(table.listener())
        self._table, self._seat = table, seat

    def _latest(self) -> "GameState":
        return self._table.ahead or self._table.sitting

    def _turn(self) -> Any:
        stored, latest = self._table.sitting, self._latest()
        stopped = stored.held or stored.forfeit
        return latest.state if latest.actor == self._seat and not stopped else None

    def _is_over(self) -> bool:
        return self._table.sitting.outcome is not None

    async def _apply(self, action: str) -> None:
        self._table.ahead, steps = self._latest().after(action)
        self._table.steps_ahead += steps

    async def _store(self) -> None:
        async with self._table.lock:
            await self._table.catch_up()
