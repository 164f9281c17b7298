"""Who is kept from agents just now, and why. playground/server/gate.py says what that closes."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import connection
from django.db.models import Q
from django.urls import reverse
from django.utils.functional import lazy

from games.core.phrases import Phrase
from playground.classroom.formats import shown_title
from playground.classroom.models import (
    Activity,
    Match,
    Phase,
    Room,
    SeatStatus,
    Student,
    is_within_lesson,
    placeholder_for,
)
from playground.common.errors import Refusal
from playground.live.descriptor import get_descriptor

# A host who is busy in two rooms at once has not left one for the other.
_BETWEEN_LESSONS = timedelta(minutes=5)


class Restriction(NamedTuple):
    """A ranked activity of a student's room, or their open run in a season.

    A total one closes all agents and other games. Any other may last for weeks, and closes only
    the agents of its own game.
    """

    activity: Activity
    is_total: bool

    @property
    def game(self) -> str:
        return self.activity.game

    @property
    def takes_bots(self) -> bool:
        return bool(self.activity.options.get("players", "people") != "people")

    @property
    def way_back(self) -> str:
        activity = self.activity
        if activity.ranked:
            return reverse("classroom:lobby", args=[activity.room_id])
        return reverse("classroom:season", args=[activity.room_id, activity.id])

    def refusal(self) -> Refusal:
        activity = self.activity
        names = {
            "title": lazy(shown_title, str)(activity),
            "game": lazy(get_descriptor(self.game).title, str)(),
        }
        if self.is_total:
            text = Phrase(
                "Agents, advice and other games open again when “%(title)s” has ended.", **names
            )
        elif activity.ranked:
            text = Phrase("%(game)s opens again when your host has ended “%(title)s”.", **names)
        else:
            text = Phrase(
                "%(game)s opens again when your bot has finished its run in “%(title)s”.", **names
            )
        return Refusal("ranked", text)


class _Seat(NamedTuple):
    id: int
    visitor: str
    room: str
    host_active: datetime | None


def restrictions_of(visitor: str | None) -> list[Restriction]:
    return restrictions_by_visitor([visitor]).get(visitor, []) if visitor else []


def restrictions_by_visitor(visitors: Collection[str]) -> dict[str, list[Restriction]]:
    """Only for visitors who have any. Total restrictions come first."""
    if not (candidates := _maybe_restricted(list(visitors))):
        return {}
    seats = list(_seats_of(candidates))
    in_their_rooms = Activity.objects.filter(room_id__in={seat.room for seat in seats})
    running = list(in_their_rooms.exclude(phase=Phase.CLOSED))
    found = defaultdict(list)
    for visitor, restriction in [*_by_ranked_activities(seats, running), *_by_runs(seats, running)]:
        found[visitor].append(restriction)
    return {key: sorted(own, key=lambda each: not each.is_total) for key, own in found.items()}


def _maybe_restricted(visitors: list[str]) -> set[str]:
    """Those whose room runs a ranked activity or a season.

    In plain SQL, since most requests and every open socket ask, and the answer is usually nobody.
    """
    marks = ", ".join(["%s"] * len(visitors)) or "NULL"
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT visitor_id, last_visitor FROM classroom_student seat"
            f" WHERE (visitor_id IN ({marks}) OR last_visitor IN ({marks})) AND EXISTS ("
            "SELECT 1 FROM classroom_activity WHERE room_id = seat.room_id"
            " AND phase <> 'closed' AND (bars_advice OR format = 'season'))",
            visitors * 2,
        )
        return {visitor for row in cursor.fetchall() for visitor in row}.intersection(visitors)


def _seats_of(visitors: set[str]) -> Iterator[_Seat]:
    """Includes seats that they have left, since the personal code gets one back at once."""
    students = Student.objects.filter(
        Q(visitor_id__in=visitors) | Q(last_visitor__in=visitors),
        status__in=[SeatStatus.SEATED, SeatStatus.WAITING],
    )
    fields = ("id", "visitor_id", "last_visitor", "room_id", "room__host_active")
    for student, visitor, last_visitor, room, host_active in students.values_list(*fields):
        is_vacant = visitor == placeholder_for(student)
        if (holder := last_visitor if is_vacant else visitor) in visitors:
            yield _Seat(student, holder, room, host_active)


def _by_ranked_activities(
    seats: list[_Seat], running: list[Activity]
) -> Iterator[tuple[str, Restriction]]:
    """Total only during its lesson: a host may forget to end it, and the next lesson must work."""
    ranked = {each.room_id: each for each in running if each.ranked}
    hosting = Room.hosts.through.objects.filter(room_id__in=ranked)
    hosts = set(hosting.values_list("room_id", "visitor_id"))
    lessons = defaultdict(list)
    for seat in seats:
        if seat.host_active:
            lessons[seat.visitor].append(seat.host_active)
    for seat in seats:
        if (activity := ranked.get(seat.room)) and (seat.room, seat.visitor) not in hosts:
            last = max(activity.started, seat.host_active or activity.started)
            moved_on = any(other > last + _BETWEEN_LESSONS for other in lessons[seat.visitor])
            yield seat.visitor, Restriction(activity, is_within_lesson(last) and not moved_on)


def _by_runs(seats: list[_Seat], running: list[Activity]) -> Iterator[tuple[str, Restriction]]:
    others = {each.id: each for each in running if not each.ranked}
    visitors = {seat.id: seat.visitor for seat in seats}
    playing = Match.objects.filter(activity_id__in=others, result__isnull=True, game__sealed=True)
    for activity, student in playing.values_list("activity_id", "first__student_id"):
        if student in visitors:
            yield visitors[student], Restriction(others[activity], is_total=False)
