"""A loaded game of Pac-Man as a room sees it; see live/supervision.py."""

from collections.abc import Callable
from typing import Any

import msgspec
from django.db import DatabaseError

from games.core import Json
from games.core.record import Forfeit, final_outcome
from playground.common.errors import Refusal
from playground.live.bot_seat import BotSeat
from playground.live.models import Game, Status
from playground.live.store import players_of
from playground.live.supervision import GameSummary
from playground.play.pacman import store
from playground.play.pacman.bot_seat import TickBotSeat
from playground.play.pacman.runner import Runner
from playground.play.pacman.session import Table
from playground.realtime.database import in_database_thread


class SupervisedPacman:
    def __init__(self, table: Table, runner: Runner) -> None:
        self._table, self._runner = table, runner

    def glance(self) -> GameSummary:
        table, state = self._table, self._table.timeline.to_show()[-1]
        if not table.is_finished:
            paused = "storage" if table.paused == "storage" else ""
            return GameSummary(state.tick, state, (state.score,), 0, None, None, paused=paused)
        forfeit = msgspec.convert(table.game.forfeit, Forfeit | None)
        outcome = final_outcome(table.timeline.rules, state, forfeit)
        return GameSummary(state.tick, state, (state.score,), None, outcome, forfeit)

    def view(self) -> Json:
        timeline = self._table.timeline
        return timeline.rules.view(timeline.to_show()[-1])

    def proxy(self, seat: int) -> BotSeat:
        return TickBotSeat(self._table)

    async def begin(self) -> None:
        """The game waits for its player's first move."""

    async def resume(self) -> None:
        """Only its player goes on, since they must be ready."""

    async def end(self, forfeit: Forfeit) -> None:
        table = self._table
        async with table.lock:
            if not table.is_finished:
                await self._runner.stop("host")
                if table.paused == "storage":
                    raise Refusal("storage")
                if not table.is_finished:
                    await self._forfeit(forfeit)
                await table.publish()

    async def revise(self, stored: Game | None) -> None:
        table, game = self._table, self._table.game
        async with table.lock:
            if stored is None:
                game.status = Status.FINISHED
                table.timeline.drop_unsaved()
                await table.hub.dismiss(Refusal("unknown_game"))
                return
            if table.is_running and (stored.held or stored.host_id != game.host_id):
                await self._runner.stop("host")
            game.host_id, game.sealed, game.held = stored.host_id, stored.sealed, stored.held
            [table.player] = players_of(stored)
            if game.sealed:
                await table.hub.dismiss(Refusal("sealed"), keep=[game.host_id])
            await table.publish()

    async def _forfeit(self, forfeit: Forfeit) -> None:
        await self._change(status=Status.FINISHED, forfeit=msgspec.to_builtins(forfeit))

    async def _change(self, **fields: Any) -> None:
        await self._store(store.save_fields, fields)
        for name, value in fields.items():
            setattr(self._table.game, name, value)

    async def _store(self, write: Callable[..., None], *values: Any) -> None:
        try:
            await in_database_thread(write, self._table.game.id, *values)
        except DatabaseError:
            raise Refusal("storage") from None
