"""What a room stores of its exercises. marks.py derives the marks from it."""

from django.db import models
from django.utils.translation import get_language

from playground.classroom.models import Activity, Student
from playground.exercises.catalog import find_exercise
from playground.exercises.texts import Texts

MAX_POINTS = 1000
MAX_COMMENT = 300


class Assignment(models.Model):
    """An exercise that a host has set. A withdrawn one keeps all that was handed in."""

    activity = models.ForeignKey(Activity, models.CASCADE, related_name="assignments")
    exercise = models.CharField(max_length=32)
    points = models.PositiveSmallIntegerField()
    due = models.DateTimeField(null=True)
    withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["activity", "exercise"], name="assigned_once")
        ]

    def __str__(self) -> str:
        return self.exercise

    @property
    def title(self) -> str:
        return self._texts.title

    def mistake_title(self, name: str) -> str:
        """A later release may lack a mistake that is stored."""
        mistake = self._texts.mistakes.get(name)
        return mistake.title if mistake else name

    @property
    def _texts(self) -> Texts:
        return find_exercise(self.exercise).texts(get_language() or "en")


class Submission(models.Model):
    """All that a student has handed in for an assignment, and what the host has said to it."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="submissions")
    student = models.ForeignKey(Student, models.CASCADE, related_name="submissions")
    checks = models.PositiveIntegerField(default=0)
    mistakes = models.TextField(default="")  # the keys of all that were named, between spaces

    # The latest check
    checked_at = models.DateTimeField(null=True)
    language = models.CharField(max_length=16, default="")
    text = models.TextField(default="")
    is_right = models.BooleanField(default=False)
    mistake = models.CharField(max_length=64, default="")

    # The first check that passed
    passed_at = models.DateTimeField(null=True)
    passed_language = models.CharField(max_length=16, default="")
    passed_text = models.TextField(default="")

    # The host's
    extended_to = models.DateTimeField(null=True)
    corrected_points = models.FloatField(null=True)
    comment = models.CharField(max_length=MAX_COMMENT, default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "student"], name="one_submission")
        ]

    def __str__(self) -> str:
        return f"submission {self.id}"


class UsedCases(models.Model):
    """A set of cases that has counted. It is kept until its ticket has expired."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="used_cases")
    seed_digest = models.CharField(max_length=64, unique=True)
    attempt_digest = models.CharField(max_length=64)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"cases {self.id}"
