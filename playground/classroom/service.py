"""The use cases of a loaded room. Its methods raise InputError, and then nothing has changed."""

import asyncio
import contextlib
import contextvars
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from typing import Any, TypeVar

import msgspec
from asgiref.sync import async_to_sync
from django.conf import settings
from django.db import connection

from playground.classroom import activities, commands
from playground.classroom.activities import ActivityForm
from playground.classroom.audience import Audience
from playground.classroom.conductor import Conductor
from playground.classroom.frames import Frames
from playground.classroom.gallery import Gallery
from playground.classroom.keeper import Keeper
from playground.classroom.positions import take_position
from playground.classroom.rooms import delete_room
from playground.classroom.snapshot import Presence, Snapshot, read_snapshot
from playground.classroom.socket_gate import socket_gate
from playground.classroom.spotlight import Spotlight
from playground.classroom.storage_check import takes_writes
from playground.cluster.leases import owning
from playground.common.errors import Refusal
from playground.live import supervision
from playground.live.commands import command_value
from playground.realtime.cache import SessionCache
from playground.realtime.database import in_database_thread
from playground.realtime.hub import Viewer

_log = logging.getLogger(__name__)

Result = TypeVar("Result")

BEAT_SECONDS = 0.2
_SCORES_FOR_STUDENTS_SECONDS = 2
_CLOSING_SECONDS = 60
_STORAGE_CHECK_SECONDS = 3

COMPANIONS: list[Callable[["LiveRoom"], Coroutine[Any, Any, None]]] = []
"""Other apps' work, which runs for as long as a room is loaded."""


class _Start(msgspec.Struct, forbid_unknown_fields=True):
    format: str = ""
    game: str = ""
    plan: commands.Id | None = None


class _Enlarge(msgspec.Struct, forbid_unknown_fields=True):
    bout: commands.Id
    advises: bool = False


