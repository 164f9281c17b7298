"""The bounded pool on which agents think, away from the event loop."""

import asyncio
import heapq
import itertools
import os
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from enum import IntEnum
from typing import Any, NamedTuple, TypeVar

from playground.common.errors import Refusal
from playground.common.metrics import THINKING, THINKING_QUEUE
from playground.visitors.shares import Share

Result = TypeVar("Result")

MAX_HINTS_EACH = 6
MAX_HINTS_TOGETHER = 100
"""Waiting or under way, in one room or outside all rooms."""

# Within which every waiting job should be done. A reply takes a little longer to reach its page.
_ANSWER_SECONDS = 1.5
# One job in so many has the lowest priority, since rooms grade at it and their classes wait.
_WATCHED_EVERY = 8
_NO_SHARE = Share()


class Priority(IntEnum):
    OPPONENT = 0
    HINT = 1
    WATCHED = 2


class _Job(NamedTuple):
    priority: Priority
    turn: int
    order: int
    visitor: str
    queued_at: float
    work: Callable[[], Any]
    future: Future[Any]


class _RoomQueue:
    """One room's waiting jobs, by priority. Within a priority, its visitors take turns."""

    def __init__(self) -> None:
        self.jobs: list[_Job] = []
        self._order = itertools.count()
        self._turn = 0
        self._last_turns: dict[str, int] = {}

    def add(
        self, priority: Priority, visitor: str, work: Callable[[], Any], future: Future[Any]
    ) -> None:
        turn = self._last_turns[visitor] = max(self._turn, self._last_turns.get(visitor, 0)) + 1
        job = _Job(priority, turn, next(self._order), visitor, time.perf_counter(), work, future)
        heapq.heappush(self.jobs, job)

    def take(self) -> _Job:
        job = heapq.heappop(self.jobs)
        self._turn = max(self._turn, job.turn)
        if self._last_turns.get(job.visitor) == job.turn:
            del self._last_turns[job.visitor]
        return job


class ThinkingPool:
    """Rooms take turns, and all outside rooms count as one. Watched bots get what is left."""

    def __init__(self, threads: int) -> None:
        self.threads = self._unstarted = threads
        self.waiting = 0
        self._changed = threading.Condition()
        # By room, the next in turn first.
        self._urgent: dict[str, _RoomQueue] = {}
        self._watched: dict[str, _RoomQueue] = {}
        self._taken = itertools.count(1)
        self._hints: Counter[Share] = Counter()
        self._running = threading.local()

    @property
    def crowded(self) -> bool:
        """Whether any job waits for a thread."""
        return self.waiting > 0

    def seconds_to_think(self) -> float:
        """For the job that asks: its part of the time that is left for it and all that wait."""
        left = _ANSWER_SECONDS - (time.perf_counter() - self._running.queued_at)
        return float(max(left, 0) * self.threads / (self.threads + self.waiting))

    async def run(
        self, priority: Priority, work: Callable[[], Result], share: Share = _NO_SHARE
    ) -> Result:
        """Cancelling this drops work that has not started. Only a hint raises Refusal."""
        future: Future[Result] = Future()
        queues = self._watched if priority is Priority.WATCHED else self._urgent
        with self._changed:
            if priority is Priority.HINT:
                self._admit_hint(share, future)
            if self._unstarted:
                self._unstarted -= 1
                threading.Thread(target=self._work, name="thinking", daemon=True).start()
            queues.setdefault(share.room, _RoomQueue()).add(priority, share.visitor, work, future)
            self.waiting += 1
            self._changed.notify()
        return await asyncio.wrap_future(future)

    def _admit_hint(self, share: Share, future: Future[Any]) -> None:
        together = Share(share.room)
        if share.visitor and self._hints[share] >= MAX_HINTS_EACH:
            raise Refusal("rate")
        if self._hints[together] >= MAX_HINTS_TOGETHER:
            raise Refusal("busy")
        counts = Counter({share, together})
        self._hints += counts

        def release(_future: Future[Any]) -> None:
            with self._changed:
                self._hints -= counts

        future.add_done_callback(release)

    def _take(self) -> _Job:
        with self._changed:
            self._changed.wait_for(lambda: self.waiting)
            self.waiting -= 1
            is_due = next(self._taken) % _WATCHED_EVERY == 0 and self._watched
            queues = self._watched if is_due else self._urgent or self._watched
            queue = queues.pop(room := next(iter(queues)))
            job = queue.take()
            if queue.jobs:
                queues[room] = queue
            return job

    def _work(self) -> None:
        while True:
            priority, *_, self._running.queued_at, work, future = self._take()
            if future.set_running_or_notify_cancel():
                began = time.perf_counter()
                try:
                    future.set_result(work())
                except Exception as error:
                    future.set_exception(error)
                THINKING.labels(priority.name.lower()).observe(time.perf_counter() - began)


pool = ThinkingPool(max(2, min(8, os.cpu_count() or 2)))
THINKING_QUEUE.set_function(lambda: pool.waiting)
