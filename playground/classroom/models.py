"""What a room stores.

A room has students and activities. A student who takes part in an activity is an entrant, and each
of its games is a match. A `Student` row is also called a seat, since it outlasts the browsers that
use it. A `db_column` or `db_table` gives the name under which databases hold a thing.
"""

import secrets
from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from playground.common.ids import grouped, new_code, new_id
from playground.common.names import MAX_IDENTIFIER, MAX_NAME
from playground.live.models import Game
from playground.visitors.models import Visitor

MAX_TITLE = 60
OPTIONS_VERSION = 1
"""Of the JSON in plans, activities, entrants and matches."""
RESULT_VERSION = 1
LESSON = timedelta(hours=2)
"""How long a lesson lasts after the host has last opened the console or given a command."""


def is_within_lesson(moment: datetime | None) -> bool:
    return moment is not None and timezone.now() - moment < LESSON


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
    # Of the class list's column from which the students' `identifier` came.
    identifier_heading = models.CharField(max_length=MAX_TITLE, blank=True, default="")
    # The activity on the wall and the students' screens. It stays a while after it has closed.
    current = models.OneToOneField(
        "Activity", models.SET_NULL, null=True, related_name="+", db_column="staged_id"
    )
    pushed_page = models.JSONField(null=True, db_column="detour")  # see rooms.push_page
    opening = models.JSONField(null=True)  # see state.Opening
    command_keys = models.JSONField(default=list)  # the latest, to refuse one that comes twice
    host_active = models.DateTimeField(null=True)  # when a host last used the console

    def __str__(self) -> str:
        return self.title or self.shown_code

    def get_absolute_url(self) -> str:
        return reverse("classroom:lobby", args=[self.id])

    @property
    def shown_code(self) -> str:
        return grouped(self.code, 3)

    @property
    def agents_visitor(self) -> str:
        """The visitor who owns the games of our own agents in this room."""
        return f"agents-{self.id}"


class SeatStatus(models.TextChoices):
    LISTED = "listed"  # on the class list, and nobody has picked the name yet
    FREED = "freed"  # no device has it, and its name is offered again
    WAITING = "waiting"  # for the host to admit them
    SEATED = "seated"
    REMOVED = "removed"
    BANNED = "banned"


def placeholder_for(student_id: int) -> str:
    """The visitor who owns a seat's games while no device has the seat."""
    return f"vacant-{student_id}"


class Student(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="students")
    visitor = models.ForeignKey(Visitor, models.PROTECT, null=True, related_name="class_seats")
    name = models.CharField(max_length=MAX_NAME)
    status = models.CharField(max_length=16, choices=SeatStatus, db_column="standing")
    # As the class list has it. Only the host sees it, since `name` may be a made-up one.
    listed_name = models.CharField(max_length=MAX_NAME, blank=True, default="")
    # Such as a student number or an address. Never in a frame; see class_list.py.
    identifier = models.CharField(max_length=MAX_IDENTIFIER, blank=True, default="")
    code = models.CharField(max_length=16, default=new_personal_code)  # on the seat card
    # Whoever got the seat without its card sees this code instead. It lasts while they have it.
    device_code = models.CharField(max_length=16, blank=True, default="")
    bot_token = models.CharField(max_length=32, unique=True, default=new_token)
    # Its name was taken from the list, and neither the card nor the host has confirmed that.
    picked = models.BooleanField(default=False)
    # The browser that had it before.
    last_visitor = models.CharField(max_length=32, blank=True, default="", db_index=True)
    # If set, this row is not a seat but a request: its browser asks the host for that seat.
    claims = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["room", "visitor"], name="one_seat_each")]

    def __str__(self) -> str:
        return self.name

    @property
    def full_name(self) -> str:
        """For the host."""
        return self.listed_name or self.name

    @property
    def personal_code(self) -> str:
        """The code that is shown to whoever has the seat."""
        return self.device_code or self.code

    @property
    def placeholder(self) -> str:
        return placeholder_for(self.id)

    @property
    def is_vacant(self) -> bool:
        return self.visitor_id == self.placeholder

    @property
    def request_number(self) -> int:
        """Tells apart two browsers that ask for one seat."""
        return self.id % 90 + 10

    @property
    def is_member(self) -> bool:
        return self.status in (SeatStatus.SEATED, SeatStatus.FREED)

    @property
    def is_gone(self) -> bool:
        return self.status in (SeatStatus.REMOVED, SeatStatus.BANNED)

    @property
    def is_enrolled(self) -> bool:
        """Whether this is one of the class, who is absent unless they take part."""
        return not (self.is_gone or self.claims_id)


