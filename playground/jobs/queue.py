"""The Huey queue. A lost or repeated message does no harm: see `running`."""

import functools
from typing import Any

from django.conf import settings

from playground.jobs.models import Job


@functools.cache
def _dispatcher() -> Any:
    from huey import SqliteHuey

    from playground.jobs.running import run_job

    path = settings.DATA_DIR / "queue.sqlite3"
    huey = SqliteHuey("playground", filename=str(path), results=False, strict_fifo=True, timeout=20)
    return huey.task(name="run_job")(run_job)


def get_huey() -> Any:
    return _dispatcher().huey


def enqueue(job: Job) -> None:
    _dispatcher()(job.id, priority=job.priority)
