"""Plays a show at its pace while somebody watches, saves it, and publishes its frames."""

import asyncio
import contextlib
import functools
import logging
import math
import time
from collections import deque

from django.db import DatabaseError

from games.core import Json
from playground.play.twenty48.models import Show
from playground.play.twenty48.shows import store
from playground.play.twenty48.shows.frames import boards, charts, controls
from playground.play.twenty48.shows.race import Race
from playground.realtime.database import RETRY_SECONDS, in_database_thread
from playground.realtime.hub import FRAME_SECONDS, Hub
from playground.realtime.thinking import Priority, pool
from playground.visitors.shares import Share

_log = logging.getLogger(__name__)

_SAVE_SECONDS = 1.0
_CHART_SECONDS = 0.4
_BETWEEN_ROUNDS_SECONDS = 2.5
_LATE_SECONDS = 0.1


class ShowRunner:
    """Only `run` touches the race. Others change `show`, `fault` or `requests`, then `wake` it."""

    def __init__(self, show: Show, race: Race) -> None:
        self.show = show
        self.hub = Hub()
        self.fault = ""
        self.requests: deque[str] = deque()
        self._race = race
        self._woken = asyncio.Event()
        self._boards, self._charts = boards(race), charts(race)
        self._moved_at = self._saved_at = self._shown_at = self._charted_at = time.monotonic()
        self._unsaved = self._hurried = False

    def wake(self) -> None:
        self._woken.set()

    def whole_frame(self) -> Json:
        return self._frame() | self._charts

    async def run(self) -> None:
        while True:
            retries = self.fault == "storage" and self.hub.viewers
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(RETRY_SECONDS if retries else self._seconds_until_due()):
                    await self._woken.wait()
            self._woken.clear()
            try:
                await self._advance()
            except DatabaseError as error:
                _log.error("Could not save show %s: %s", self.show.id, error)
                self.fault = "storage"
            except Exception:
                _log.exception("A bot failed in show %s", self.show.id)
                self.fault = "agent"
            await self._publish()

    def _seconds_until_due(self) -> float | None:
        """None means not until something changes."""
        show, over = self.show, self._race.is_over
        if self.fault or not self.hub.viewers:
            return None
        if self.requests:
            return 0
        if show.paused or (over and not show.restarts):
            return None
        interval = _BETWEEN_ROUNDS_SECONDS if over and show.pace else show.pace
        return max(0, self._moved_at + interval - time.monotonic())

    async def _advance(self) -> None:
        if self.fault == "storage":
            await self._save()
            self.fault = ""
        if self._seconds_until_due() == 0:
            request = self.requests.popleft() if self.requests else None
            play = functools.partial(self._play, request, queued_at=time.monotonic())
            await pool.run(Priority.WATCHED, play, Share("", self.show.host_id))
            self._unsaved = True
        wait = self._seconds_until_due()
        due = wait is None or time.monotonic() + wait - self._saved_at >= _SAVE_SECONDS
        if self._unsaved and not self.fault and (due or self._race.has_unsaved_result):
            await self._save()

    async def _save(self) -> None:
        await in_database_thread(store.save_race, self.show.id, self._race)
        self._race.mark_saved()
        self._unsaved, self._saved_at = False, time.monotonic()

    def _play(self, request: str | None, queued_at: float) -> None:
        """Make the moves that are due, for at most one frame's time."""
        race, pace, now = self._race, self.show.pace, time.monotonic()
        self._hurried = bool(pace) and not request and now - queued_at > max(pace, _LATE_SECONDS)
        if request == "skip" or race.is_over:
            race.next_round()
            if pace or request:
                self._moved_at = now
                return
        if request or pace >= FRAME_SECONDS:
            due: float = 1
        else:
            due = min(now - self._moved_at, _LATE_SECONDS) // pace if pace else math.inf
        played = self._tick_until(max(due, 1), deadline=now + FRAME_SECONDS)
        # Counting from when the moves were due keeps the pace exact; a backlog is forgotten.
        on_schedule = self._moved_at + played * pace
        self._moved_at = on_schedule if 0 <= now - on_schedule < _LATE_SECONDS else now

    def _tick_until(self, moves: float, deadline: float) -> int:
        race, played = self._race, 0
        while played < moves and time.monotonic() < deadline:
            if race.is_over:
                if self.show.pace or not self.show.restarts or played == 0:
                    break
                race.next_round()
            race.tick(hurried=self._hurried)
            played += 1
        return played

    async def _publish(self) -> None:
        await asyncio.sleep(self._shown_at + FRAME_SECONDS - time.monotonic())
        now = self._shown_at = time.monotonic()
        if not self.fault:  # After a fault, the race may be ahead of what is stored.
            self._boards = boards(self._race)
        wait = self._seconds_until_due()
        if not self.fault and (wait is None or now + wait - self._charted_at >= _CHART_SECONDS):
            self._charts, self._charted_at = charts(self._race), now
            await self.hub.publish(self.whole_frame())
        else:
            await self.hub.publish(self._frame())

    def _frame(self) -> Json:
        return controls(self.show, self.fault) | self._boards | {"hurried": self._hurried}
