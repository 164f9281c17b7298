"""Huey's queues, one for each urgency: in PostgreSQL, or else in a file of the data folder.

A message holds only a job's ID, and the job's row says whether it is still to be run. So a
repeated message does no harm, and `recovery` can replace a lost one.
"""

import contextlib
import functools
import logging
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import OperationalError

from playground.jobs.models import Job, Urgency
from playground.jobs.running import run_job

_POLL_SECONDS = 0.2

_log = logging.getLogger(__name__)


def enqueue(job: Job) -> None:
    """Never fails a request: a worker finds the job of a message that could not be sent."""
    try:
        with _queue(Urgency(job.urgency)) as task:
            task(job.id)
    except OperationalError as error:
        _log.warning("The job queue does not answer: %s", error)


def is_empty(urgency: Urgency) -> bool:
    """Raises OperationalError."""
    with _queue(urgency) as task:
        return not task.huey.pending_count()


def create_consumer(urgency: Urgency, threads: int) -> Any:
    """Huey's consumer, with threads: its processes need `fork`. Raises OperationalError."""
    # During an outage it would log a traceback at each poll. `is_empty` reports the same error.
    logging.getLogger("huey.consumer").setLevel(logging.CRITICAL)
    with _queue(urgency) as task:
        return task.huey.create_consumer(
            workers=threads, max_delay=_POLL_SECONDS, periodic=False, scheduler_interval=60
        )


@contextlib.contextmanager
def _queue(urgency: Urgency) -> Iterator[Any]:
    """Gives the queue's task. The errors of Huey's own database drivers become Django's."""
    task = None
    try:
        yield (task := task_of(urgency))
    except Exception as error:
        if task:
            task.huey.storage.close()  # After a failed commit it is still in its transaction.
        raise OperationalError(error) from error


@functools.cache
def task_of(urgency: Urgency) -> Any:
    """`run_job` as the one task of this urgency's Huey. Calling it sends a message."""
    from huey import PostgresHuey, SqliteHuey
    from huey.serializer import JSONSerializer

    # Not pickle, so that whoever can write to the queue cannot run code in a worker.
    options = {"name": f"{urgency.name.lower()}-jobs", "serializer": JSONSerializer()}
    if settings.DATABASE_URL:
        database: Any = settings.DATABASES["default"]
        options |= {key: value for key, value in database["OPTIONS"].items() if key != "pool"}
        # A blocking read would take a connection for each thread.
        huey = PostgresHuey(dbname=database["NAME"], blocking=False, results=False, **options)
    else:
        _remove_if_damaged(path := settings.DATA_DIR / "queue.sqlite3")
        huey = SqliteHuey(filename=path, timeout=20, fsync=True, results=False, **options)
    return huey.task()(run_job)


def _remove_if_damaged(path: Path) -> None:
    with contextlib.closing(sqlite3.connect(path)) as database:
        try:
            is_intact = database.execute("PRAGMA quick_check").fetchone() == ("ok",)
        except sqlite3.DatabaseError as error:
            is_intact = isinstance(error, sqlite3.OperationalError)  # Only locked, or full.
    if not is_intact:
        path.unlink(missing_ok=True)
