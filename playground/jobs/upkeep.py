"""Huey forgets a task once a worker takes it, so the rows must say what is still to do."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from playground.jobs.models import UNFINISHED, Job, JobState, Urgency
from playground.jobs.queue import enqueue, get_huey

STALE_AFTER = timedelta(seconds=20)
MAX_CRASHES = 3

_KEEP_FINISHED = timedelta(days=30)


def queue_stale_jobs_again() -> None:
    """A job that keeps taking its worker down fails instead."""
    stale = Job.objects.filter(state=JobState.RUNNING, heartbeat__lt=timezone.now() - STALE_AFTER)
    for job in stale.all():
        state = JobState.QUEUED if job.crashes + 1 < MAX_CRASHES else JobState.FAILED
        if stale.filter(id=job.id).update(state=state, crashes=F("crashes") + 1):
            enqueue(job)


def send_lost_messages_again() -> None:
    for urgency in Urgency:
        if not get_huey(urgency).pending_count():
            waiting = Job.objects.filter(state=JobState.QUEUED, urgency=urgency)
            for job in waiting.order_by("created"):
                enqueue(job)


def forget_old_jobs() -> None:
    old = Job.objects.filter(created__lt=timezone.now() - _KEEP_FINISHED)
    old.exclude(state__in=UNFINISHED).delete()
