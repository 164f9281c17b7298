"""Runs one job inside a worker, and keeps its row up to date."""

import contextlib
import errno
import logging
import time
from collections.abc import Iterator
from typing import Any

from django.db import InterfaceError, InternalError, OperationalError, connection
from django.db.models import F
from django.db.models.functions import Now

from games.core import InputError
from games.core.phrases import Phrase
from playground.common.languages.text import stored
from playground.jobs.models import Job, JobState
from playground.jobs.tasks import JobProgress, Stopped, get_task, storable
from playground.storage.transactions import expiring_transaction

MAX_STARTS = 100
"""With the pauses between them, a job outlasts a full disk for over an hour."""

OUTAGES = (OperationalError, InterfaceError, InternalError)
"""What a database raises that is away, locked or full, or has ended a stalled transaction."""

_PAUSE_SECONDS = 1.0
_LONGEST_PAUSE_SECONDS = 60
_NO_SPACE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_CANNOT_SAVE = Phrase("The server could not save its work. Its disk may be full.")

_log = logging.getLogger(__name__)

_in_progress: set[JobProgress] = set()


def run_job(job_id: str) -> None:
    """Does nothing unless the job is queued, so a repeated message runs nothing twice."""
    with logging_errors():
        if not (job := _claim(job_id)):
            return
        progress = JobProgress(job)
        _in_progress.add(progress)
        try:
            if ending := _attempt(job, progress):
                _record(progress, ending)
        finally:
            _in_progress.discard(progress)


@contextlib.contextmanager
def logging_errors() -> Iterator[None]:
    """Also closes the thread's connection, so that an idle thread holds none."""
    try:
        yield
    except OUTAGES as error:
        _log.warning("The worker cannot use the database: %s", error)
    except Exception:
        _log.exception("The worker goes on after an error")
    finally:
        with contextlib.suppress(*OUTAGES):
            connection.close()


def beat() -> None:
    """Marks this worker's jobs as alive, by the database's clock: two machines' differ."""
    for progress in _in_progress.copy():
        progress.row.update(heartbeat=Now())


def release_jobs() -> None:
    """Queues this worker's jobs again as it exits, so nobody waits for them to go stale."""
    for progress in _in_progress.copy():
        progress.row.update(state=JobState.QUEUED)


@expiring_transaction()
def _claim(job_id: str) -> Job | None:
    row = Job.objects.filter(id=job_id)
    start = {"state": JobState.RUNNING, "run": F("run") + 1, "heartbeat": Now(), "error": ""}
    return row.get() if row.filter(state=JobState.QUEUED).update(**start) else None


def _attempt(job: Job, progress: JobProgress) -> dict[str, Any] | None:
    """Gives the fields that say how it ended."""
    try:
        result = get_task(job.task)(progress, **job.arguments)
        return {"state": JobState.DONE, "progress": 1, "result": storable(result)}
    except Stopped:
        return None
    except InputError as error:
        text = stored(error.phrase).replace("\0", "\ufffd").encode(errors="replace").decode()
        return {"state": JobState.FAILED, "error": text}
    except Exception as error:
        if not is_outage(error):
            _log.exception("The job %s failed", job)
            return {"state": JobState.FAILED}
        _log.warning("The job %s was interrupted: %s", job, error)
    connection.close()
    _record(progress, {"error": _CANNOT_SAVE})
    time.sleep(min(job.run * _PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS))
    return {"state": JobState.QUEUED if job.run < MAX_STARTS else JobState.FAILED}


def is_outage(error: Exception) -> bool:
    """Whether the database or the disk has failed for a while. The job is then tried again."""
    return isinstance(error, OUTAGES) or (isinstance(error, OSError) and error.errno in _NO_SPACE)


def _record(progress: JobProgress, fields: dict[str, Any]) -> None:
    """Waits for the database, so that finished work is not done again."""
    while True:
        try:
            progress.row.update(**fields)
        except OUTAGES:
            connection.close()
            time.sleep(_PAUSE_SECONDS)
        else:
            return
