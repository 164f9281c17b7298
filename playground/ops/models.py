"""What the operator stores, and when rooms and visitors were last here."""

from django.db import models

from playground.classroom.models import Room
from playground.visitors.models import Visitor


class LegalText(models.Model):
    page = models.CharField(max_length=16)
    language = models.CharField(max_length=16)
    markdown = models.TextField()

    class Meta:
        ordering = ["page", "language"]
        constraints = [models.UniqueConstraint(fields=["page", "language"], name="one_legal_text")]

    def __str__(self) -> str:
        return f"{self.page} in {self.language}"


class RoomUse(models.Model):
    """A room without one has not been used since it was opened."""

    of = models.OneToOneField(Room, models.CASCADE, primary_key=True, related_name="use")
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"last use of {self.of_id}"


class VisitorUse(models.Model):
    of = models.OneToOneField(Visitor, models.CASCADE, primary_key=True, related_name="use")
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"last visit of {self.of_id}"