class LiveRoom:
    def __init__(self, snapshot: Snapshot) -> None:
        self.keeper, self.gallery = Keeper(snapshot), Gallery()
        self.bots: dict[int, str] = {}
        """The game that each student's connected bot plays."""
        self._audience, self._conductor = Audience(), Conductor(self.keeper, self.gallery)
        self._spotlight: Spotlight | None = None
        self._told = (-1, 0.0)
        self._has_failed_to_save = False
        works = (LiveRoom._run, LiveRoom._watch_storage, *COMPANIONS)
        self._tasks = [asyncio.create_task(work(self)) for work in works]

    @classmethod
    async def load(cls, room_id: str) -> "LiveRoom":
        return cls(await in_database_thread(read_snapshot, room_id))

    async def close(self) -> None:
        async with self.keeper.lock:
            self._stop()

    async def enter(self, viewer: Viewer, *, as_host: bool) -> None:
        audience = self._audience
        async with self.keeper.lock:
            await self.keeper.look_for(viewer.visitor or "")
            snapshot = self.keeper.snapshot
            if as_host:
                self._require_host(viewer)
                await audience.admit(viewer, audience.hosts)
                await audience.show_hosts(snapshot, self._frames())
            elif snapshot.seat_of(viewer.visitor) is None:
                raise Refusal("no_seat")
            else:
                await audience.admit(viewer, audience.students)
                self._look_around()
                await audience.show_students(self._frames(), only=viewer)

    async def leave(self, viewer: Viewer) -> None:
        self._audience.leave(viewer)

    async def connected_bots(self) -> dict[int, str]:
        return dict(self.bots)

    async def change(self, work: Callable[[Snapshot], Result], by: Viewer | None = None) -> Result:
        """`by` sees the result at once, and the others at the next beat."""
        async with self.keeper.lock:
            self._look_around()
            with self._noting_failed_saves():
                result = await self.keeper.change(work)
            if by in self._audience.hosts.viewers:
                await self._audience.show_hosts(self.keeper.snapshot, self._frames())
            elif by:
                await self._audience.show_students(self._frames(), only=by)
            return result

    async def student_command(self, viewer: Viewer, name: str, value: Any) -> None:
        await self.change(
            lambda snapshot: commands.run_student_command(snapshot, viewer.visitor, name, value),
            viewer,
        )

    async def host_command(self, viewer: Viewer, key: str, name: str, value: Any) -> None:
        self._require_host(viewer)
        if name == "start":
            asked = command_value(name, value, _Start)
            form = await in_database_thread(self._form, viewer.visitor or "", asked)
            await self.start(form, key, viewer)
        elif name == "enlarge":
            self._enlarge(command_value(name, value, _Enlarge | None))
        elif name == "resume":
            await self._resume()
        elif name == "take":
            await self._take(command_value(name, value, commands.Id))
        else:
            await self.change(
                lambda snapshot: commands.run_host_command(snapshot, key, name, value), viewer
            )

    async def start(self, form: ActivityForm, key: str, by: Viewer | None = None) -> None:
        """An activity that is on the stage is ended first."""

        def end_staged(snapshot: Snapshot) -> None:
            commands.require_new(snapshot, key)
            form.format.check_start(snapshot, form.game, form.options)
            if snapshot.staged and form.format.takes_stage:
                activities.end(snapshot.staged)

        def begin(snapshot: Snapshot) -> None:
            commands.remember_key(snapshot, key)
            activities.begin(snapshot, form)

        await self.change(end_staged, by)
        for _beat in range(round(_CLOSING_SECONDS / BEAT_SECONDS)):
            if not (form.format.takes_stage and self._is_closing()):
                break
            await asyncio.sleep(BEAT_SECONDS)
        await self.change(begin, by)
        await socket_gate.check_all()

    async def delete(self) -> None:
        async with self.keeper.lock:
            await self.keeper.refresh()
            games = await in_database_thread(delete_room, self.keeper.snapshot)
            self.keeper.is_deleted = True
            await supervision.revise(games)
            await self._audience.dismiss_all(
                Refusal("unknown_room", "The host has deleted this room.")
            )
            self._stop()

    def _stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        self._conductor.stop()
        self.gallery.keep({})

    async def _run(self) -> None:
        while True:
            async with self.keeper.lock:
                try:
                    self._look_around()
                    # If storage has failed, the next beat tries again.
                    with contextlib.suppress(Refusal), self._noting_failed_saves():
                        await self._conductor.beat()
                    await self._publish()
                except Exception:
                    _log.exception("Room %s has missed a beat", self.keeper.snapshot.room.id)
            await asyncio.sleep(BEAT_SECONDS)

    async def _watch_storage(self) -> None:
        """A full disk refuses only writes that change something, so those that failed count too."""
        while True:
            await asyncio.sleep(_STORAGE_CHECK_SECONDS)
            has_failed, self._has_failed_to_save = self._has_failed_to_save, False
            if self._audience.hosts.viewers:
                async for answers in takes_writes(self.keeper.snapshot.room.id):
                    is_down = has_failed or not answers or self._has_unsaved_game()
                    await self._audience.report_storage(is_down=is_down)

    @contextlib.contextmanager
    def _noting_failed_saves(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._has_failed_to_save |= refusal.code == "storage"
            raise

    def _has_unsaved_game(self) -> bool:
        """Of a student who is here, and whose page therefore keeps trying."""
        snapshot, glances = self.keeper.snapshot, self.gallery.glances()
        return any(
            ledger.entrants[entrant].student_id in snapshot.presence.pages
            for ledger in snapshot.ledgers.values()
            for bout in ledger.unsettled
            if bout.game_id in glances and glances[bout.game_id].paused == "storage"
            for entrant in bout.entrant_ids
        )

    def _look_around(self) -> None:
        audience, snapshot = self._audience, self.keeper.snapshot
        pages, has_host = audience.present(snapshot), audience.has_host(snapshot)
        self.keeper.see(Presence(pages, dict(self.bots), has_host, audience.is_steady))

    async def _publish(self) -> None:
        frames, (changes, told_at) = self._frames(), self._told
        await self._audience.show_hosts(self.keeper.snapshot, frames)
        if (
            changes != self.keeper.changes
            or time.monotonic() - told_at > _SCORES_FOR_STUDENTS_SECONDS
        ):
            self._told = (self.keeper.changes, time.monotonic())
            await self._audience.show_students(frames)

    def _frames(self) -> Frames:
        return Frames(self.keeper.snapshot, self.gallery, self._spotlight)

    def _is_closing(self) -> bool:
        staged = self.keeper.snapshot.staged
        return bool(staged and not (staged.is_running or staged.is_closed))

    def _require_host(self, viewer: Viewer) -> None:
        if viewer.visitor not in self.keeper.snapshot.hosts:
            raise Refusal("not_host")

    def _form(self, visitor: str, asked: _Start) -> ActivityForm:
        room = self.keeper.snapshot.room
        if asked.plan is None:
            return ActivityForm.filled(room, asked.format, asked.game, {})
        if (plan := activities.plans_of(visitor).filter(id=asked.plan).first()) is None:
            raise Refusal("invalid", "That activity has been deleted.")
        return ActivityForm.filled(room, plan.format, plan.game, plan.fields)

    def _enlarge(self, asked: _Enlarge | None) -> None:
        """The entrants of a ranked activity see the wall, so the host must ask for an opinion."""
        ranked = asked and commands.running(self.keeper.snapshot).activity.bars_advice
        self._spotlight = None
        if asked:
            self._spotlight = Spotlight(asked.bout, advises=asked.advises or not ranked)

    async def _resume(self) -> None:
        await asyncio.gather(*(game.resume() for game in self.gallery.interrupted().values()))

    async def _take(self, bout_id: int) -> None:
        ledger = commands.running(self.keeper.snapshot)
        if (game := self.gallery.games.get(ledger.bout(bout_id).game_id or "")) is None:
            raise Refusal("busy")
        state = game.glance().state
        await self.change(
            lambda snapshot: take_position(snapshot.room, ledger.activity.game, state)
        )


loaded_rooms = SessionCache(LiveRoom.load)


def room_domain(room_id: str) -> str:
    """One process owns a room with all its games and bots."""
    return f"room:{room_id}"


def in_room(room_id: str, use: Callable[[LiveRoom], Awaitable[Result]]) -> Result:
    """For views, which run on threads of their own: every change goes through the loaded room.

    If another process owns it, the whole request runs again there. So store nothing before this.
    """

    async def visit() -> Result:
        async with owning(room_domain(room_id)):
            room = await loaded_rooms.acquire(room_id)
            try:
                return await use(room)
            finally:
                loaded_rooms.release(room_id)

    async def shielded() -> Result:
        return await asyncio.shield(asyncio.create_task(visit(), context=contextvars.Context()))

    if settings.DATABASE_URL and not connection.in_atomic_block:
        connection.close()  # Back to the pool, since a whole class may be waiting here.
    return async_to_sync(shielded)()


def change_room(room_id: str, work: Callable[[Snapshot], Result]) -> Result:
    return in_room(room_id, lambda room: room.change(work))
