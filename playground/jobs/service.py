"""What other apps do with jobs: submit, describe and cancel."""

from django.db import transaction
from django.db.models import Count
from django.urls import reverse
from django.utils.translation import gettext as _

from games.core import Json
from games.core.phrases import Phrase
from playground.common.errors import Refusal
from playground.common.languages.text import from_stored, translated
from playground.jobs import launcher
from playground.jobs.models import UNFINISHED, Job, JobState, Urgency
from playground.jobs.queue import enqueue
from playground.storage.transactions import locked_transaction
from playground.visitors.identity import lock_visitor
from playground.visitors.shares import share_of

MAX_UNFINISHED = 1000
MAX_AWAITED_FOR_OUTSIDE = 60
"""While so many awaited jobs are unfinished, only visitors in rooms can add one."""

LOCK = "jobs"
"""Code that checks a limit before it submits a job does both in `locked_transaction(LOCK)`."""


@locked_transaction(LOCK)
def submit(task: str, arguments: Json, owner: str, urgency: Urgency, *, most: int) -> Job:
    """`most` limits the owner's unfinished jobs of this task and urgency. Raises Refusal."""
    unfinished = Job.objects.filter(state__in=UNFINISHED)
    if unfinished.filter(owner=owner, task=task, urgency=urgency).count() >= most:
        sentence = Phrase(
            "You can have %d of these under way at once. Wait for one, or stop it.", most
        )
        raise Refusal("rate", sentence)
    if unfinished.count() >= MAX_UNFINISHED:
        raise Refusal("busy")
    job = Job.objects.create(task=task, arguments=arguments, owner=owner, urgency=urgency)
    transaction.on_commit(lambda: enqueue(job))
    transaction.on_commit(launcher.wake)
    return job


@transaction.atomic
def submit_for_visitor(
    task: str, arguments: Json, visitor: str, urgency: Urgency, *, most: int
) -> Job:
    """As `submit`, but keeps the queue short for classes. Bulk work needs the host key anyway."""
    lock_visitor(visitor)
    if urgency == Urgency.AWAITED and not share_of(visitor).room:
        awaited = Job.objects.filter(state__in=UNFINISHED, urgency=urgency)
        if awaited.count() >= MAX_AWAITED_FOR_OUTSIDE:
            raise Refusal("busy")
    return submit(task, arguments, visitor, urgency, most=most)


def cancel(job: Job) -> None:
    """A running task stops at its next report. What it has reported stays."""
    Job.objects.filter(id=job.id, state__in=UNFINISHED).update(state=JobState.CANCELLED)


def describe(job: Job, visitor: str) -> Json:
    """For a progress bar. The result is left to the app that knows who may see it."""
    stoppable = job.owner == visitor and job.unfinished
    return {
        "state": job.state,
        "progress": job.progress,
        "ahead": ahead_of(job),
        "error": failure_of(job) if job.state == JobState.FAILED else None,
        "cancel": reverse("jobs:cancel", args=[job.id]) if stoppable else None,
    }


def failure_of(job: Job) -> str:
    return translated(from_stored(job.error)) or _("Something went wrong on the server.")


def queue_depths() -> dict[str, int]:
    """How many jobs wait in each queue, by their rows, since messages may be lost or repeated."""
    waiting = Job.objects.filter(state=JobState.QUEUED).values_list("urgency")
    counts = dict(waiting.annotate(Count("id")))
    return {urgency.name.lower(): counts.get(urgency, 0) for urgency in Urgency}


def ahead_of(job: Job) -> int:
    if job.state != JobState.QUEUED:
        return 0
    sooner = Job.objects.filter(urgency=job.urgency, created__lt=job.created)
    return sooner.filter(state=JobState.QUEUED).count()
