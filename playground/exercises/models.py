"""Someone's work on an exercise: code as text that the server never runs, and how far they are."""

from django.db import models

from playground.bots.models import Language
from playground.classroom.models import Student
from playground.visitors.models import Visitor


class Work(models.Model):
    """In a room it belongs to the seat, and is deleted with it."""

    student = models.ForeignKey(Student, models.CASCADE, null=True, related_name="exercise_work")
    visitor = models.ForeignKey(Visitor, models.CASCADE, null=True, related_name="exercise_work")
    exercise = models.CharField(max_length=32)
    language = models.CharField(max_length=16, choices=Language, default=Language.PYTHON)
    draft = models.TextField(blank=True)
    revision = models.PositiveIntegerField(default=0)  # of the draft
    hints = models.PositiveSmallIntegerField(default=0)  # how many have been shown
    solved = models.DateTimeField(null=True)  # for the first time
    updated = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["student", "exercise"], name="one_work_a_seat"),
            models.UniqueConstraint(fields=["visitor", "exercise"], name="one_work_a_visitor"),
        ]

    def __str__(self) -> str:
        return f"work {self.id} on {self.exercise}"


class Version(models.Model):
    work = models.ForeignKey(Work, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    language = models.CharField(max_length=16, choices=Language)
    text = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["work", "number"], name="one_per_number_of_work")
        ]

    def __str__(self) -> str:
        return f"version {self.number} of work {self.work_id}"
