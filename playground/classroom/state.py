"""A room as it is stored, read in one go. A change writes rows, and the room is read again."""

import functools
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Self, TypeVar

import msgspec
from django.db.models import Q
from django.utils.translation import gettext as _

from games.core import Json, Seed
from playground.classroom.models import (
    OPTIONS_VERSION,
    Activity,
    Entrant,
    Match,
    Phase,
    Room,
    Student,
)
from playground.common.errors import Refusal
from playground.live.classroom_game import ClassroomGame, get_classroom_game
from playground.live.descriptor import MissingGame

COUNTDOWN_SECONDS = 3


class Presence(NamedTuple):
    """The students with an open page, each connected bot's game, and whether a host is here."""

    pages: frozenset[int] = frozenset()
    bots: Mapping[int, str] = {}
    host: bool = False
    is_steady: bool = True
    """False while pages come or go, as they do after a restart or a gap in the Wi-Fi."""


class Opening(msgspec.Struct, frozen=True):
    """An activity, or the current one's next round, that is about to begin; see openings.py."""

    format: str
    game: str
    title: str
    options: Json
    round: int = 0
    shown_at: float = msgspec.field(default_factory=time.time)
    begins_at: float | None = None
    problem: str = ""
    """Why it could not begin, as a stored phrase."""
    version: int = OPTIONS_VERSION

    @property
    def is_round(self) -> bool:
        return self.round > 0

    @property
    def seconds_left(self) -> float | None:
        return None if self.begins_at is None else max(0, self.begins_at - time.time())

    def counting_down(self) -> Self:
        return msgspec.structs.replace(self, begins_at=time.time() + COUNTDOWN_SECONDS, problem="")


class ActivityState:
    """An activity's `model` with its entrants and matches: unless `whole`, the unfinished ones."""

    def __init__(
        self, activity: Activity, students: dict[int, Student], *, whole: bool = True
    ) -> None:
        self.model, self.students = activity, students
        self.id, self.game = activity.id, activity.game
        self.options, self.progress = activity.options, activity.progress
        # A view reads while the room writes, so each row comes before those that it refers to.
        self.matches = list(
            activity.matches.all() if whole else activity.matches.filter(result__isnull=True)
        )
        self.entrants = {entrant.id: entrant for entrant in activity.entrants.all()}
        if new := {each.student_id for each in self.entrants.values()} - {None, *students}:
            students.update(Student.objects.in_bulk(new))

    @functools.cached_property
    def descriptor(self) -> ClassroomGame:
        return get_classroom_game(self.game, self.options.get("fingerprint"))

    @property
    def missing_rules(self) -> Refusal | None:
        """Why it stands still, if its game's file is gone or has changed since it began."""
        is_of_a_file = "fingerprint" in self.options
        if is_of_a_file and isinstance(self.descriptor, MissingGame):
            return self.descriptor.refusal()
        return None

    @property
    def seed(self) -> Seed:
        return Seed.from_text(self.model.seed)

    @property
    def is_running(self) -> bool:
        return self.model.phase == Phase.RUNNING

    @property
    def is_closed(self) -> bool:
        return self.model.phase == Phase.CLOSED

    @functools.cached_property
    def unfinished(self) -> list[Match]:
        return [match for match in self.matches if match.result is None]

    @functools.cached_property
    def by_student(self) -> dict[int, Entrant]:
        firsts = (each for each in self.entrants.values() if not each.is_second)
        return {each.student_id: each for each in firsts if each.student_id}

    @functools.cached_property
    def matches_of(self) -> dict[int, list[Match]]:
        """By entrant, oldest first."""
        found: dict[int, list[Match]] = {entrant: [] for entrant in self.entrants}
        for match in self.matches:
            for entrant in match.entrant_ids:
                found[entrant].append(match)
        return found

    def student_of(self, entrant: Entrant) -> Student | None:
        return self.students[entrant.student_id] if entrant.student_id else None

    def name_of(self, entrant: Entrant) -> str:
        if student := entrant.student_id:
            return self.students[student].name
        return (
            _("Random") if entrant.agent == "random" else self.descriptor.agent_title(entrant.agent)
        )

    @functools.cached_property
    def leavers(self) -> set[int]:
        """The entrants whose seat was removed or merged away. After the close, as it was then."""
        if self.is_closed:
            return {each.id for each in self.entrants.values() if each.left}
        return {
            each.id
            for each in self.entrants.values()
            if (student := self.student_of(each)) and (each.is_second or not student.is_member)
        }

    def competes(self, entrant: Entrant) -> bool:
        return not (entrant.voided or entrant.id in self.leavers)

    def enter(self, student_id: int) -> Entrant:
        """The student's entrant. A new one is stored, and appears here when this is read again."""
        return self.by_student.get(student_id) or self.model.entrants.create(student_id=student_id)

    def read_again(self) -> "ActivityState":
        return ActivityState(self.model, self.students)

    def match(self, match_id: int) -> Match:
        return _found(match for match in self.matches if match.id == match_id)

    def save_progress(self, **progress: object) -> None:
        """Store how far the activity has come."""
        self.progress.update(progress)
        self.model.save(update_fields=["progress"])


