"""Reviews, and the blunders in them that their owner practises."""

from datetime import timedelta

import msgspec
from django.db import models
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from agents.backgammon.review.ratings import ERROR, Rating
from playground.common.ids import new_id
from playground.jobs.models import Job
from playground.live.models import Game
from playground.visitors.models import Visitor

_AFTER_A_MISS = timedelta(minutes=10)
_DAYS_BY_STREAK = (1, 3, 7, 21, 60, 180)


class Review(models.Model):
    """Of a stored `game`, or of an uploaded file's `source`. `seat` is the owner's side.

    One that is `part_of` a longer one is neither listed nor counted.
    """

    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    owner = models.ForeignKey(Visitor, models.CASCADE, related_name="reviews")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="reviews")
    source = models.BinaryField(default=bytes)
    fingerprint = models.CharField(max_length=64)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")

    players = models.JSONField()
    length = models.PositiveSmallIntegerField()
    score = models.JSONField()
    played = models.DateTimeField()
    practice = models.BooleanField(default=False)
    seat = models.PositiveSmallIntegerField(null=True)

    report = models.BinaryField(default=bytes)  # zlib-compressed JSON, which holds its version
    ratings = models.JSONField(null=True)  # the report's, so that a list opens no report

    trace = models.TextField(default="")  # of the report; see matching.py
    part_of = models.ForeignKey("self", models.CASCADE, null=True, related_name="parts")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "fingerprint"], name="one_review")]

    def __str__(self) -> str:
        return f"review {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("coach:review", args=[self.id])

    @property
    def own_rating(self) -> Rating | None:
        if self.ratings is None or self.seat is None:
            return None
        return msgspec.convert(self.ratings[self.seat], Rating)


class Blunder(models.Model):
    """Both sides' are kept, since the owner may say only later which side was theirs."""

    review = models.ForeignKey(Review, models.CASCADE, related_name="blunders")
    moment = models.PositiveIntegerField()  # its index in the report
    seat = models.PositiveSmallIntegerField()
    position = models.CharField(max_length=80)
    cubeless = models.BooleanField(default=False)
    on_cube = models.BooleanField()
    action = models.CharField(max_length=100)
    loss = models.FloatField()

    streak = models.PositiveSmallIntegerField(default=0)
    due = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"blunder {self.moment} of review {self.review_id}"

    def record_answer(self, loss: float) -> bool:
        """Spaced repetition. Gives whether it is right; one before its time changes nothing."""
        right, now = loss < ERROR, timezone.now()
        days = _DAYS_BY_STREAK[min(self.streak, len(_DAYS_BY_STREAK) - 1)]
        Blunder.objects.filter(id=self.id, due__lte=now).update(
            streak=self.streak + 1 if right else 0,
            due=now + (timedelta(days) if right else _AFTER_A_MISS),
        )
        return right


def blunders_of(visitor: str) -> models.QuerySet[Blunder]:
    counted = Blunder.objects.filter(review__owner_id=visitor, review__part_of=None)
    return counted.filter(seat=F("review__seat"))


def due_blunders(visitor: str, *, on_cube: bool | None = None) -> models.QuerySet[Blunder]:
    """The costliest first."""
    due = blunders_of(visitor).filter(due__lte=timezone.now()).order_by("-loss", "id")
    return due if on_cube is None else due.filter(on_cube=on_cube)


class Attempt(models.Model):
    """An action that the tutor held back, at the decision after step `seq`."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="attempts", db_index=False)
    seq = models.PositiveIntegerField()
    action = models.CharField(max_length=100)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "seq", "action"], name="one_tutored_attempt")
        ]

    def __str__(self) -> str:
        return f"attempt after step {self.seq} of {self.game_id}"
