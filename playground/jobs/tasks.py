"""The kinds of work. An app registers each by a name that rows keep, and a function's path."""

import time
from collections.abc import Callable

from django.db.models import QuerySet
from django.utils.module_loading import import_string

from games.core import Json
from playground.jobs.models import Job, JobState

_REPORT_SECONDS = 0.25


class Stopped(Exception):
    """The job was cancelled, deleted or handed to another worker."""


class Progress:
    """A task's line to its row. `saved` is the result that an interrupted run last reported."""

    def __init__(self, job: Job) -> None:
        self.saved: Json | None = job.result
        self._job = job
        self._reported = 0.0

    def __call__(self, fraction: float, result: Json | None = None) -> None:
        """Call often. Raises Stopped. Without a result, most calls write nothing."""
        if result is None and time.monotonic() - self._reported < _REPORT_SECONDS:
            return
        self._reported = time.monotonic()
        if not self.row.update(progress=fraction, **({} if result is None else {"result": result})):
            raise Stopped

    @property
    def row(self) -> QuerySet[Job]:
        """Empty once the job is no longer this run's."""
        return Job.objects.filter(id=self._job.id, run=self._job.run, state=JobState.RUNNING)


Task = Callable[..., Json | None]
"""Takes a Progress and the job's arguments by name. It may run again after a crash.

The message of an InputError that it raises is shown to the job's owner.
"""

_paths: dict[str, str] = {}


def register_task(name: str, path: str) -> None:
    """Only the worker imports `path`."""
    _paths[name] = path


def get_task(name: str) -> Task:
    task: Task = import_string(_paths[name])
    return task