@dataclass
class RoomState:
    """A room's `model` with its students, its current activity and any others that are open."""

    model: Room
    hosts: set[str]
    students: dict[int, Student]
    activities: dict[int, ActivityState]
    presence: Presence = field(default_factory=Presence)
    revised: set[str] = field(default_factory=set)
    """Stored games that a change has touched, whose loaded copies must follow."""
    is_up_to_date: bool = False
    """A frequent change sets this if it saved only rows that are here. It spares reading again."""

    @property
    def current(self) -> ActivityState | None:
        return self.activities.get(self.model.current_id or 0)

    @property
    def background(self) -> list[ActivityState]:
        """Activities such as a season, which run beside the current one."""
        return [each for each in self.activities.values() if each is not self.current]

    @property
    def featured(self) -> ActivityState | None:
        """The background activity whose standings are on the wall."""
        return next((each for each in self.background if each.progress.get("featured")), None)

    @property
    def opening(self) -> Opening | None:
        return msgspec.convert(self.model.opening, Opening) if self.model.opening else None

    def set_opening(self, opening: Opening | None) -> None:
        self.update(opening=msgspec.to_builtins(opening))

    def update(self, **fields: object) -> None:
        """Set fields of the room, and save them."""
        for name, value in fields.items():
            setattr(self.model, name, value)
        self.model.save(update_fields=list(fields))

    @property
    def seats(self) -> list[Student]:
        """`students` without the requests for somebody's seat."""
        return [each for each in self.students.values() if not each.claims_id]

    def student(self, student_id: int) -> Student:
        return _found(each for each in self.students.values() if each.id == student_id)

    def seat_of(self, visitor: str | None) -> Student | None:
        seats = (each for each in self.students.values() if visitor and each.visitor_id == visitor)
        return next(seats, None)

    def activity(self, activity_id: int) -> ActivityState:
        """Any of the room's activities. Reads a closed one from the database."""
        if activity_id in self.activities:
            return self.activities[activity_id]
        return ActivityState(_found(self.model.activities.filter(id=activity_id)), self.students)


def read_room(room_id: str) -> RoomState:
    """Raises Refusal."""
    if (room := Room.objects.filter(id=room_id).first()) is None:
        raise Refusal("unknown_room")
    students = {student.id: student for student in room.students.all()}
    wanted = room.activities.filter(Q(id=room.current_id) | ~Q(phase=Phase.CLOSED))
    # A season gathers thousands of matches, and every change reads the room again.
    activities = {
        each.id: ActivityState(each, students, whole=each.id == room.current_id) for each in wanted
    }
    return RoomState(room, set(room.hosts.values_list("id", flat=True)), students, activities)


Found = TypeVar("Found")


def _found(candidates: Iterable[Found]) -> Found:
    for first in candidates:
        return first
    raise Refusal("invalid", "That is no longer part of this room.")
