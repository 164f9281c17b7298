from django.db import models
from django.urls import reverse

from playground.classroom.models import MAX_TITLE, Room

MAX_OWN_LESSONS = 20


class OwnLesson(models.Model):
    """A file that a host has uploaded. A room that starts it takes a copy."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="own_lessons")
    title = models.CharField(max_length=MAX_TITLE)
    source = models.TextField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["room", "title"], name="one_of_a_title")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("lessons:own", args=[self.room_id, self.id])
