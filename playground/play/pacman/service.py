"""The use cases of a game of Pac-Man: come, steer, command, go."""

import asyncio
import time
from collections import deque
from dataclasses import replace
from typing import Annotated, Any

import msgspec

from games.core import Json
from games.core.record import Forfeit
from playground.common.errors import Refusal
from playground.live.commands import REMEMBERED_COMMANDS, command_value, unknown_command
from playground.play.pacman import store
from playground.play.pacman.pilot import MAX_MILLISECONDS, TICK_SECONDS, LessonStep, Pilot
from playground.play.pacman.runner import Runner
from playground.play.pacman.session import Ping, Receipt, Table
from playground.play.pacman.supervised import SupervisedPacman
from playground.realtime.cache import SessionCache
from playground.realtime.database import in_database_thread
from playground.realtime.hub import Viewer
from playground.visitors.identity import clean_name

MAX_LOADED_GAMES = 400

_ON_SCREEN_TICKS = 6
"""How far a turn may lie behind what has arrived: a page draws late, and forgives a corner."""

_Pace = Annotated[float, msgspec.Meta(ge=TICK_SECONDS, le=1)]
_Stage = Annotated[int, msgspec.Meta(ge=0, le=200)]
_Milliseconds = Annotated[float, msgspec.Meta(ge=0.1, le=MAX_MILLISECONDS)]


