"""The Huey queues. A lost or repeated message does no harm: see `running`."""

import functools
from typing import Any

from django.conf import settings

from playground.jobs.models import Job, Urgency


@functools.cache
def _dispatcher(urgency: Urgency) -> Any:
    from huey import SqliteHuey

    from playground.jobs.running import run_job

    name, path = urgency.name.lower(), settings.DATA_DIR / "queue.sqlite3"
    huey = SqliteHuey(name, filename=str(path), results=False, strict_fifo=True, timeout=20)
    return huey.task(name="run_job")(run_job)


def get_huey(urgency: Urgency) -> Any:
    return _dispatcher(urgency).huey


def enqueue(job: Job) -> None:
    _dispatcher(Urgency(job.urgency))(job.id)
