"""A job's state, progress and result. The queue only carries its ID to a worker."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from playground.common.ids import new_id


class JobState(models.TextChoices):
    QUEUED = "queued", _("Waiting")
    RUNNING = "running", _("Running")
    DONE = "done", _("Done")
    FAILED = "failed", _("Failed")
    CANCELLED = "cancelled", _("Stopped")


class Urgency(models.IntegerChoices):
    """Each has a queue and threads of its own, so hours of bulk work hold up no awaited job."""

    BULK = 0
    AWAITED = 10  # Someone is watching its progress bar.


UNFINISHED = (JobState.QUEUED, JobState.RUNNING)


class Job(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    task = models.CharField(max_length=64)
    arguments = models.JSONField(default=dict)
    owner = models.CharField(max_length=32, db_index=True)
    urgency = models.SmallIntegerField(choices=Urgency)
    created = models.DateTimeField(auto_now_add=True)

    state = models.CharField(
        max_length=16, choices=JobState, default=JobState.QUEUED, db_index=True
    )
    # Each start has its own number, so a worker that was given up for dead can write no more.
    run = models.PositiveIntegerField(default=0)
    crashes = models.PositiveSmallIntegerField(default=0)
    heartbeat = models.DateTimeField(null=True)
    progress = models.FloatField(default=0)
    result = models.JSONField(null=True)
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.task} {self.id}"

    @property
    def unfinished(self) -> bool:
        return self.state in UNFINISHED
