"""The processor time of a run, in a worker that has several under way."""

import threading
import time
from typing import ClassVar, Self


class Meter:
    """Open while its run trains, and read on the run's own thread.

    A learner that `has_threads` hands its work to a library's pool, which all runs share and no
    clock tells apart. So it is charged an equal share of what the whole process computes.
    """

    _open: ClassVar[set["Meter"]] = set()
    _lock = threading.Lock()

    def __init__(self, *, has_threads: bool) -> None:
        self._has_threads, self._seconds = has_threads, 0.0
        self._thread, self._process = time.thread_time(), time.process_time()

    def __enter__(self) -> Self:
        with self._lock:
            self._open.add(self)
        return self

    def __exit__(self, *_error: object) -> None:
        with self._lock:
            self._open.remove(self)

    def read(self) -> float:
        """Seconds since it was made."""
        thread, process = time.thread_time(), time.process_time()
        share = (process - self._process) / len(self._open) if self._has_threads else 0
        self._seconds += max(thread - self._thread, share)
        self._thread, self._process = thread, process
        return self._seconds
