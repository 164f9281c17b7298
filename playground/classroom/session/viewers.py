"""A room's open pages. Each gets a frame only when its own has changed."""

import time

from django.utils import translation

from games.core import Json
from playground.classroom.session.featured import FeaturedStandings
from playground.classroom.session.frames import Frames
from playground.classroom.session.games import LoadedGames, Spotlight
from playground.classroom.session.store import RoomStore
from playground.classroom.state import Presence
from playground.common.errors import Refusal
from playground.realtime.hub import Hub, Viewer

MAX_PAGES_EACH = 8
# A page that loads the next game, or a phone that dozes off, should not count as gone.
_GRACE_SECONDS = 15
_STEADY_AFTER_SECONDS = 10
_SCORES_FOR_STUDENTS_SECONDS = 2


class RoomViewers:
    """Hold the store's lock for the methods that build frames."""

    def __init__(self, store: RoomStore, games: LoadedGames) -> None:
        self.hosts, self.students = Hub(), Hub()
        self.spotlight: Spotlight | None = None
        self._store, self._games = store, games
        self._frames: dict[str, tuple[int, Frames]] = {}  # by language, with the store's version
        self._shown: dict[Viewer, Json] = {}
        self._left_at: dict[str | None, float] = {}
        self._presence_changed_at = time.monotonic()
        self._students_version, self._students_shown_at = -1, 0.0
        self._storage_down = False
        self._featured = FeaturedStandings()

    async def admit(self, viewer: Viewer, hub: Hub) -> None:
        """One visitor's many tabs must not fill the room, so their oldest gives way."""
        own = [each for each in hub.viewers if each.visitor == viewer.visitor]
        if len(own) >= MAX_PAGES_EACH:
            await self._dismiss(own[0], Refusal("tabs"))
        hub.admit(viewer)

    async def leave(self, viewer: Viewer) -> None:
        for hub in (self.hosts, self.students):
            if viewer in hub.viewers:
                hub.viewers.remove(viewer)
        self._shown.pop(viewer, None)
        self._left_at[viewer.visitor] = time.monotonic()

    def presence(self, bots: dict[int, str]) -> Presence:
        room, now = self._store.state, time.monotonic()
        self._left_at = {key: at for key, at in self._left_at.items() if now - at < _GRACE_SECONDS}
        here = ({viewer.visitor for viewer in self.students.viewers} | self._left_at.keys()) - {
            None
        }
        pages = frozenset([each.id for each in room.students.values() if each.visitor_id in here])
        if pages != room.presence.pages:
            self._presence_changed_at = now
        has_host = bool(self.hosts.viewers or room.hosts & self._left_at.keys())
        is_steady = now - self._presence_changed_at > _STEADY_AFTER_SECONDS
        return Presence(pages, dict(bots), has_host, is_steady)

    async def show_all(self) -> None:
        """Hosts follow every move. Students see each change, and the scores now and then."""
        version, now = self._store.version, time.monotonic()
        viewers = list(self.hosts.viewers)
        await self._featured.refresh(self._store.state, {each.language for each in viewers})
        if version != self._students_version:
            viewers += self.students.viewers
            self._students_version, self._students_shown_at = version, now
        elif now - self._students_shown_at > _SCORES_FOR_STUDENTS_SECONDS:
            viewers += filter(self._sees_standings, self.students.viewers)
            self._students_shown_at = now
        for viewer in viewers:
            await self.show(viewer)

    async def show(self, viewer: Viewer) -> None:
        is_host = viewer in self.hosts.viewers
        if is_host and viewer.visitor not in self._store.state.hosts:
            return await self._dismiss(viewer, Refusal("not_host"))
        with translation.override(viewer.language):
            version, frames = self._frames.get(viewer.language, (-1, None))
            if frames is None or version != self._store.version:
                frames = Frames(self._store.state, self._games)
                self._frames[viewer.language] = self._store.version, frames
            if is_host:
                frame = frames.for_host(self.spotlight)
                frame["storage_down"] = self._storage_down
                if featured := self._featured.of(self._store.state, viewer.language):
                    frame["featured"] = {**frame["featured"], **featured}
            else:
                frame = frames.for_student(viewer.visitor)
        return await self._send(self.hosts if is_host else self.students, viewer, frame)

    async def report_storage(self, *, is_down: bool) -> None:
        """This repeats the last frames, since a change that waits for the database has the lock."""
        self._storage_down = is_down
        for viewer in tuple(self.hosts.viewers):
            if last := self._shown.get(viewer):
                await self._send(self.hosts, viewer, last | {"storage_down": is_down})

    async def dismiss_all(self, reason: Refusal) -> None:
        await self.hosts.dismiss(reason)
        await self.students.dismiss(reason)

    def _sees_standings(self, viewer: Viewer) -> bool:
        return bool((self._shown.get(viewer, {}).get("activity") or {}).get("standings"))

    async def _send(self, hub: Hub, viewer: Viewer, frame: Json) -> None:
        if frame != self._shown.get(viewer) and viewer in hub.viewers:
            self._shown[viewer] = frame
            await hub.publish(frame, only=viewer)

    async def _dismiss(self, viewer: Viewer, reason: Refusal) -> None:
        await self.leave(viewer)
        await viewer.refuse(reason)
