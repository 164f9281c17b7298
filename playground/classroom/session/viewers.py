"""A room's open pages. Each gets a frame only when its own has changed."""

import time

from django.utils import translation

from games.core import Json
from playground.classroom.session.frames import Frames
from playground.classroom.state import RoomState
from playground.common.errors import Refusal
from playground.realtime.hub import Hub, Viewer

MAX_PAGES_EACH = 8
# A page that loads the next game, or a phone that dozes off, should not count as gone.
_GRACE_SECONDS = 15
_STEADY_AFTER_SECONDS = 10


class RoomViewers:
    def __init__(self) -> None:
        self.hosts, self.students = Hub(), Hub()
        self._shown: dict[Viewer, Json] = {}
        self._left_at: dict[str | None, float] = {}
        self._present, self._changed_at = frozenset[int](), time.monotonic()
        self._storage_down = False

    @property
    def is_steady(self) -> bool:
        """Whether `present` has given the same students for a while."""
        return time.monotonic() - self._changed_at > _STEADY_AFTER_SECONDS

    async def admit(self, viewer: Viewer, hub: Hub) -> None:
        """One visitor's many tabs must not fill the room, so their oldest gives way."""
        own = [each for each in hub.viewers if each.visitor == viewer.visitor]
        if len(own) >= MAX_PAGES_EACH:
            await self._dismiss(own[0], Refusal("tabs"))
        hub.admit(viewer)

    def leave(self, viewer: Viewer) -> None:
        for hub in (self.hosts, self.students):
            if viewer in hub.viewers:
                hub.viewers.remove(viewer)
        self._shown.pop(viewer, None)
        self._left_at[viewer.visitor] = time.monotonic()

    def present(self, room: RoomState) -> frozenset[int]:
        recent = time.monotonic() - _GRACE_SECONDS
        self._left_at = {visitor: at for visitor, at in self._left_at.items() if at > recent}
        here = {viewer.visitor for viewer in self.students.viewers} | self._left_at.keys()
        seats = room.students.values()
        found = frozenset(each.id for each in seats if each.visitor_id and each.visitor_id in here)
        if found != self._present:
            self._present, self._changed_at = found, time.monotonic()
        return found

    def has_host(self, room: RoomState) -> bool:
        """Ask `present` first, which forgets those who left a while ago."""
        return bool(self.hosts.viewers or room.hosts & self._left_at.keys())

    async def show_hosts(self, room: RoomState, frames: Frames) -> None:
        for viewer in tuple(self.hosts.viewers):
            if viewer.visitor in room.hosts:
                with translation.override(viewer.language):
                    frame = frames.for_host | {"storage_down": self._storage_down}
                await self._show(self.hosts, viewer, frame)
            else:
                await self._dismiss(viewer, Refusal("not_host"))

    async def report_storage(self, *, is_down: bool) -> None:
        """This repeats the last frames, since a change that waits for the database has the room."""
        self._storage_down = is_down
        for viewer in tuple(self.hosts.viewers):
            if last := self._shown.get(viewer):
                await self._show(self.hosts, viewer, last | {"storage_down": is_down})

    async def show_students(self, frames: Frames, only: Viewer | None = None) -> None:
        for viewer in [only] if only else tuple(self.students.viewers):
            with translation.override(viewer.language):
                frame = frames.for_student(viewer.visitor)
            await self._show(self.students, viewer, frame)

    async def dismiss_all(self, reason: Refusal) -> None:
        await self.hosts.dismiss(reason)
        await self.students.dismiss(reason)

    async def _show(self, hub: Hub, viewer: Viewer, frame: Json) -> None:
        if frame != self._shown.get(viewer) and viewer in hub.viewers:
            self._shown[viewer] = frame
            await hub.publish(frame, only=viewer)

    async def _dismiss(self, viewer: Viewer, reason: Refusal) -> None:
        self.leave(viewer)
        await viewer.refuse(reason)
