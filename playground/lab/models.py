"""Runs with their points and snapshots. Weights and checkpoints are files: see `files`."""

import math

from django.db import models
from django.urls import reverse

from agents.lab import Board, Subject, get_subject
from playground.classroom.models import Activity, Room, Student
from playground.common.ids import new_id
from playground.common.names import MAX_NAME
from playground.jobs.models import Job
from playground.visitors.models import Visitor

FORMAT_VERSION = 1
"""Of the JSON in a run, its points and snapshots, and a contest."""


class Ending(models.TextChoices):
    DONE = "done"
    STOPPED = "stopped"
    FAILED = "failed"
    IMPORTED = "imported"  # Weights from a file: one snapshot, and no curves.


class Run(models.Model):
    """A student's short run belongs to their seat and an activity, and any other to its `owner`."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    version = models.PositiveSmallIntegerField(default=FORMAT_VERSION)
    owner = models.ForeignKey(Visitor, models.CASCADE, null=True, related_name="+")
    student = models.ForeignKey(Student, models.CASCADE, null=True, related_name="+")
    activity = models.ForeignKey(Activity, models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=MAX_NAME, blank=True)
    learner = models.CharField(max_length=32)
    values = models.JSONField()
    seed = models.PositiveBigIntegerField()
    created = models.DateTimeField(auto_now_add=True)

    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    ending = models.CharField(max_length=16, choices=Ending, blank=True)
    reason = models.TextField(blank=True)

    # The worker writes these.
    writer = models.CharField(max_length=64, blank=True, default="")  # see recorder.py
    games = models.PositiveBigIntegerField(default=0)
    seconds = models.FloatField(default=0)
    processor_seconds = models.FloatField(default=0)
    fraction = models.FloatField(default=0)
    seconds_left = models.FloatField(null=True)
    strength = models.FloatField(null=True)  # the goal's metric, or else the first curve's
    scene = models.TextField(default="null")  # JSON, which viewers get as it is
    scenes = models.PositiveIntegerField(default=0)
    contest = models.JSONField(null=True)  # how it did in its activity's latest one

    class Meta:
        ordering = ["created", "seed"]

    def __str__(self) -> str:
        return f"{self.learner} {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("lab:run", args=[self.id])

    @property
    def subject(self) -> Subject:
        return get_subject(self.learner)

    @property
    def board(self) -> Board | None:
        """What its snapshots play. Imported weights have no values to say so, but a note."""
        if self.subject.boards and self.ending == Ending.IMPORTED:
            return Board(**self.snapshots.get().notes["board"])
        return self.subject.board_for(self.values)

    @property
    def state(self) -> str:
        """A run whose job was cancelled, has crashed or is forgotten can go on: it is paused."""
        return self.ending or (self.job.state if self.job and self.job.unfinished else "paused")

    @property
    def has_reached_goal(self) -> bool:
        goal = self.subject.goal
        return bool(goal and self.strength and self.strength >= self.values[goal.parameter])

    @property
    def counts(self) -> bool:
        """Whether it is ranked: it went on to its end, or to a limit, which gives a `reason`."""
        at_limit = self.ending == Ending.STOPPED and bool(self.reason)
        return self.strength is not None and (self.ending == Ending.DONE or at_limit)

    @property
    def merit(self) -> tuple[bool, float]:
        """More is better: first those that reached their goal, by how soon, then by strength."""
        if self.has_reached_goal:
            return True, -self.games
        return False, -math.inf if self.strength is None else self.strength


class Point(models.Model):
    run = models.ForeignKey(Run, models.CASCADE, related_name="points", db_index=False)
    number = models.PositiveIntegerField()
    metrics = models.JSONField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["run", "number"], name="one_point_each")]

    def __str__(self) -> str:
        return f"point {self.number} of {self.run_id}"


class Snapshot(models.Model):
    """The weights as they were at a point."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    run = models.ForeignKey(Run, models.CASCADE, related_name="snapshots")
    point = models.PositiveIntegerField(default=0)
    games = models.PositiveBigIntegerField(default=0)
    strength = models.FloatField(null=True)
    notes = models.JSONField(default=dict)
    step = models.JSONField(default=dict)

    class Meta:
        ordering = ["point"]

    def __str__(self) -> str:
        return f"snapshot {self.point} of {self.run_id}"


class RoomLab(models.Model):
    """What a room's lab keeps from one activity to the next, and the job of its latest contest."""

    room = models.OneToOneField(Room, models.CASCADE, primary_key=True, related_name="+")
    version = models.PositiveSmallIntegerField(default=FORMAT_VERSION)
    followed = models.ForeignKey(Run, models.SET_NULL, null=True, related_name="+")
    players = models.JSONField(default=list)  # snapshots that its activities offer, as agents
    contest = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"lab of {self.room_id}"

    def get_absolute_url(self) -> str:
        return reverse("lab:room", args=[self.room_id])
