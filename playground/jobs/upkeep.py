"""Huey forgets a task once a worker takes it, so the rows must say what is still to do."""

import contextlib
from datetime import timedelta

from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from playground.jobs import queue
from playground.jobs.models import UNFINISHED, Job, JobState, Urgency
from playground.jobs.running import MAX_STARTS
from playground.storage.turns import stall_proof

STALE_AFTER = timedelta(seconds=20)
MAX_CRASHES = 3

_KEEP_FINISHED = timedelta(days=30)


def waiting(urgency: Urgency) -> QuerySet[Job]:
    return Job.objects.filter(state=JobState.QUEUED, urgency=urgency).order_by("created")


def queue_stale_jobs_again() -> None:
    """A job that keeps taking its worker down fails instead."""
    stale = Job.objects.filter(state=JobState.RUNNING, heartbeat__lt=Now() - STALE_AFTER)
    if not stale.exists():
        return
    with stall_proof():
        # Waiting for a stalled worker's lock would stop this worker's own heartbeat.
        jobs = list(stale.select_for_update(skip_locked=True))
        for job in jobs:
            job.crashes += 1
            has_hope = job.crashes < MAX_CRASHES and job.run < MAX_STARTS
            job.state = JobState.QUEUED if has_hope else JobState.FAILED
            job.save(update_fields=["state", "crashes"])
    for job in jobs:
        queue.enqueue(job)


def send_lost_messages_again() -> None:
    with contextlib.suppress(queue.QueueDown):
        for urgency in filter(queue.is_empty, Urgency):
            for job in waiting(urgency).only("urgency"):
                queue.enqueue(job)


def forget_old_jobs() -> None:
    old = Job.objects.filter(created__lt=timezone.now() - _KEEP_FINISHED)
    old.exclude(state__in=UNFINISHED).delete()
