"""A stored game is its settings, rules version, seed and an append-only log."""

import functools

from django.db import models
from django.urls import reverse

from playground.common.ids import new_id
from playground.common.names import MAX_NAME
from playground.visitors.models import Visitor


class Status(models.TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"


class Game(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    kind = models.CharField(max_length=32)
    rules_version = models.PositiveSmallIntegerField()
    fingerprint = models.CharField(max_length=64, blank=True, default="", db_default="")
    digest = models.CharField(max_length=16, blank=True, default="", db_default="")  # digests.py
    settings = models.JSONField()
    seed = models.CharField(max_length=64)
    host = models.ForeignKey(Visitor, models.CASCADE, related_name="hosted_games")
    created = models.DateTimeField(auto_now_add=True)

    practice = models.BooleanField(default=False)
    clock = models.JSONField(null=True)
    paused = models.CharField(max_length=16, blank=True)
    pace = models.FloatField(default=0)
    forfeit = models.JSONField(null=True)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    command_keys = models.JSONField(default=list)
    updated = models.DateTimeField(auto_now=True)

    # Only the game's room writes these.
    room_id = models.CharField(
        max_length=32, blank=True, default="", db_index=True, db_column="overseer"
    )
    sealed = models.BooleanField(default=False)
    held = models.BooleanField(default=False)
    limits = models.JSONField(null=True)

    # These follow from the log. They are kept so that a list of games replays nothing.
    seq = models.PositiveIntegerField(default=0)
    status = models.CharField(max_length=16, choices=Status)
    actor = models.SmallIntegerField(null=True)
    stuck = models.BooleanField(default=False)  # No move is left, but one may still be undone.
    scores = models.JSONField(default=list)
    unaided_scores = models.JSONField(default=list)  # as they stood before it became practice

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"

    def get_absolute_url(self) -> str:
        return game_url(self.id)


class Seat(models.Model):
    """Held by a visitor or an agent; with neither, it is open."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    visitor = models.ForeignKey(Visitor, models.PROTECT, null=True, related_name="seats")
    agent = models.CharField(max_length=64, blank=True)
    name = models.CharField(max_length=MAX_NAME, blank=True)
    stand_in = models.CharField(max_length=64, blank=True)
    allows_hints = models.BooleanField(default=False)
    wants_rematch = models.BooleanField(default=False)
    program = models.BooleanField(default=False)  # The visitor's own bot plays, not their page.

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_per_seat")]

    def __str__(self) -> str:
        return f"seat {self.number} of {self.game_id}"


class LogChunk(models.Model):
    """The [actor, action] entries of one commit, which follow step `after`."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="chunks", db_index=False)
    after = models.PositiveIntegerField()
    entries = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "after"], name="one_log_per_game")]

    def __str__(self) -> str:
        return f"log of {self.game_id} after {self.after}"


@functools.lru_cache(maxsize=4096)  # A room names each student's game in every frame.
def game_url(game_id: str) -> str:
    return reverse("live:game", args=[game_id])
