"""Finds the jobs that a crash or a lost message left behind, by their rows.

Huey forgets a message once a worker takes it, so it cannot do this itself.
"""

import threading
import time
from datetime import timedelta

from django.db.models.functions import Now
from django.utils import timezone

from playground.jobs import queue, running
from playground.jobs.models import UNFINISHED, Job, JobState, Urgency
from playground.storage.transactions import expiring_transaction

STALE_AFTER = timedelta(seconds=20)
MAX_CRASHES = 3

_BEAT_SECONDS = 2
_KEEP_FINISHED = timedelta(days=30)
_DELETE_EVERY_SECONDS = 3600


def watch(stop: threading.Event) -> None:
    """A worker's main thread, until `stop` is set. No error ends it."""
    stale_seconds = STALE_AFTER.total_seconds()
    beaten_at = trusted_from = delete_at = time.monotonic()
    while not stop.is_set():
        with running.logging_errors():
            running.beat()
            now = time.monotonic()
            # After an outage or a closed lid all jobs look dead, until their workers beat again.
            if now - beaten_at > stale_seconds / 2:
                trusted_from = now + stale_seconds
            beaten_at = now
            if now >= trusted_from:
                requeue_stale_jobs()
            resend_lost_messages()
            if now >= delete_at:
                delete_at = now + _DELETE_EVERY_SECONDS
                delete_old_jobs()
        stop.wait(_BEAT_SECONDS)


def requeue_stale_jobs() -> None:
    """Those whose worker has died. A job that keeps crashing its worker fails instead."""
    stale = Job.objects.filter(state=JobState.RUNNING, heartbeat__lt=Now() - STALE_AFTER)
    if not stale.exists():
        return
    with expiring_transaction():
        # Waiting for a stalled worker's lock would stop this worker's own heartbeat.
        jobs = list(stale.select_for_update(skip_locked=True))
        for job in jobs:
            job.crashes += 1
            may_retry = job.crashes < MAX_CRASHES and job.run < running.MAX_STARTS
            job.state = JobState.QUEUED if may_retry else JobState.FAILED
            job.save(update_fields=["state", "crashes"])
    for job in jobs:
        queue.enqueue(job)


def resend_lost_messages() -> None:
    """A job that waits although its queue is empty has lost its message."""
    waiting = Job.objects.filter(state=JobState.QUEUED).only("urgency").order_by("created")
    for urgency in filter(queue.is_empty, Urgency):
        for job in waiting.filter(urgency=urgency):
            queue.enqueue(job)


def delete_old_jobs() -> None:
    old = Job.objects.filter(created__lt=timezone.now() - _KEEP_FINISHED)
    old.exclude(state__in=UNFINISHED).delete()
