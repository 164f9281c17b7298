"""A loaded room: what its pages and views can ask of it, and the loop that keeps it going.

Its methods raise InputError, and then nothing has changed.
"""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import msgspec
from django.conf import settings
from django.utils.module_loading import import_string

from playground.classroom import activities, commands, openings
from playground.classroom.activities import ActivityForm
from playground.classroom.formats.poll import take_position
from playground.classroom.models import Phase
from playground.classroom.rooms import delete_room
from playground.classroom.session.games import LoadedGames, Spotlight, is_interrupted
from playground.classroom.session.runner import ActivityRunner
from playground.classroom.session.store import RoomStore
from playground.classroom.session.viewers import RoomViewers
from playground.classroom.socket_gate import socket_gate
from playground.classroom.state import RoomState, read_room
from playground.common.errors import Refusal
from playground.live import loading
from playground.live.commands import command_value
from playground.realtime.database import in_database_thread
from playground.realtime.hub import Viewer

_log = logging.getLogger(__name__)

Result = TypeVar("Result")

_UPDATE_SECONDS = 0.2
_CLOSING_SECONDS = 60
_STORAGE_CHECK_SECONDS = 3
_STORAGE_PATIENCE_SECONDS = 4


class _Start(msgspec.Struct, forbid_unknown_fields=True):
    format: str = ""
    game: str = ""
    plan: commands.Id | None = None
    announces: bool = False


class _Enlarge(msgspec.Struct, forbid_unknown_fields=True):
    match: commands.Id = msgspec.field(name="bout")
    advises: bool = False


