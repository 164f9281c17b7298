"""A loaded game: its committed state, its viewers, and the one way to change it."""

import asyncio
import contextlib
import logging
import time
import weakref
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from django.db import DatabaseError, transaction

from games.core import CHANCE, Entry, Json
from playground.common.errors import Refusal
from playground.live import store
from playground.live.clock import Clock
from playground.live.frames import Frames
from playground.live.models import Status
from playground.live.state import GameState, Step
from playground.realtime.database import commit_soon, in_database_thread
from playground.realtime.hub import Hub, Viewer
from playground.realtime.stalls import StallDetector

_log = logging.getLogger(__name__)

Result = TypeVar("Result")

_PAUSE_AFTER_SECONDS = 5
"""After a stall this long the players' pages may have to connect again, so the clock waits."""


class Table:
    """Hold `lock` from reading `sitting` until `commit` returns, and while publishing."""

    def __init__(self, sitting: GameState, log: list[Entry]) -> None:
        self.sitting = sitting
        self.log = log
        self.hub = Hub()
        self.lock = asyncio.Lock()
        self.ahead: GameState | None = None  # what a program has played and is not stored yet
        self.steps_ahead: list[Step] = []
        self.steps_granted = 0
        self.arrived = sitting.clock.arrived if sitting.clock else frozenset[int]()
        self._arrived_since_load = frozenset[int]()
        self.saved_at = time.monotonic()
        self._saved_clock = sitting.clock
        self._stalls = StallDetector()
        self._note_arrivals(sitting)
        self._frames = Frames(sitting)
        self._roles: dict[Viewer, Json] = {}
        self._listeners: weakref.WeakSet[asyncio.Event] = weakref.WeakSet()

    @property
    def view(self) -> Json:
        return self._frames.view

    @property
    def awaits_return(self) -> bool:
        """Whether a room's game was interrupted and lacks a player. Only its host may resume it."""
        sitting = self.sitting
        is_interrupted = bool(sitting.room_id) and sitting.paused == "restart"
        return is_interrupted and len(self._present_seats(sitting)) < len(sitting.players)

    def listener(self) -> asyncio.Event:
        """An event that every change sets."""
        self._listeners.add(event := asyncio.Event())
        return event

    async def compute(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """Run work on the rules where it delays nobody."""
        if self.sitting.kind.is_quick:
            return work(*arguments)
        return await asyncio.to_thread(work, *arguments)

    async def commit(
        self,
        new: GameState,
        steps: Sequence[Step] = (),
        within: Callable[[GameState], GameState] | None = None,
        *,
        starts_clock: bool = False,
    ) -> None:
        """Store a change, then show it. `within` adds to it inside the same transaction.

        A failed write pauses play at the committed state and raises a Refusal.
        """
        if new.actor == CHANCE:
            new, drawn = await self.compute(new.after, None)
            steps = [*steps, *drawn]
        old, entries = self.sitting, [step.entry for step in steps]
        if new.paused == "storage":
            new = replace(new, paused="")
        if self.skip_stall():
            paused = "restart" if self.sitting.paused and not new.outcome else new.paused
            new = replace(new, clock=self.sitting.clock, paused=paused)
        self._note_arrivals(new)
        if clock := new.clock:
            is_complete = self._is_complete(new)
            started = clock.started or starts_clock or is_complete
            new = replace(new, clock=replace(clock, started=started, arrived=self.arrived))
            if is_complete and new.paused == "restart":
                new = replace(new, paused="")
        new = _with_clock_switched(new, new_turn=bool(steps) and new.actor != old.actor)

        async with self._saving(new.clock):
            if within:
                new = await in_database_thread(_commit_with, within, old, new, entries)
            else:
                await commit_soon(store.commit, old, new, entries)
        self.sitting = new
        self.log += entries
        shown = steps if self.hub.viewers else []
        await self.publish(await self.compute(self._frames.advance, self.sitting, shown))

    async def begin(self) -> bool:
        """Let chance and the clock start, and say whether either was due. Raises Refusal."""
        self._note_arrivals(self.sitting)
        if is_due := self.sitting.actor == CHANCE or self._is_complete(self.sitting):
            await self.commit(self.sitting)
        elif self._saved_clock and self._saved_clock.arrived != self.arrived:
            await self.save_clock()
        return is_due

    async def save_clock(self) -> None:
        """Store the time that has been used and who has come, without a frame. Raises Refusal."""
        sitting = self.sitting
        clock = sitting.clock and replace(sitting.clock.at(time.monotonic()), arrived=self.arrived)
        if clock and clock != self._saved_clock:
            async with self._saving(clock):
                await commit_soon(store.save_clock, sitting.id, sitting.seq, clock)

    def skip_stall(self) -> bool:
        """Charge nobody for a time in which the server did not run. Says if there was one."""
        gap, clock = self._stalls.look(), self.sitting.clock
        if clock is None or clock.running is None or not gap.is_stall:
            return False
        self.sitting = replace(self.sitting, clock=clock.skipping(gap.start, gap.end))
        if gap.seconds > _PAUSE_AFTER_SECONDS:
            self.sitting = _with_clock_switched(replace(self.sitting, paused="restart"))
        return True

    async def catch_up(self) -> None:
        """Commit what programs have played, while they play on. Raises Refusal."""
        steps, ahead, self.steps_ahead = self.steps_ahead, self.ahead, []
        if ahead is None:
            return
        try:
            if not self.sitting.outcome:
                paused = "restart" if self.awaits_return else ""
                await self.commit(replace(self.sitting.following(ahead), paused=paused), steps)
        finally:
            if self.sitting.seq != ahead.seq or self.ahead is ahead:
                self.ahead, self.steps_ahead = None, []

    async def halt(self, reason: str) -> None:
        """Pause without writing, for faults that may not outlast this process."""
        self.skip_stall()
        if self.awaits_return:  # One player could end any other pause.
            reason = "restart"
        self.sitting = _with_clock_switched(replace(self.sitting, paused=reason))
        await self.publish()

    async def publish(self, steps: list[Json] | None = None, only: Viewer | None = None) -> None:
        self._note_arrivals(self.sitting)
        await self._tell_roles()
        if present := {viewer.visitor for viewer in self.hub.viewers}:
            frame = self._frames.frame(self.sitting, steps or [], present)
            await self.hub.publish(frame | {"awaits_return": self.awaits_return}, only)
        for listener in self._listeners:
            listener.set()

    def is_active(self, viewer: Viewer) -> bool:
        """Of a player's tabs, only the newest acts."""
        seated = self.sitting.seats_of(viewer.visitor)
        return not seated or self.hub.newest(viewer.visitor) is viewer

    @contextlib.asynccontextmanager
    async def _saving(self, clock: Clock | None) -> AsyncIterator[None]:
        began = time.monotonic()
        try:
            yield
        except DatabaseError as error:
            _log.error("Could not save game %s: %s", self.sitting.id, error)
            await self.halt("storage")
            raise Refusal("storage") from None
        self.saved_at, self._saved_clock = began, clock

    def _note_arrivals(self, sitting: GameState) -> None:
        """Waiting for an invited friend does not count: one may be gone when they come."""
        is_short = len(self._arrived_since_load) < len(sitting.players)
        if is_short and sitting.status == Status.PLAYING:
            self._arrived_since_load |= self._present_seats(sitting)
            self.arrived |= self._arrived_since_load

    def _present_seats(self, sitting: GameState) -> set[int]:
        present = {viewer.visitor for viewer in self.hub.viewers}
        return {
            seat
            for seat, player in enumerate(sitting.players)
            if player.agent or player.program or player.visitor_id in present
        }

    def _is_complete(self, sitting: GameState) -> bool:
        """Whether the last player has come for whom the clock waits."""
        return sitting.awaits_players and len(self._arrived_since_load) == len(sitting.players)

    async def _tell_roles(self) -> None:
        told, self._roles = self._roles, {}
        for viewer in tuple(self.hub.viewers):
            self._roles[viewer] = role = {
                "type": "you",
                "seats": self.sitting.seats_by_hand(viewer.visitor),
                "active": self.is_active(viewer),
                "host": viewer.visitor == self.sitting.host,
            }
            if role != told.get(viewer):
                await viewer.tell(role)


@transaction.atomic
def _commit_with(
    within: Callable[[GameState], GameState],
    old: GameState,
    new: GameState,
    entries: Sequence[Entry],
) -> GameState:
    store.commit(old, written := within(new), entries)
    return written


def _with_clock_switched(sitting: GameState, *, new_turn: bool = False) -> GameState:
    if sitting.clock is None:
        return sitting
    running = None if sitting.waits_for or sitting.held else sitting.actor
    clock = sitting.clock.switched(time.monotonic(), running, new_turn=new_turn)
    return replace(sitting, clock=clock)
