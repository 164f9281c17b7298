"""Submits the coach's jobs, and keeps the queue short for classes."""

from django.db import transaction

from games.core import Json
from playground.common.errors import Refusal
from playground.jobs import service as jobs
from playground.jobs.models import UNFINISHED, Job, Urgency
from playground.visitors.identity import lock_visitor
from playground.visitors.shares import share_of

MAX_AWAITED_FOR_OUTSIDE = 60
"""While so many awaited jobs are unfinished, only visitors in rooms can add one."""


@transaction.atomic
def submit(task: str, arguments: Json, owner: str, urgency: Urgency, *, most: int) -> Job:
    """As in jobs/service.py. Bulk work needs the host key, so it is nobody's way to crowd."""
    lock_visitor(owner)
    if urgency == Urgency.AWAITED and not share_of(owner).room:
        awaited = Job.objects.filter(state__in=UNFINISHED, urgency=urgency)
        if awaited.count() >= MAX_AWAITED_FOR_OUTSIDE:
            raise Refusal("busy")
    return jobs.submit(task, arguments, owner, urgency, most=most)
