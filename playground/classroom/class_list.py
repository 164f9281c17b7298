"""Putting a class list into a room, and its students' IDs. Each function changes the room.

An ID is the seat's value in the one identifying column that the host chose to keep. It is in no
frame and no message, and only the host's page of IDs and the gradebook's files have it.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from games.core.errors import quoted
from playground.classroom import seats
from playground.classroom.models import MAX_TITLE, SeatStatus, Student, new_personal_code
from playground.classroom.names import distinct_name, shared_look, words_of
from playground.classroom.rosters.identifiers import is_identifier
from playground.classroom.state import RoomState
from playground.common.errors import Refusal
from playground.common.names import MAX_IDENTIFIER, printable


class Listed(NamedTuple):
    name: str
    identifier: str = ""


class Added(NamedTuple):
    new: int
    undecided: int
    """Namesakes who got no ID, since only the host can tell which of them has which seat."""


def add(room: RoomState, rows: Sequence[Listed], heading: str = "") -> Added:
    """A row finds its seat by its ID, or else by its name. That seat joins the list."""
    if len(rows) > seats.MAX_STUDENTS:
        raise seats.room_is_full()
    rows = [Listed(row.name, _checked(*row)) for row in rows]
    _require_distinct(rows)
    found = _matched(room, rows)
    new = sum(seat is None or seat.status == SeatStatus.REMOVED for _row, seat in found)
    seats.require_space(room, new)
    unsure, undecided = _unsure_names(room, found), 0
    for row, seat in found:
        is_unsure = bool(row.identifier) and shared_look(row.name) in unsure
        student = _put_on_list(room, row.name, seat)
        if student.identifier or not row.identifier:
            continue
        if is_unsure and unsure[shared_look(row.name)]:
            undecided += 1
            continue
        if is_unsure:  # A card that is printed already may be in the other one's hands.
            student.code = new_personal_code()
        student.identifier = row.identifier
        student.save()
    if any(row.identifier for row in rows) and (heading := printable(heading)[:MAX_TITLE]):
        room.update(identifier_heading=heading)
    return Added(new, undecided)


def set_identifiers(room: RoomState, typed: Mapping[int, str]) -> None:
    """By seat. An empty one is removed."""
    rows = {
        seat.id: Listed(
            seat.full_name, _checked(seat.full_name, typed.get(seat.id, seat.identifier))
        )
        for seat in room.seats
    }
    _require_distinct(rows.values())
    for seat in room.seats:
        if seat.identifier != rows[seat.id].identifier:
            seat.identifier = rows[seat.id].identifier
            seat.save(update_fields=["identifier"])


def remove_identifiers(room: RoomState) -> None:
    set_identifiers(room, dict.fromkeys(room.students, ""))
    room.update(identifier_heading="")


def _checked(name: str, typed: str) -> str:
    if (identifier := printable(typed)) and not is_identifier(identifier):
        raise Refusal(
            "invalid",
            "Check the ID of %(name)s. An ID starts with a letter or digit, has at most %(most)d "
            "characters, and no comma, semicolon, bracket or double quote.",
            name=quoted(name),
            most=MAX_IDENTIFIER,
        )
    return identifier


def _require_distinct(rows: Iterable[Listed]) -> None:
    owners: dict[str, str] = {}
    for name, identifier in rows:
        if identifier and identifier.casefold() in owners:
            raise _same_identifier(owners[identifier.casefold()], name)
        owners[identifier.casefold()] = name


def _same_identifier(one: str, other: str) -> Refusal:
    return Refusal(
        "invalid", "%(one)s and %(other)s have the same ID.", one=quoted(one), other=quoted(other)
    )


def _matched(room: RoomState, rows: Sequence[Listed]) -> list[tuple[Listed, Student | None]]:
    """Each row under the name that the list will have for it, with its seat if it has one."""
    by_identifier = {seat.identifier.casefold(): seat for seat in room.seats if seat.identifier}
    known = {row: seat for row in rows if (seat := by_identifier.get(row.identifier.casefold()))}
    on_list = [seat.listed_name for seat in room.seats if seat.listed_name]
    found: list[tuple[Listed, Student | None]] = []
    for row, owner in known.items():
        _require_same_person(row, owner, on_list)
        name = owner.listed_name or distinct_name(row.name, on_list)
        on_list.append(name)
        found.append((row._replace(name=name), owner))
    spelled, others = [row.name for row, _seat in found], []
    for row in (each for each in rows if each not in known):
        spelled.append(distinct_name(row.name, spelled))
        others.append(row._replace(name=spelled[-1]))
    owners = set(known.values())
    free = [seat for seat in room.seats if seat not in owners]
    named = seats.seats_named(free, [row.name for row in others], lambda seat: seat.full_name)
    for row in others:
        if (seat := named[row.name]) and seat.identifier and row.identifier:
            raise Refusal(
                "invalid",
                "%s has another ID in this room. Keep the same column as before, or correct the "
                "ID. If this is another student, add an initial to the name.",
                quoted(seat.full_name),
            )
        found.append((row, seat))
    return found


def _require_same_person(row: Listed, seat: Student, on_list: Sequence[str]) -> None:
    """A name may change, but not wholly or into a classmate's, as with IDs that number rows."""
    look = shared_look(row.name)
    if seat.listed_name and look != shared_look(seat.listed_name):
        is_unlike = set(words_of(row.name)).isdisjoint(words_of(seat.listed_name))
        if is_unlike or look in map(shared_look, on_list):
            raise _same_identifier(seat.listed_name, row.name)


def _unsure_names(room: RoomState, found: list[tuple[Listed, Student | None]]) -> dict[str, bool]:
    """The names for which several rows or seats without an ID could belong together, each with
    whether one of those seats is in use."""
    rows = [(row, seat) for row, seat in found if not (seat and seat.identifier)]
    counts = Counter(shared_look(row.name) for row, _seat in rows)
    matched = {seat.id: shared_look(row.name) for row, seat in rows if seat}
    groups: dict[str, list[Student]] = {}
    for seat in (each for each in room.seats if not each.identifier):
        if seat.id in matched or seat.is_enrolled:
            groups.setdefault(matched.get(seat.id) or shared_look(seat.full_name), []).append(seat)
    return {
        look: any(each.status != SeatStatus.LISTED or seats.has_work(each) for each in group)
        for look, group in groups.items()
        if counts[look] > 1 or len(group) > 1
    }


def _put_on_list(room: RoomState, name: str, student: Student | None) -> Student:
    if student is None:
        student = Student(room=room.model, listed_name=name)
        seats.put_back(room, student)
        room.students[student.id] = student
        return student
    if not student.listed_name:  # Anyone may have typed the name, so its card gets a new code.
        student.listed_name, student.picked = name, True
        student.device_code, student.code = student.personal_code, new_personal_code()
        seats.set_name(room, student, seats.unused_name(room, name, but=student))
    if student.status == SeatStatus.REMOVED:
        seats.undo_removal(room, student.id)
    return student
