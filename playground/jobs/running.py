"""Runs one job inside a worker, and keeps its row up to date."""

import logging

from django.db import close_old_connections, transaction
from django.utils import timezone

from games.core import InputError
from playground.jobs.models import Job, JobState
from playground.jobs.tasks import Progress, Stopped, get_task

_log = logging.getLogger(__name__)

_runs: set[Progress] = set()


def run_job(job_id: str) -> None:
    """Does nothing unless the job is queued, so a repeated message runs nothing twice."""
    close_old_connections()
    if not (job := _claim(job_id)):
        return
    progress = Progress(job)
    _runs.add(progress)
    try:
        result = get_task(job.task)(progress, **job.arguments)
        progress.row.update(state=JobState.DONE, progress=1, result=result)
    except Stopped:
        pass
    except InputError as error:
        progress.row.update(state=JobState.FAILED, error=str(error))
    except Exception:
        _log.exception("The job %s failed", job)
        progress.row.update(state=JobState.FAILED)
    finally:
        _runs.discard(progress)


def beat() -> None:
    for progress in _runs.copy():
        progress.row.update(heartbeat=timezone.now())


def hand_back() -> None:
    """Before this worker exits, so that the next need not wait for its jobs to go stale."""
    for progress in _runs.copy():
        progress.row.update(state=JobState.QUEUED)


@transaction.atomic
def _claim(job_id: str) -> Job | None:
    job = Job.objects.select_for_update().filter(id=job_id, state=JobState.QUEUED).first()
    if job:
        job.state, job.run, job.heartbeat = JobState.RUNNING, job.run + 1, timezone.now()
        job.save()
    return job
