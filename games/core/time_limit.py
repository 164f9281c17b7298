"""Interrupts Python code that does not return, so that one game cannot keep a shared thread."""

import contextlib
import ctypes
import functools
import os
import threading
import time
from collections.abc import Iterator

_TICK_SECONDS = 0.25

_lock = threading.Lock()
_ticks_left: dict[int, float] = {}
"""By thread. Counting ticks leaves out the time for which a laptop has slept."""


class TookTooLong(Exception):
    def __str__(self) -> str:
        return "it may be in a loop that never ends"


@contextlib.contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raises TookTooLong at the line that is running by then. An inner limit has no effect."""
    thread = threading.get_ident()
    if thread in _ticks_left:
        yield
        return
    _start_watching()
    try:
        _ticks_left[thread] = seconds / _TICK_SECONDS
        yield
    finally:
        with _lock:
            _ticks_left.pop(thread, None)


@functools.cache
def _start_watching() -> None:
    threading.Thread(target=_watch, name="time limits", daemon=True).start()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_watching.cache_clear)


def _watch() -> None:
    while True:
        time.sleep(_TICK_SECONDS)
        with _lock:
            for thread in list(_ticks_left):
                _ticks_left[thread] -= 1
                if _ticks_left[thread] < 0:
                    _ticks_left[thread] = 1 / _TICK_SECONDS  # The code may swallow the error.
                    error = ctypes.py_object(TookTooLong)
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), error)
