"""What a host's commands store. Each runs inside a change's transaction."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

import msgspec

from playground.classroom import activities, arrivals, seats
from playground.classroom.formats import format_of
from playground.classroom.models import MAX_TITLE, Standing
from playground.classroom.restrictions import restrictions_of
from playground.classroom.snapshot import Ledger, Snapshot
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
    bout: Id | None = None


def require_new(snapshot: Snapshot, key: str) -> None:
    if key in snapshot.room.command_keys:
        raise Refusal("repeated")


def remember_key(snapshot: Snapshot, key: str) -> None:
    require_new(snapshot, key)
    snapshot.room.command_keys = [*snapshot.room.command_keys, key][-REMEMBERED_COMMANDS:]
    snapshot.room.save(update_fields=["command_keys"])


def run_host_command(snapshot: Snapshot, key: str, name: str, value: Any) -> None:
    remember_key(snapshot, key)
    if command := _COMMANDS.get(name):
        arguments = [] if command.value is None else [command_value(name, value, command.value)]
        command.run(snapshot, *arguments)
    else:
        ledger = running(snapshot)
        format_of(ledger).host_command(snapshot, ledger, name, value)


def run_student_command(snapshot: Snapshot, visitor: str | None, name: str, value: Any) -> None:
    """Repeating any of these changes nothing more, so they need no keys."""
    student = snapshot.seat_of(visitor)
    if student and not student.is_gone and name == "leave":
        if student.standing == Standing.SEATED:
            _require_unranked(visitor)
        arrivals.leave(snapshot, student)
    elif student is None or student.standing != Standing.SEATED:
        raise Refusal("forbidden", "You have no seat in this room.")
    elif snapshot.room.paused:
        raise Refusal("held")
    else:
        ledger = running(snapshot)
        format_of(ledger).student_command(snapshot, ledger, student.id, name, value)


def _require_unranked(visitor: str | None) -> None:
    """Without its seat, this browser would get advice, and could then take the seat back."""
    if any(each.is_total for each in restrictions_of(visitor)):
        raise Refusal("forbidden", "You can leave once your ranked activity has ended.")


def running(snapshot: Snapshot) -> Ledger:
    if snapshot.staged is None or not snapshot.staged.is_running:
        raise Refusal("forbidden", "No activity is running.")
    return snapshot.staged


def _setter(field: str) -> Callable[[Snapshot, Any], None]:
    def store(snapshot: Snapshot, value: Any) -> None:
        setattr(snapshot.room, field, value)
        snapshot.room.save(update_fields=[field])

    return store


def _set_title(snapshot: Snapshot, typed: str) -> None:
    _setter("title")(snapshot, " ".join(typed.replace("\0", "").split()))


def _clear_stage(snapshot: Snapshot) -> None:
    if snapshot.staged and snapshot.staged.is_closed:
        _setter("staged")(snapshot, None)


def _void(snapshot: Snapshot, voiding: _Voiding) -> None:
    ledger = snapshot.ledger(snapshot.room.staged_id or 0)
    activities.void(ledger, voiding.voided, entrant=voiding.entrant, bout=voiding.bout)


class _Command(NamedTuple):
    run: Callable[..., None]
    value: Any = None


_COMMANDS = {
    "title": _Command(_set_title, Annotated[str, msgspec.Meta(max_length=MAX_TITLE)]),
    "lock": _Command(_setter("locked"), bool),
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
    "boards": _Command(lambda room, shown: running(room).note(boards=shown), bool),
    "void": _Command(_void, _Voiding),
    "end": _Command(lambda room: activities.end(running(room))),
    "clear": _Command(_clear_stage),
}
