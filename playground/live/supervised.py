"""A loaded game of turns as a room sees it; see supervision.py."""

from dataclasses import replace

from games.core import Json
from games.core.record import Forfeit
from playground.common.errors import Refusal
from playground.live.bot_seat import BotSeat, TurnBotSeat
from playground.live.models import Game
from playground.live.session import Table
from playground.live.state import GameState
from playground.live.store import players_of
from playground.live.supervision import GameSummary


class SupervisedTable:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._glanced: tuple[GameState, GameState | None, GameSummary] | None = None

    def glance(self) -> GameSummary:
        """The same object while nothing changes, since a room asks many times a second."""
        stored, ahead, last = self._table.sitting, self._table.ahead, self._glanced
        arrived = self._table.arrived
        is_same = last and last[0] is stored and last[1] is ahead and last[2].arrived == arrived
        if last is None or not is_same:
            last = self._glanced = stored, ahead, _glance(stored, ahead, arrived)
        return last[2]

    def view(self) -> Json:
        ahead = self._table.ahead
        return ahead.rules.view(ahead.state) if ahead else self._table.view

    def proxy(self, seat: int) -> BotSeat:
        return TurnBotSeat(self._table, seat)

    async def begin(self) -> None:
        async with self._table.lock:
            await self._table.begin()

    async def resume(self) -> None:
        table = self._table
        async with table.lock:
            if table.sitting.paused in ("restart", "storage") and not table.sitting.outcome:
                await table.commit(replace(table.sitting, paused=""))

    async def end(self, forfeit: Forfeit) -> None:
        table = self._table
        async with table.lock:
            await table.catch_up()
            if not table.sitting.outcome:
                await table.commit(replace(table.sitting, forfeit=forfeit, paused=""))

    async def revise(self, stored: Game | None) -> None:
        table = self._table
        async with table.lock:
            old = table.sitting
            if stored is None:
                table.sitting = replace(old, forfeit=Forfeit(0, "left"), clock=None)
                await table.hub.dismiss(Refusal("unknown_game"))
                await table.publish()
                return
            players = players_of(stored)
            table.sitting = replace(
                old, host=stored.host_id, sealed=stored.sealed, held=stored.held, players=players
            )
            if stored.sealed:
                seated = [player.visitor_id for player in players if player.visitor_id]
                await table.hub.dismiss(Refusal("sealed"), keep=seated)
            if old.clock and old.held != stored.held and not old.outcome:
                # This stops or starts the clock. The host's Resume also ends a restart's pause.
                await table.commit(replace(table.sitting, paused=""))
            else:
                await table.publish()


def _glance(stored: GameState, ahead: GameState | None, arrived: frozenset[int]) -> GameSummary:
    shown = stored if stored.outcome else ahead or stored
    return GameSummary(
        seq=shown.seq,
        state=shown.state,
        scores=shown.scores,
        actor=shown.actor,
        outcome=stored.outcome,
        forfeit=stored.forfeit,
        clock=stored.clock,
        paused=stored.waits_for,
        arrived=arrived,
    )