class _Titled(models.Model):
    """What a plan and an activity share. formats.shown_title gives the title for a page."""

    title = models.CharField(max_length=MAX_TITLE)
    format = models.CharField(max_length=32)
    game = models.CharField(max_length=32)
    version = models.PositiveSmallIntegerField(default=OPTIONS_VERSION)

    class Meta:
        abstract = True
        ordering = ["id"]

    def __str__(self) -> str:
        return self.title


class Plan(_Titled):
    """A prepared activity: its form as the host filled it in. It outlasts its room."""

    owner = models.ForeignKey(Visitor, models.CASCADE, related_name="+")
    room = models.ForeignKey(Room, models.SET_NULL, null=True, related_name="plans")
    fields = models.JSONField()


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


class Activity(_Titled):
    room = models.ForeignKey(Room, models.CASCADE, related_name="activities")
    options = models.JSONField()
    seed = models.CharField(max_length=64)
    ranked = models.BooleanField(db_column="bars_advice")
    phase = models.CharField(max_length=16, choices=Phase, default=Phase.RUNNING)
    progress = models.JSONField(default=dict)
    started = models.DateTimeField(auto_now_add=True)
    absent = models.ManyToManyField(Student, related_name="absences")  # set when it closes


class Entrant(models.Model):
    """A student's one place in an activity. Without a student, one of our agents."""

    activity = models.ForeignKey(Activity, models.CASCADE, related_name="entrants")
    student = models.ForeignKey(Student, models.CASCADE, null=True, related_name="entrants")
    agent = models.CharField(max_length=64, blank=True)
    team = models.CharField(max_length=MAX_NAME, blank=True)
    voided = models.BooleanField(default=False)
    answers = models.JSONField(default=dict)
    left = models.BooleanField(default=False)  # set when the activity closes
    is_second = models.BooleanField(default=False)  # of two attempts, by seats that were merged

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["activity", "student"],
                condition=models.Q(is_second=False),
                name="one_attempt",
            )
        ]

    def __str__(self) -> str:
        return f"entrant {self.id}"


class Match(models.Model):
    """One game of an activity, with its entrants in the order of their seats. A bye has no game."""

    activity = models.ForeignKey(Activity, models.CASCADE, related_name="matches")
    round = models.PositiveSmallIntegerField(default=0)
    first = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    second = models.ForeignKey(Entrant, models.CASCADE, null=True, related_name="+")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    programs = models.JSONField(default=list)  # the seats that students' bots play
    tallies = models.JSONField(default=dict)  # of those bots, by seat
    result = models.JSONField(null=True)
    voided = models.BooleanField(default=False)

    class Meta:
        db_table = "classroom_bout"
        ordering = ["id"]

    def __str__(self) -> str:
        return f"match {self.id}"

    @property
    def entrant_ids(self) -> list[int]:
        return [self.first_id] if self.second_id is None else [self.first_id, self.second_id]


class Result(models.Model):
    """A closed activity's standings in one language; see results.py."""

    activity = models.ForeignKey(Activity, models.CASCADE, related_name="results")
    language = models.CharField(max_length=16)
    version = models.PositiveSmallIntegerField(default=RESULT_VERSION)
    table = models.TextField()  # JSON

    class Meta:
        constraints = [models.UniqueConstraint(fields=["activity", "language"], name="one_result")]

    def __str__(self) -> str:
        return f"result of activity {self.activity_id}"
