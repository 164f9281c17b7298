"""The commands of hosts and students that change what a room stores."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

import msgspec

from playground.classroom import activities, arrivals, openings, seats
from playground.classroom.activities import running
from playground.classroom.formats import format_of, stage_of
from playground.classroom.models import MAX_TITLE, SeatStatus
from playground.classroom.restrictions import restrictions_of
from playground.classroom.state import ActivityState, RoomState
from playground.common.errors import Refusal
from playground.live.commands import REMEMBERED_COMMANDS, command_value

Id = Annotated[int, msgspec.Meta(ge=0, le=2**53)]


class _Renaming(msgspec.Struct, forbid_unknown_fields=True):
    student: Id
    name: str


class _Merging(msgspec.Struct, forbid_unknown_fields=True):
    student: Id
    into: Id


class _Voiding(msgspec.Struct, forbid_unknown_fields=True):
    voided: bool
    entrant: Id | None = None
    match: Id | None = msgspec.field(default=None, name="bout")


def require_new(room: RoomState, key: str) -> None:
    if key in room.model.command_keys:
        raise Refusal("repeated")


def remember_key(room: RoomState, key: str) -> None:
    require_new(room, key)
    room.update(command_keys=[*room.model.command_keys, key][-REMEMBERED_COMMANDS:])


def run_for_host(room: RoomState, key: str, name: str, value: Any) -> None:
    remember_key(room, key)
    if command := _COMMANDS.get(name):
        arguments = [] if command.value is None else [command_value(name, value, command.value)]
        command.run(room, *arguments)
    else:
        activity = _addressee(room, name)
        format_of(activity).host_command(room, activity, name, value)


def run_for_student(room: RoomState, visitor: str | None, name: str, value: Any) -> None:
    """Repeating any of these changes nothing more, so they need no keys."""
    student = room.seat_of(visitor)
    if student and not student.is_gone and name == "leave":
        if student.status == SeatStatus.SEATED:
            _require_unranked(visitor)
        arrivals.leave(room, student)
    elif student is None or student.status != SeatStatus.SEATED:
        raise Refusal("forbidden", "You have no seat in this room.")
    elif room.model.paused:
        raise Refusal("held")
    else:
        activity = _addressee(room, name)
        format_of(activity).student_command(room, activity, student.id, name, value)


def _require_unranked(visitor: str | None) -> None:
    """Without its seat, this browser would get advice, and could then take the seat back."""
    if any(each.is_total for each in restrictions_of(visitor)):
        raise Refusal("forbidden", "You can leave once your ranked activity has ended.")


def _addressee(room: RoomState, name: str) -> ActivityState:
    """The activity that a command is for."""
    if not name.startswith("lesson."):
        activity = room.featured or running(room)
        if refusal := activity.missing_rules:
            raise refusal
        return activity
    if (lesson := activities.running_lesson(room)) is None:
        raise Refusal("forbidden", "No activity is running.")
    return lesson


def _show_standings(room: RoomState, shown: bool) -> None:
    """Until the activity moves on."""
    activity = room.activity(room.model.current_id or 0)
    activity.save_progress(standings=[stage_of(activity), shown])


def _set_title(room: RoomState, typed: str) -> None:
    room.update(title=" ".join(typed.replace("\0", "").split()))


def _void(room: RoomState, voiding: _Voiding) -> None:
    activity = room.activity(room.model.current_id or 0)
    activities.void(activity, voiding.voided, voiding.entrant, voiding.match)


class _Command(NamedTuple):
    run: Callable[..., None]
    value: Any = None
    """The type of the value that it takes, if any."""


_COMMANDS = {
    "title": _Command(_set_title, Annotated[str, msgspec.Meta(max_length=MAX_TITLE)]),
    "lock": _Command(lambda room, locked: room.update(locked=locked), bool),
    "generate_names": _Command(seats.make_up_names, bool),
    "pause": _Command(activities.set_paused, bool),
    "admit": _Command(seats.admit, Id | None),
    "rename": _Command(
        lambda room, asked: seats.rename(room, asked.student, asked.name), _Renaming
    ),
    "free": _Command(seats.free, Id),
    "remove": _Command(seats.remove, Id),
    "ban": _Command(arrivals.ban, Id),
    "undo": _Command(seats.undo_removal, Id),
    "erase": _Command(seats.erase, Id),
    "unpick": _Command(arrivals.unpick, Id),
    "merge": _Command(lambda room, asked: seats.merge(room, asked.student, asked.into), _Merging),
    "boards": _Command(lambda room, shown: running(room).save_progress(boards=shown), bool),
    "void": _Command(_void, _Voiding),
    "end": _Command(lambda room: activities.end(running(room))),
    "clear": _Command(activities.clear_wall),
    "standings": _Command(_show_standings, bool),
    "feature": _Command(lambda room, which: activities.feature(room, room.activity(which)), Id),
    "count_down": _Command(openings.count_down),
    "begin": _Command(openings.begin),
    "cancel": _Command(openings.cancel),
}
