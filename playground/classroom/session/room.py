"""The use cases of a loaded room. Its methods raise InputError, and then nothing has changed."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import msgspec
from django.conf import settings
from django.utils.module_loading import import_string

from playground.classroom import activities, commands
from playground.classroom.activities import ActivityForm
from playground.classroom.positions import take_position
from playground.classroom.rooms import delete_room
from playground.classroom.session.frames import Frames
from playground.classroom.session.games import LoadedGames
from playground.classroom.session.runner import ActivityRunner
from playground.classroom.session.spotlight import Spotlight
from playground.classroom.session.store import RoomStore
from playground.classroom.session.viewers import RoomViewers
from playground.classroom.socket_gate import socket_gate
from playground.classroom.state import Presence, RoomState, read_room
from playground.classroom.storage_check import takes_writes
from playground.common.errors import Refusal
from playground.live import loading
from playground.live.commands import command_value
from playground.realtime.database import in_database_thread
from playground.realtime.hub import Viewer

_log = logging.getLogger(__name__)

Result = TypeVar("Result")

BEAT_SECONDS = 0.2
_SCORES_FOR_STUDENTS_SECONDS = 2
_CLOSING_SECONDS = 60
_STORAGE_CHECK_SECONDS = 3


class _Start(msgspec.Struct, forbid_unknown_fields=True):
    format: str = ""
    game: str = ""
    plan: commands.Id | None = None


class _Enlarge(msgspec.Struct, forbid_unknown_fields=True):
    match: commands.Id = msgspec.field(name="bout")
    advises: bool = False


class RoomSession:
    def __init__(self, room: RoomState) -> None:
        self.store, self.games = RoomStore(room), LoadedGames()
        self.bots: dict[int, str] = {}
        """The game that each student's connected bot plays."""
        self._viewers, self._runner = RoomViewers(), ActivityRunner(self.store, self.games)
        self._spotlight: Spotlight | None = None
        self._told = (-1, 0.0)
        self._has_failed_to_save = False
        works = (
            RoomSession._run,
            RoomSession._watch_storage,
            *map(import_string, settings.ROOM_TASKS),
        )
        self._tasks = [asyncio.create_task(work(self)) for work in works]

    @classmethod
    async def load(cls, room_id: str) -> "RoomSession":
        return cls(await in_database_thread(read_room, room_id))

    async def close(self) -> None:
        async with self.store.lock:
            self._stop()

    async def enter(self, viewer: Viewer, *, as_host: bool) -> None:
        viewers = self._viewers
        async with self.store.lock:
            await self.store.look_for(viewer.visitor or "")
            room = self.store.state
            if as_host:
                self._require_host(viewer)
                await viewers.admit(viewer, viewers.hosts)
                await viewers.show_hosts(room, self._frames())
            elif room.seat_of(viewer.visitor) is None:
                raise Refusal("no_seat")
            else:
                await viewers.admit(viewer, viewers.students)
                self._look_around()
                await viewers.show_students(self._frames(), only=viewer)

    async def leave(self, viewer: Viewer) -> None:
        self._viewers.leave(viewer)

    async def connected_bots(self) -> dict[int, str]:
        return dict(self.bots)

    async def change(self, work: Callable[[RoomState], Result], by: Viewer | None = None) -> Result:
        """`by` sees the result at once, and the others at the next beat."""
        async with self.store.lock:
            self._look_around()
            with self._noting_failed_saves():
                result = await self.store.change(work)
            if by in self._viewers.hosts.viewers:
                await self._viewers.show_hosts(self.store.state, self._frames())
            elif by:
                await self._viewers.show_students(self._frames(), only=by)
            return result

    async def student_command(self, viewer: Viewer, name: str, value: Any) -> None:
        await self.change(
            lambda room: commands.run_student_command(room, viewer.visitor, name, value),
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
                lambda room: commands.run_host_command(room, key, name, value), viewer
            )

    async def start(self, form: ActivityForm, key: str, by: Viewer | None = None) -> None:
        """An activity that is on the stage is ended first."""

        def end_current(room: RoomState) -> None:
            commands.require_new(room, key)
            form.format.check_start(room, form.game, form.options)
            if room.current and form.format.becomes_current:
                activities.end(room.current)

        def begin(room: RoomState) -> None:
            commands.remember_key(room, key)
            activities.begin(room, form)

        await self.change(end_current, by)
        for _beat in range(round(_CLOSING_SECONDS / BEAT_SECONDS)):
            if not (form.format.becomes_current and self._is_closing()):
                break
            await asyncio.sleep(BEAT_SECONDS)
        await self.change(begin, by)
        await socket_gate.check_all()

    async def delete(self) -> None:
        async with self.store.lock:
            await self.store.refresh()
            games = await in_database_thread(delete_room, self.store.state)
            self.store.is_deleted = True
            await loading.revise(games)
            await self._viewers.dismiss_all(
                Refusal("unknown_room", "The host has deleted this room.")
            )
            self._stop()

    def _stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        self._runner.stop()
        self.games.keep({})

    async def _run(self) -> None:
        while True:
            async with self.store.lock:
                try:
                    self._look_around()
                    # If storage has failed, the next beat tries again.
                    with contextlib.suppress(Refusal), self._noting_failed_saves():
                        await self._runner.beat()
                    await self._publish()
                except Exception:
                    _log.exception("Room %s has missed a beat", self.store.state.model.id)
            await asyncio.sleep(BEAT_SECONDS)

    async def _watch_storage(self) -> None:
        """A full disk refuses only writes that change something, so those that failed count too."""
        while True:
            await asyncio.sleep(_STORAGE_CHECK_SECONDS)
            has_failed, self._has_failed_to_save = self._has_failed_to_save, False
            if self._viewers.hosts.viewers:
                async for answers in takes_writes(self.store.state.model.id):
                    is_down = has_failed or not answers or self._has_unsaved_game()
                    await self._viewers.report_storage(is_down=is_down)

    @contextlib.contextmanager
    def _noting_failed_saves(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._has_failed_to_save |= refusal.code == "storage"
            raise

    def _has_unsaved_game(self) -> bool:
        """Of a student who is here, and whose page therefore keeps trying."""
        room, summaries = self.store.state, self.games.summaries()
        return any(
            activity.entrants[entrant].student_id in room.presence.pages
            for activity in room.activities.values()
            for match in activity.unfinished
            if match.game_id in summaries and summaries[match.game_id].paused == "storage"
            for entrant in match.entrant_ids
        )

    def _look_around(self) -> None:
        viewers, room = self._viewers, self.store.state
        pages, has_host = viewers.present(room), viewers.has_host(room)
        self.store.see(Presence(pages, dict(self.bots), has_host, viewers.is_steady))

    async def _publish(self) -> None:
        frames, (changes, told_at) = self._frames(), self._told
        await self._viewers.show_hosts(self.store.state, frames)
        if (
            changes != self.store.changes
            or time.monotonic() - told_at > _SCORES_FOR_STUDENTS_SECONDS
        ):
            self._told = (self.store.changes, time.monotonic())
            await self._viewers.show_students(frames)

    def _frames(self) -> Frames:
        return Frames(self.store.state, self.games, self._spotlight)

    def _is_closing(self) -> bool:
        current = self.store.state.current
        return bool(current and not (current.is_running or current.is_closed))

    def _require_host(self, viewer: Viewer) -> None:
        if viewer.visitor not in self.store.state.hosts:
            raise Refusal("not_host")

    def _form(self, visitor: str, asked: _Start) -> ActivityForm:
        room = self.store.state.model
        if asked.plan is None:
            return ActivityForm.filled(room, asked.format, asked.game, {})
        if (plan := activities.plans_of(visitor).filter(id=asked.plan).first()) is None:
            raise Refusal("invalid", "That activity has been deleted.")
        return ActivityForm.filled(room, plan.format, plan.game, plan.fields)

    def _enlarge(self, asked: _Enlarge | None) -> None:
        """The entrants of a ranked activity see the wall, so the host must ask for an opinion."""
        ranked = asked and commands.running(self.store.state).model.ranked
        self._spotlight = None
        if asked:
            self._spotlight = Spotlight(asked.match, advises=asked.advises or not ranked)

    async def _resume(self) -> None:
        await asyncio.gather(*(game.resume() for game in self.games.interrupted().values()))

    async def _take(self, match_id: int) -> None:
        activity = commands.running(self.store.state)
        if (game := self.games.by_id.get(activity.match(match_id).game_id or "")) is None:
            raise Refusal("busy")
        state = game.summary().state
        await self.change(lambda room: take_position(room.model, activity.model.game, state))
