"""The worker process. It ends when its standard input closes, so it never outlives the server."""

import logging
import os
import signal
import sqlite3
import sys
import threading

# For each urgency. At least two, so that one long job does not hold up all the short ones.
_THREADS = max((os.cpu_count() or 1) // 4, 2)
_BEAT_SECONDS = 2
_POLL_SECONDS = 0.2
_NICENESS = 15

_log = logging.getLogger(__name__)


def _watch_input() -> threading.Event:
    closed = threading.Event()
    # On Windows, a blocked read of the standard input stalls libraries that load meanwhile.
    pipe = os.dup(sys.stdin.fileno())
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())

    def watch() -> None:
        os.read(pipe, 1)
        closed.set()

    threading.Thread(target=watch, daemon=True).start()
    return closed


def _work(closed: threading.Event) -> None:
    from django.db import DatabaseError

    from playground.jobs import running, upkeep
    from playground.jobs.models import Urgency
    from playground.jobs.queue import get_huey

    upkeep.forget_old_jobs()
    for huey in map(get_huey, Urgency):
        huey.create_consumer(workers=_THREADS, periodic=False, max_delay=_POLL_SECONDS).start()
    # Huey has set handlers of its own.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: closed.set())
    while not closed.is_set():
        try:
            # In this order, a laptop that wakes up does not take its own jobs for dead.
            running.beat()
            upkeep.queue_stale_jobs_again()
            upkeep.send_lost_messages_again()
        except (DatabaseError, sqlite3.Error) as error:
            _log.warning("The worker cannot reach the database: %s", error)
        closed.wait(_BEAT_SECONDS)
    running.hand_back()


def main() -> None:
    # Ctrl+C reaches the whole terminal, and the server decides what stops.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    closed = _watch_input()

    import django

    django.setup()
    _work(closed)
    # Threads may be deep in a kernel, where the interpreter cannot shut down cleanly.
    os._exit(0)


if __name__ == "__main__":
    main()
