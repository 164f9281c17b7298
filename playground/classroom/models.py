"""What a room stores. Standings are computed from it, so a voided result changes them at once."""

import secrets

from django.db import models
from django.urls import reverse

from playground.live.models import MAX_NAME, Game, Visitor, new_id
from playground.site.codes import grouped, new_code

MAX_TITLE = 60
OPTIONS_VERSION = 1
"""Of the JSON in plans, activities, entrants and bouts."""


def new_room_code() -> str:
    return new_code(6)


def new_personal_code() -> str:
    return new_code(8)


def new_token() -> str:
    return secrets.token_hex(16)


class Room(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    code = models.CharField(max_length=8, unique=True, default=new_room_code)
    host_token = models.CharField(max_length=32, unique=True, default=new_token)
    title = models.CharField(max_length=MAX_TITLE, blank=True)
    hosts = models.ManyToManyField(Visitor, related_name="hosted_rooms")
    created = models.DateTimeField(auto_now_add=True)

    locked = models.BooleanField(default=False)
    paused = models.BooleanField(default=False)
    generates_names = models.BooleanField(default=False)
    staged = models.OneToOneField("Activity", models.SET_NULL, null=True, related_name="+")
    detour = models.JSONField(null=True)  # see detours.py
    command_keys = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.title or self.shown_code

    def get_absolute_url(self) -> str:
        return reverse("classroom:lobby", args=[self.id])

    @property
    def shown_code(self) -> str:
        return grouped(self.code, 3)


class Standing(models.TextChoices):
    """A student's standing with the room."""

    LISTED = "listed"  # on the roster, and nobody has picked the name yet
    FREED = "freed"  # the host lets the next device that picks the name have the seat
    WAITING = "waiting"
    SEATED = "seated"
    REMOVED = "removed"
    BANNED = "banned"


class Student(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="students")
    visitor = models.ForeignKey(Visitor, models.PROTECT, null=True, related_name="class_seats")
    name = models.CharField(max_length=MAX_NAME)
    standing = models.CharField(max_length=16, choices=Standing)
    on_roster = models.BooleanField(default=False)
    code = models.CharField(max_length=16, default=new_personal_code)
    bot_token = models.CharField(max_length=32, unique=True, default=new_token)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["room", "visitor"], name="one_seat_each")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_member(self) -> bool:
        return self.standing in (Standing.SEATED, Standing.FREED)

    @property
    def is_gone(self) -> bool:
        return self.standing in (Standing.REMOVED, Standing.BANNED)


class Plan(models.Model):
    """A prepared activity: its form as the host filled it in. It outlasts its room."""

    owner = models.ForeignKey(Visitor, models.CASCADE, related_name="+")
    room = models.ForeignKey(Room, models.SET_NULL, null=True, related_name="plans")
    title = models.CharField(max_length=MAX_TITLE)
    format = models.CharField(max_length=32)
    game = models.CharField(max_length=32)
    fields = models.JSONField()
    version = models.PositiveSmallIntegerField(default=OPTIONS_VERSION)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.title

    @property
    def shown_title(self) -> str:
        """In the reader's language, unless the host has typed it."""
        from playground.classroom.wording import shown_title

        return shown_title(self.title, self.format, self.game)


class Position(models.Model):
    """A position that the host has taken from a game."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="positions")
    game = models.CharField(max_length=32)
    text = models.TextField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text


class Phase(models.TextChoices):
    RUNNING = "running"
    CLOSING = "closing"  # its games are being ended and graded
    CLOSED = "closed"


class Activity(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="activities")
    title = models.CharField(max_length=MAX_TITLE)
    format = models.CharField(max_length=32)
    game = models.CharField(max_length=32)
    options = models.JSONField()
    version = models.PositiveSmallIntegerField(default=OPTIONS_VERSION)
    seed = models.CharField(max_length=64)
    bars_advice = models.BooleanField()
    phase = models.CharField(max_length=16, choices=Phase, default=Phase.RUNNING)
    progress = models.JSONField(default=dict)
    started = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.title

    @property
    def shown_title(self) -> str:
        """In the reader's language, unless the host has typed it."""
        from playground.classroom.wording import shown_title

        return shown_title(self.title, self.format, self.game)


class Entrant(models.Model):
    """A student's one place in an activity. Without a student, one of our agents."""

    activity = models.ForeignKey(Activity, models.CASCADE, related_name="entrants")
    student = models.ForeignKey(Student, models.CASCADE, null=True, related_name="entries")
    agent = models.CharField(max_length=64, blank=True)
    team = models.CharField(max_length=MAX_NAME, blank=True)
    voided = models.BooleanField(default=False)
    answers = models.JSONField(default=dict)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["activity", "student"], name="one_attempt")]

    def __str__(self) -> str:
        return f"entrant {self.id}"


class Bout(models.Model):
    """One game of an activity, with its entrants in the order of their seats. A bye has no game."""

    activity = models.ForeignKey(Activity, models.CASCADE, related_name="bouts")
    round = models.PositiveSmallIntegerField(default=0)
    first = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    second = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    programs = models.JSONField(default=list)  # the seats that students' bots play
    tallies = models.JSONField(default=dict)  # of those bots, by seat
    result = models.JSONField(null=True)
    voided = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"bout {self.id}"

    @property
    def entrant_ids(self) -> list[int]:
        return [self.first_id] if self.second_id is None else [self.first_id, self.second_id]
