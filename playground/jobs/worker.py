"""The worker process: a server's own, or one that `playground worker` runs on any machine."""

import logging
import os
import signal
import sys
import threading
from typing import NoReturn

from games.core import InputError
from playground.common.environment import worker_yields

# For each urgency. Each running job holds one of the process's 20 connections to PostgreSQL.
MOST_THREADS = 8
# At least two, so that one long job does not hold up all the short ones.
USUAL_THREADS = min(max((os.cpu_count() or 1) // 4, 2), MOST_THREADS)

_NICENESS = 15


def run_alone(threads: int) -> NoReturn:
    """Until Ctrl+C or SIGTERM. Raises InputError."""
    from django.conf import settings

    from playground.storage.startup import open_site

    open_site()
    site = "DATABASE_URL" if settings.DATABASE_URL else settings.DATA_DIR
    stop = threading.Event()
    _stop_on(signal.SIGINT, stop)
    _stop_on(signal.SIGTERM, stop)
    ready = f"The worker is ready. It works for the site in {site}."
    if settings.LOG_FORMAT == "json":
        logging.getLogger("playground.ops").info(ready)
    else:
        print(ready, "Ctrl+C stops it.", flush=True)
    _work(threads, stop)


def main() -> NoReturn:
    """A server's own worker ends when its standard input closes, so it never outlives it."""
    stop = watch_input()
    _stop_on(signal.SIGTERM, stop)

    import django

    try:
        django.setup()
        _work(USUAL_THREADS, stop)
    except InputError as error:  # The database is away. The server will start another worker.
        sys.exit(f"The worker cannot start: {error}")


def _stop_on(number: signal.Signals, stop: threading.Event) -> None:
    # On a thread, because the handler may interrupt one that holds the event's lock.
    signal.signal(number, lambda *_: threading.Thread(target=stop.set).start())


def watch_input() -> threading.Event:
    closed = threading.Event()
    # On Windows, a blocked read of the standard input stalls libraries that load meanwhile.
    pipe = os.dup(sys.stdin.fileno())
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())

    def watch() -> None:
        os.read(pipe, 1)
        closed.set()

    threading.Thread(target=watch, daemon=True).start()
    return closed


def _work(threads: int, stop: threading.Event) -> NoReturn:
    """Raises InputError."""
    from playground.jobs import recovery, running

    if sys.platform != "win32" and worker_yields():
        os.nice(_NICENESS)
    _start_consumers(threads)
    recovery.watch(stop)
    with running.logging_errors():
        running.release_jobs()
    # Threads may be deep in a kernel, where the interpreter cannot shut down cleanly.
    os._exit(0)


def _start_consumers(threads: int) -> None:
    from django.db import OperationalError

    from playground.jobs.models import Urgency
    from playground.jobs.queue import create_consumer

    try:
        consumers = [create_consumer(urgency, threads) for urgency in Urgency]
    except OperationalError as error:
        raise InputError(f"cannot open the job queue: {error}") from None
    # A consumer takes these signals for itself, but one process has two of them.
    numbers = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
    handlers = {number: signal.getsignal(number) for number in numbers}
    for consumer in consumers:
        consumer.start()
    for number, handler in handlers.items():
        signal.signal(number, handler)
