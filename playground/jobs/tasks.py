"""What an app needs to write a task: its registration by name, and progress reports."""

import contextlib
import time
from collections.abc import Callable, Iterator
from typing import Any

import msgspec
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from games.core import Json
from playground.jobs.models import Job, JobState
from playground.storage.transactions import expiring_transaction

_REPORT_SECONDS = 0.25


class Stopped(Exception):
    """The job was cancelled, deleted or handed to another worker."""


class JobProgress:
    """A task calls this to report. `saved` is what an interrupted start reported."""

    def __init__(self, job: Job) -> None:
        self.saved: Json | None = job.result
        self._job = job
        self._reported = 0.0

    def __call__(self, fraction: float, result: Json | None = None) -> None:
        """Call often. Raises Stopped. Without a result, most calls write nothing."""
        if result is None and time.monotonic() - self._reported < _REPORT_SECONDS:
            return
        self._reported = time.monotonic()
        fields = {} if result is None else {"result": storable(result)}
        if self._job.crashes and fraction > self._job.progress:
            fields["crashes"] = 0  # It got further this time, so it did not cause the crash.
        if not self.row.update(progress=fraction, **fields):
            raise Stopped

    @contextlib.contextmanager
    def holding_job(self) -> Iterator[None]:
        """A transaction during which no other worker can get the job. Raises Stopped."""
        with expiring_transaction():
            if not self.row.select_for_update().values_list("id"):
                raise Stopped
            yield

    @property
    def start(self) -> tuple[str, int]:
        """The job's ID, and which of its starts this is."""
        return self._job.id, self._job.run

    @property
    def row(self) -> QuerySet[Job]:
        """The job's row. Empty once it was cancelled, or another worker has started it."""
        return Job.objects.filter(id=self._job.id, run=self._job.run, state=JobState.RUNNING)


def storable(value: object) -> Any:
    """As plain JSON: NumPy's values become Python's, and NaN and infinities None."""
    return msgspec.json.decode(msgspec.json.encode(value, enc_hook=from_numpy))


def from_numpy(array: Any) -> Any:
    return array.tolist()


Task = Callable[..., Json | None]
"""Takes a JobProgress and the job's arguments by name. It may run again after a crash.

The message of an InputError that it raises is shown to the job's owner.
"""

_paths: dict[str, str] = {}


def register_task(name: str, path: str) -> None:
    """Jobs' rows hold the `name`, so it must never change. Only the worker imports `path`."""
    _paths[name] = path


def get_task(name: str) -> Task:
    task: Task = import_string(_paths[name])
    return task
