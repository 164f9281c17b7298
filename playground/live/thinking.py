"""The bounded pool on which agents think, away from the event loop."""

import asyncio
import itertools
import os
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from enum import IntEnum
from typing import Any, TypeVar

from playground.live.errors import Refusal

Result = TypeVar("Result")

_MAX_WAITING_HINTS = 100


class Priority(IntEnum):
    OPPONENT = 0
    HINT = 1
    WATCHED = 2


class ThinkingPool:
    def __init__(self, threads: int) -> None:
        self.threads = self._unstarted = threads
        self._order = itertools.count()
        self._waiting: queue.PriorityQueue[tuple[Priority, int, Callable[[], Any], Future[Any]]]
        self._waiting = queue.PriorityQueue()

    @property
    def crowded(self) -> bool:
        return not self._waiting.empty()

    async def run(self, priority: Priority, work: Callable[[], Result]) -> Result:
        """Cancelling this drops work that has not started."""
        if priority is Priority.HINT and self._waiting.qsize() >= _MAX_WAITING_HINTS:
            raise Refusal("busy")
        if self._unstarted:
            self._unstarted -= 1
            threading.Thread(target=self._serve, name="thinking", daemon=True).start()
        future: Future[Result] = Future()
        self._waiting.put((priority, next(self._order), work, future))
        return await asyncio.wrap_future(future)

    def _serve(self) -> None:
        while True:
            *_, work, future = self._waiting.get()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except Exception as error:
                    future.set_exception(error)


pool = ThinkingPool(max(2, min(8, os.cpu_count() or 2)))