class LivePacman(SupervisedPacman):
    """One per loaded game. Its methods raise InputError, and then nothing has changed."""

    def __init__(self, table: Table) -> None:
        super().__init__(table, Runner(table))
        self._task = asyncio.create_task(self._runner.run())
        self._keys: deque[str] = deque(maxlen=REMEMBERED_COMMANDS)

    @classmethod
    async def load(cls, game_id: str) -> "LivePacman":
        return cls(await asyncio.to_thread(Table, await in_database_thread(store.read, game_id)))

    async def close(self) -> None:
        async with self._table.lock:
            self._task.cancel()

    async def enter(self, viewer: Viewer, ping: Ping) -> None:
        table = self._table
        async with table.lock:
            if table.game.sealed and viewer.visitor != table.player.visitor_id:
                raise Refusal("sealed")
            table.hub.admit(viewer)
            if self._is_player(viewer):
                table.pings[viewer] = ping
            await self._introduce(viewer)
            if self._is_player(viewer) and table.is_running:
                await self._runner.stop("connection")
            if table.paused:
                table.enter("playing")
                await self._runner.think(time.monotonic())
            await table.publish(only=None if table.paused else viewer)
            self._runner.wake()

    async def leave(self, viewer: Viewer) -> None:
        table = self._table
        async with table.lock:
            table.pings.pop(viewer, None)
            if viewer not in table.hub.viewers:
                return
            if self._is_player(viewer) and table.is_running:
                await self._runner.stop("connection")
                await table.publish()
            table.hub.viewers.remove(viewer)
            await self._introduce(viewer)
            if not table.hub.viewers:
                await table.save()

    async def steer(self, viewer: Viewer, epoch: int, number: int, tick: int, way: str) -> None:
        table = self._table
        async with table.lock:
            self._require_player(viewer)
            if table.is_finished or number <= table.steered:
                return
            table.steered = number
            tick = tick if epoch == table.epoch else table.timeline.now
            table.timeline.steer(max(tick, table.delivered - _ON_SCREEN_TICKS), way)
            await table.correct(viewer)

    def confirm(self, viewer: Viewer, epoch: int, tick: int) -> None:
        table = self._table
        if self._is_player(viewer) and epoch == table.epoch:
            table.seen = max(table.seen, min(tick, table.timeline.now))
            table.delivered = max(table.delivered, table.seen)

    async def take_receipt(self, receipt: Receipt) -> None:
        """Any later turn may be an answer to the death, and so must not undo it."""
        table, timeline = self._table, self._table.timeline
        async with table.lock:
            if receipt.epoch != table.epoch or not table.is_running:
                return
            table.delivered = max(table.delivered, min(receipt.tick, timeline.now))
            if receipt.is_dying and timeline.is_dying:
                await self._runner.settle(timeline.now)
                await table.publish()

    async def command(self, viewer: Viewer, key: str, name: str, value: Any) -> None:
        table = self._table
        async with table.lock:
            if viewer.visitor != table.game.host_id:
                raise Refusal("spectator")
            if key in self._keys:
                raise Refusal("repeated")
            if name == "claim":
                await self._claim(viewer)
            elif name == "name":
                await self._rename(command_value(name, value, str))
            elif table.is_finished:
                raise Refusal("finished")
            elif table.game.held and name == "resume":
                raise Refusal("held")
            elif table.pilot:
                await self._direct_agent(table.pilot, name, value)
            else:
                self._require_player(viewer)
                await self._control(name)
            self._keys.append(key)
            if table.paused == "host":
                await self._runner.think(time.monotonic())
            await table.publish()
            self._runner.wake()

    async def _control(self, name: str) -> None:
        table = self._table
        if name == "resume":
            if table.paused:
                await self._store_pause("")
                table.paused = ""
                table.enter("playing" if table.pilot else "ready")
        elif name in ("pause", "leave"):
            await self._store_pause("host")
            await self._runner.stop("host")
            if table.paused == "storage":
                await table.publish()
                raise Refusal("storage")
            if name == "leave" and not table.is_finished:
                await self._forfeit(Forfeit(0, "left"))
        else:
            raise unknown_command(name)

    async def _direct_agent(self, pilot: Pilot, name: str, value: Any) -> None:
        table = self._table
        if name == "step":
            await self._control("pause")
            await self._runner.move_agent(pilot, time.monotonic())
        elif name == "pace":
            await self._change(pace=command_value(name, value, _Pace))
            table.epoch += 1
        elif name == "tune" and pilot.searches:
            await self._tune(pilot, command_value(name, value, Json))
        elif name == "explain" and pilot.searches:
            step = command_value(name, value, LessonStep | None)
            if not (table.paused and pilot.action_in(table.timeline.state)):
                raise Refusal("forbidden", "Pause the game first.")
            await pilot.explain(table.timeline.state, step)
        elif name == "stage" and pilot.searches:
            stage = command_value(name, value, _Stage)
            if pilot.explanation:
                pilot.explanation["stage"] = stage
        else:
            await self._control(name)

    async def _tune(self, pilot: Pilot, changes: Json) -> None:
        wanted = changes.pop("milliseconds", pilot.milliseconds)
        milliseconds = command_value("milliseconds", wanted, _Milliseconds)
        parameters = pilot.parameters.changed(changes)
        await self._store(store.save_tuning, milliseconds, parameters)
        pilot.tune(milliseconds, parameters)
        if pilot.explanation:
            await pilot.explain(self._table.timeline.state, "next")

    async def _rename(self, typed: str) -> None:
        if self._table.pilot:
            raise Refusal("forbidden", "An agent keeps its name.")
        if self._table.game.room_id:
            raise Refusal("forbidden", "In a class, the host changes names.")
        name = clean_name(typed)
        await self._store(store.save_name, name)
        self._table.player = replace(self._table.player, name=name)

    async def _claim(self, viewer: Viewer) -> None:
        viewers = self._table.hub.viewers
        if not (self._table.pilot or self._is_player(viewer)) and self._table.is_running:
            await self._runner.stop("connection")
        viewers.sort(key=lambda each: each is viewer)
        await self._introduce(viewer)

    async def _introduce(self, viewer: Viewer) -> None:
        """Tell this visitor's tabs which of them plays."""
        table, host = self._table, viewer.visitor == self._table.game.host_id
        for tab in tuple(table.hub.viewers):
            if tab is viewer or (host and tab.visitor == viewer.visitor):
                seats, active = [0] * (host and table.is_by_hand), self._is_player(tab)
                await tab.tell({"type": "you", "seats": seats, "active": active, "host": host})

    def _is_player(self, viewer: Viewer) -> bool:
        table = self._table
        return table.is_by_hand and table.hub.newest(table.game.host_id) is viewer

    def _require_player(self, viewer: Viewer) -> None:
        if not self._is_player(viewer):
            seated = viewer.visitor == self._table.player.visitor_id and not self._table.pilot
            raise Refusal("superseded" if seated else "spectator")

    async def _store_pause(self, reason: str) -> None:
        """A person's game always loads paused, so only an agent's needs this."""
        if self._table.pilot and self._table.game.paused != reason:
            await self._change(paused=reason)


loaded_games = SessionCache(LivePacman.load, linger_seconds=15, most=MAX_LOADED_GAMES)
