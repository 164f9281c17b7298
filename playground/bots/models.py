"""A bot's source, as text that the server never runs, its practice, and its challenges."""

from typing import Any

from django.db import models
from django.db.models import F, Q
from django.db.models.signals import post_delete
from django.dispatch import receiver

from playground.classroom.models import SeatStatus, Student, new_token
from playground.common.names import MAX_NAME
from playground.live.models import Game
from playground.visitors.models import Visitor

OPTIONS_VERSION = 1
"""Of the JSON in practice runs and their games."""


class Language(models.TextChoices):
    JAVASCRIPT = "javascript", "JavaScript"
    PYTHON = "python", "Python"


class Bot(models.Model):
    """One author's bot for one game. In a room it belongs to the seat, and is deleted with it."""

    student = models.ForeignKey(Student, models.CASCADE, null=True, related_name="bots")
    visitor = models.ForeignKey(Visitor, models.CASCADE, null=True, related_name="bots")
    game = models.CharField(max_length=32)
    token = models.CharField(max_length=32, unique=True, default=new_token)  # for practice
    seat_token = models.CharField(max_length=32, blank=True, default="")  # see below
    language = models.CharField(max_length=16, choices=Language, default=Language.JAVASCRIPT)
    draft = models.TextField(blank=True)
    revision = models.PositiveIntegerField(default=0)  # of the draft
    updated = models.DateTimeField(auto_now=True)

    class Meta:
        db_table = "bots_desk"
        constraints = [
            models.UniqueConstraint(fields=["student", "game"], name="one_desk_a_seat"),
            models.UniqueConstraint(fields=["visitor", "game"], name="one_desk_a_visitor"),
        ]

    def __str__(self) -> str:
        return f"bot {self.id}"


def bots_with_valid_links() -> models.QuerySet[Bot]:
    """The bots whose token, and whose runs' tokens, still work.

    A seat gets a new `bot_token` when it changes hands. `seat_token` is the one that it had when
    the bot's links were made.
    """
    same_holder = Q(seat_token=F("student__bot_token"), student__status=SeatStatus.SEATED)
    return Bot.objects.filter(Q(student__isnull=True) | same_holder)


class Version(models.Model):
    bot = models.ForeignKey(Bot, models.CASCADE, related_name="versions", db_column="desk_id")
    number = models.PositiveIntegerField()
    language = models.CharField(max_length=16, choices=Language)
    text = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["bot", "number"], name="one_per_number")]

    def __str__(self) -> str:
        return f"version {self.number} of bot {self.bot_id}"


class Reached(models.IntegerChoices):
    """How far a run's best game got."""

    NOTHING = 0  # No game with a valid move is over.
    STOPPED = 1  # The referee ended it.
    FINISHED = 2


class PracticeRun(models.Model):
    """A series of practice games on consecutive seeds."""

    bot = models.ForeignKey(Bot, models.CASCADE, related_name="runs", db_column="desk_id")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    options = models.JSONField()
    version = models.PositiveSmallIntegerField(default=OPTIONS_VERSION)
    source = models.PositiveIntegerField(null=True)  # None for a program behind the relay
    reached = models.PositiveSmallIntegerField(choices=Reached, default=Reached.NOTHING)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        db_table = "bots_run"
        ordering = ["id"]

    def __str__(self) -> str:
        return f"run {self.id}"


class PracticeGame(models.Model):
    """One game of a run. Its result outlasts the stored game, which is only for the replay."""

    run = models.ForeignKey(PracticeRun, models.CASCADE, related_name="games")
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="+")
    seed = models.PositiveIntegerField()
    tally = models.JSONField(default=dict)
    result = models.JSONField(null=True)

    class Meta:
        db_table = "bots_trial"
        ordering = ["id"]

    def __str__(self) -> str:
        return f"practice game {self.id}"


class BeatenAgent(models.Model):
    """A rung of the ladder that a bot has climbed. It outlasts the run that did it."""

    bot = models.ForeignKey(Bot, models.CASCADE, related_name="beaten")
    agent = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["bot", "agent"], name="one_per_rung")]

    def __str__(self) -> str:
        return f"{self.agent}, beaten by bot {self.bot_id}"


class Challenge(models.Model):
    """A bot's offer to play people. Without `bot`, it is that of `playground play`."""

    bot = models.OneToOneField(Bot, models.CASCADE, null=True, related_name="+")
    game = models.CharField(max_length=32)
    name = models.CharField(max_length=MAX_NAME, blank=True)
    # The bot holds its seats as a visitor of its own, so that its author can sit opposite.
    player = models.ForeignKey(Visitor, models.CASCADE, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=new_token)  # for the bot's socket
    code = models.CharField(max_length=32, blank=True, db_index=True)  # in the link, if it has one
    shared = models.DateTimeField(null=True)  # when that link was made
    source = models.PositiveIntegerField(null=True)  # the version that an open editor lets play

    def __str__(self) -> str:
        return f"challenge {self.id}"


def valid_challenges() -> models.QuerySet[Challenge]:
    return Challenge.objects.filter(Q(bot__isnull=True) | Q(bot__in=bots_with_valid_links()))


@receiver(post_delete, sender=PracticeGame)
def _delete_game(instance: PracticeGame, **_signal: Any) -> None:
    Game.objects.filter(id=instance.game_id or "").delete()
