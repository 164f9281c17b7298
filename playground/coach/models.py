"""Reviews, the mistakes in them, and saved positions."""

from datetime import timedelta

import msgspec
from django.db import models
from django.db.models import F, Q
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
        # In SQLite, reading a column of the row means reading through the file and the report.
        indexes = [
            models.Index(
                fields=["owner", "part_of", "seat", "practice", "played", "id"],
                name="counted_reviews",
            )
        ]

    def __str__(self) -> str:
        return f"review {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("coach:review", args=[self.id])

    @property
    def own_rating(self) -> Rating | None:
        if self.ratings is None or self.seat is None:
            return None
        return msgspec.convert(self.ratings[self.seat], Rating)


class Problem(models.Model):
    """A position that can be practised. `kind` is a PositionKind."""

    position = models.CharField(max_length=80)
    cubeless = models.BooleanField(default=False)
    kind = models.CharField(max_length=16)

    streak = models.PositiveSmallIntegerField(default=0)
    due = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def record_answer(self, loss: float) -> bool:
        """Spaced repetition. Gives whether it is right; one before its time changes nothing."""
        right, now = loss < ERROR, timezone.now()
        days = _DAYS_BY_STREAK[min(self.streak, len(_DAYS_BY_STREAK) - 1)]
        self._meta.default_manager.filter(pk=self.pk, due__lte=now).update(  # type: ignore[union-attr]
            streak=self.streak + 1 if right else 0,
            due=now + (timedelta(days) if right else _AFTER_A_MISS),
        )
        return right


class Mistake(Problem):
    """An error or a blunder. Both sides' are kept, since the owner may name theirs only later."""

    review = models.ForeignKey(Review, models.CASCADE, related_name="mistakes")
    moment = models.PositiveIntegerField()  # its index in the report
    seat = models.PositiveSmallIntegerField()
    cube_error = models.CharField(max_length=16)  # a CubeError, or empty for a play
    action = models.CharField(max_length=100)
    best = models.CharField(max_length=100)
    loss = models.FloatField()

    # The points that this seat and the other still need, or 0 for money.
    away = models.PositiveSmallIntegerField()
    their_away = models.PositiveSmallIntegerField()
    crawford = models.BooleanField()

    def __str__(self) -> str:
        return f"mistake {self.moment} of review {self.review_id}"

    def get_absolute_url(self) -> str:
        return f"{reverse('coach:review', args=[self.review_id])}#{self.moment}"


class KindTally(models.Model):
    """One seat's decisions that count, in one kind of position of one game."""

    review = models.ForeignKey(Review, models.CASCADE, related_name="tallies")
    seat = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=16)
    decisions = models.PositiveIntegerField()
    lost = models.FloatField()

    def __str__(self) -> str:
        return f"{self.kind} in review {self.review_id}"


def in_reviews_of(visitor: str) -> Q:
    """Picks the visitor's own side from mistakes or tallies, with each match once."""
    return Q(review__owner_id=visitor, review__part_of=None, seat=F("review__seat"))


class SavedPosition(Problem):
    owner = models.ForeignKey(
        Visitor, models.CASCADE, related_name="saved_positions", db_index=False
    )
    note = models.TextField()
    has_choice = models.BooleanField()  # whether Practice can pose it
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["owner", "position", "cubeless"], name="saved_once")
        ]

    def __str__(self) -> str:
        return f"saved position {self.id}"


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
