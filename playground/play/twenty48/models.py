"""A show keeps its bots' boards and tallies, and the moves of their current and best games."""

from django.db import models
from django.urls import reverse

from playground.common.ids import new_id
from playground.visitors.models import Visitor


class Show(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    rules_version = models.PositiveSmallIntegerField()
    settings = models.JSONField()
    seed = models.CharField(max_length=64)
    bots = models.JSONField()
    host = models.ForeignKey(Visitor, models.CASCADE, related_name="shows")
    created = models.DateTimeField(auto_now_add=True)

    paused = models.BooleanField(default=False)
    pace = models.FloatField()
    restarts = models.BooleanField(default=True)
    thinking = models.CharField(max_length=16, default="2ms")
    by_hand = models.BooleanField(default=False)
    command_keys = models.JSONField(default=list)

    round = models.PositiveIntegerField(default=0)
    lanes = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"show {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("twenty48:show", args=[self.id])


class MoveChunk(models.Model):
    """One letter a move, following move `after`. The round's seed gives the tiles."""

    show = models.ForeignKey(Show, models.CASCADE, related_name="chunks", db_index=False)
    lane = models.PositiveSmallIntegerField()
    round = models.PositiveIntegerField()
    after = models.PositiveIntegerField()
    moves = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["show", "lane", "round", "after"], name="one_log_per_lane"
            )
        ]

    def __str__(self) -> str:
        return f"moves of {self.show_id}, lane {self.lane}, round {self.round}"