class RoomSession:
    def __init__(self, room: RoomState) -> None:
        self.store, self.games = RoomStore(room), LoadedGames()
        self.viewers = RoomViewers(self.store, self.games)
        self.bots: dict[int, str] = {}
        """The game that each student's connected bot plays."""
        self._runner = ActivityRunner(self.store, self.games)
        self._update_is_due, self._updated = asyncio.Event(), asyncio.Condition(self.store.lock)
        self._has_failed_to_save = False
        self._checked_activity = room.model.current_id
        others = [import_string(path)(self) for path in settings.ROOM_TASKS]
        self._tasks = list(map(asyncio.create_task, [self._run(), self._watch_storage(), *others]))

    @classmethod
    async def load(cls, room_id: str) -> "RoomSession":
        return cls(await in_database_thread(read_room, room_id))

    async def close(self) -> None:
        async with self.store.lock:
            self._stop()

    async def enter(self, viewer: Viewer, *, as_host: bool) -> None:
        async with self.store.lock:
            await self.store.look_for(viewer.visitor or "")
            if as_host:
                self._require_host(viewer)
            elif self.store.state.seat_of(viewer.visitor) is None:
                raise Refusal("no_seat")
            hub = self.viewers.hosts if as_host else self.viewers.students
            await self.viewers.admit(viewer, hub)
            self._note_presence()
            await self.viewers.show(viewer)

    async def connected_bots(self) -> dict[int, str]:
        return dict(self.bots)

    async def change(self, work: Callable[[RoomState], Result], by: Viewer | None = None) -> Result:
        """`by` sees the result before this returns, and the others with the next update."""
        async with self.store.lock:
            self._note_presence()
            with self._noting_failed_saves():
                result = await self.store.change(work)
            if by:
                await self.viewers.show(by)
            if by in self.viewers.hosts.viewers:  # A class's votes and arrivals can wait.
                self._update_is_due.set()
            return result

    async def student_command(self, viewer: Viewer, name: str, value: Any) -> None:
        visitor = viewer.visitor
        await self.change(lambda room: commands.run_for_student(room, visitor, name, value), viewer)

    async def host_command(self, viewer: Viewer, key: str, name: str, value: Any) -> None:
        self._require_host(viewer)
        if name == "start":
            asked = command_value(name, value, _Start)
            form = await in_database_thread(self._form, viewer.visitor or "", asked)
            await (self.announce if asked.announces else self.start)(form, key, viewer)
        elif name == "enlarge":
            self._enlarge(command_value(name, value, _Enlarge | None))
        elif name == "resume":
            await self._resume()
        elif name == "take":
            await self._take(command_value(name, value, commands.Id))
        else:
            await self.change(lambda room: commands.run_for_host(room, key, name, value), viewer)
            await self._check_sockets()

    async def announce(self, form: ActivityForm, key: str, by: Viewer | None = None) -> None:
        """Like `start`, but with a card and a countdown first."""

        def show_card(room: RoomState) -> None:
            commands.remember_key(room, key)
            form.format.check_start(room, form.game, form.options)
            openings.announce(room, form.format.name, form.game, form.title, form.options)

        await self.change(show_card, by)

    async def start(self, form: ActivityForm, key: str, by: Viewer | None = None) -> None:
        """The current activity is ended first, unless the new one runs in the background."""

        def end_current(room: RoomState) -> None:
            commands.require_new(room, key)
            form.format.check_start(room, form.game, form.options)
            if room.current and form.format.becomes_current:
                activities.end(room.current)

        def has_closed() -> bool:
            current = self.store.state.current
            return current is None or current.model.phase != Phase.CLOSING

        def begin(room: RoomState) -> None:
            commands.remember_key(room, key)
            activities.begin(room, form.format, form.game, form.title, form.options)

        await self.change(end_current, by)
        if form.format.becomes_current:
            self._update_is_due.set()
            with contextlib.suppress(TimeoutError):  # Then `begin` refuses.
                async with asyncio.timeout(_CLOSING_SECONDS), self._updated:
                    await self._updated.wait_for(has_closed)
        await self.change(begin, by)
        await self._check_sockets()

    async def delete(self) -> None:
        async with self.store.lock:
            await self.store.refresh()
            games = await in_database_thread(delete_room, self.store.state)
            self.store.is_deleted = True
            await loading.revise(games)
            reason = Refusal("unknown_room", "The host has deleted this room.")
            await self.viewers.dismiss_all(reason)
            self._stop()

    def _stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        self._runner.stop()
        self.games.keep({})

    async def _run(self) -> None:
        while True:
            async with self.store.lock:
                self._update_is_due.clear()
                try:
                    self._note_presence()
                    # If storage has failed, the next update tries again.
                    with contextlib.suppress(Refusal), self._noting_failed_saves():
                        await self._runner.update()
                    await self.viewers.show_all()
                    # Here, since a game may try again and recover between two checks of storage.
                    if self.viewers.hosts.viewers and not self._has_failed_to_save:
                        self._has_failed_to_save = self._has_unsaved_game()
                except Exception:
                    _log.exception("Room %s has missed an update", self.store.state.model.id)
                self._updated.notify_all()
            await self._check_sockets()
            timer = asyncio.get_running_loop().call_later(_UPDATE_SECONDS, self._update_is_due.set)
            await self._update_is_due.wait()
            timer.cancel()

    async def _check_sockets(self) -> None:
        """A ranked activity that has just begun closes its students' other pages."""
        current = self.store.state.model.current_id
        if current != self._checked_activity:
            self._checked_activity = current
            await socket_gate.check_all()

    async def _watch_storage(self) -> None:
        """Tells the wall when the room cannot be saved, before anyone loses a move to that."""
        while True:
            await asyncio.sleep(_STORAGE_CHECK_SECONDS)
            # A full disk refuses only writes that change something, so failed ones count too.
            has_failed, self._has_failed_to_save = self._has_failed_to_save, False
            if self.viewers.hosts.viewers:
                write = asyncio.create_task(self.store.takes_writes())
                await asyncio.wait([write], timeout=_STORAGE_PATIENCE_SECONDS)
                if not write.done():  # A locked database is slow to refuse.
                    await self.viewers.report_storage(is_down=True)
                is_down = not await write or has_failed
                await self.viewers.report_storage(is_down=is_down)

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

    def _note_presence(self) -> None:
        self.store.set_presence(self.viewers.presence(self.bots))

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
        self.viewers.spotlight = None
        if asked:
            ranked = activities.running(self.store.state).model.ranked
            self.viewers.spotlight = Spotlight(asked.match, advises=asked.advises or not ranked)
        self._update_is_due.set()

    async def _resume(self) -> None:
        games = [game for game in self.games.by_id.values() if is_interrupted(game.summary())]
        await asyncio.gather(*(game.resume() for game in games))

    async def _take(self, match_id: int) -> None:
        activity = activities.running(self.store.state)
        if (game := self.games.by_id.get(activity.match(match_id).game_id or "")) is None:
            raise Refusal("busy")
        state, log = game.summary().state, game.stored_log()
        await self.change(lambda room: take_position(room.model, activity.game, state, log))
