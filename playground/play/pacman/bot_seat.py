"""A program's place in a game of Pac-Man, which takes one tick for each of its answers."""

from typing import Any

from games.core import MalformedAction
from games.core.errors import quoted
from games.pacman.layout import INPUTS
from playground.live.bot_seat import BotSeat
from playground.play.pacman.session import Table


class TickBotSeat(BotSeat):
    def __init__(self, table: Table) -> None:
        super().__init__(table.changed)
        self._table = table

    def _turn(self) -> Any:
        table, state = self._table, self._table.timeline.state
        return None if table.is_finished or table.game.held or state.is_over else state

    def _is_over(self) -> bool:
        return self._table.is_finished

    async def _apply(self, action: str) -> None:
        if action not in INPUTS:
            raise MalformedAction(
                "a move is one of %(inputs)s, not %(action)s",
                inputs=" ".join(INPUTS),
                action=quoted(action),
            )
        table, timeline = self._table, self._table.timeline
        async with table.lock:
            if self._turn() is None:
                return
            timeline.wish = action
            timeline.advance()
            died = timeline.settle(timeline.now)
        if died:
            await self.save()

    async def _store(self) -> None:
        table = self._table
        async with table.lock:
            if table.timeline.unsaved:
                if await table.save():
                    table.paused = ""
                    table.enter("playing")
                await table.publish()
