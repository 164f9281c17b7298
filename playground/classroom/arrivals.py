"""How a browser gets a seat and gives it up. Each change runs inside its transaction.

A browser is one student in a room: after a seat with work, the host must admit it to another. A
name alone never opens a seat that holds work. That takes its code, or the host.
"""

from games.core.phrases import Phrase
from playground.classroom import seats
from playground.classroom.models import Phase, SeatStatus, Student, new_personal_code, new_token
from playground.classroom.names import look_of, readable_name, words_of
from playground.classroom.state import RoomState
from playground.common.errors import Refusal
from playground.visitors.identity import remember

MAX_WAITING = 60


class SeatInUse(Refusal):
    """A card's name was picked in another browser, whose work may or may not be this student's."""

    def __init__(self, seat: Student) -> None:
        super().__init__("invalid", Phrase("Another device has been playing as %s.", seat.name))


class NameTaken(Refusal):
    def __init__(self, seat: Student) -> None:
        super().__init__("invalid", Phrase("%s already has a seat in this room.", seat.name))
        self.seat = seat


def join(room: RoomState, visitor: str, typed: str, *, as_namesake: bool = False) -> Student:
    """Whoever has a seat keeps it. Raises NameTaken, for a namesake only if the list has it."""
    own = _own_seat(room, visitor)
    if own and not own.is_gone:
        return own
    name = "" if room.model.generates_names else readable_name(typed)
    named = _seat_named(room, name)
    if own and (named is own or (named is None and seats.has_work(own))):
        return come_back(room, own)  # Its results stand under its name.
    if named and named.status in (SeatStatus.LISTED, SeatStatus.FREED):
        return pick(room, visitor, named.id)
    if named and own is None and _was_left_unused(named, visitor):
        _require_no_attempt(room, visitor, but=named)
        named.status = _arrival(room, is_second=False)
        seats.hand_over(room, named, visitor)
        return named
    if named and (named.listed_name or not as_namesake):
        raise NameTaken(named)
    status = _arrival(room, is_second=_give_up_seats(room, visitor))
    seats.require_space(room, 1)
    return _new_seat(room, visitor, name, status)


def come_back(room: RoomState, student: Student) -> Student:
    """Whoever was removed may join again."""
    _own_seat(room, student.visitor_id or "")
    if student.is_gone:
        seats.require_space(room, 1)
        seats.seat_again(room, student, _arrival(room, is_second=False))
    return student


def pick(room: RoomState, visitor: str, student_id: int) -> Student:
    """Take a name from the class list. For a seat that the host has freed, ask the host."""
    student, own = room.student(student_id), _own_seat(room, visitor)
    if own and not own.is_gone:
        return own
    _require_real_names(room)
    if student.status == SeatStatus.FREED or (
        student.status == SeatStatus.LISTED and seats.has_work(student)
    ):
        return _request(room, visitor, student)
    _require_unused(student)
    status = _arrival(room, is_second=_give_up_seats(room, visitor))
    return _take(room, student, visitor, status)


def claim(room: RoomState, visitor: str, typed: str) -> Student:
    """Ask the host for the seat of this name."""
    own = _own_seat(room, visitor)
    named = None if room.model.generates_names else _seat_named(room, readable_name(typed))
    if named is None or named.status == SeatStatus.LISTED or named is own:
        return join(room, visitor, typed)
    return own if own and not own.is_gone else _request(room, visitor, named)


def restore(
    room: RoomState, visitor: str, code: str, was_them: bool | None = None
) -> Student | None:
    """Move the seat with this personal code to the visitor, if there is one.

    Raises SeatInUse until `was_them` says whose the other browser's work is.
    """
    own = _own_seat(room, visitor)
    held = (each for each in room.students.values() if not each.claims_id)
    student = next((each for each in held if code in {each.code, each.personal_code}), None)
    if student is None or student.status == SeatStatus.BANNED:
        return None
    _require_no_attempt(room, visitor, but=student)
    if own and own is not student:
        leave(room, own)
    must_wait = student.is_gone
    if code == student.code:  # The card ends the stay of whoever had only picked the name.
        must_wait |= _part_from_picker(room, student, visitor, was_them)
        if student.device_code and student is not own:
            student.bot_token = new_token()
        student.device_code, student.picked = "", False
    if student.is_gone:
        seats.require_space(room, 1)
    if student.status not in (SeatStatus.WAITING, SeatStatus.SEATED):
        status = _arrival(room, is_second=False) if must_wait else SeatStatus.SEATED
        seats.seat_again(room, student, status)
    seats.hand_over(room, student, visitor)
    return student


def _part_from_picker(
    room: RoomState, student: Student, visitor: str, was_them: bool | None
) -> bool:
    """Says whether somebody else's work was taken out, which makes the card's owner a newcomer."""
    is_theirs = was_them or visitor in (student.visitor_id, student.last_visitor)
    if is_theirs or not (student.picked and seats.has_work(student)):
        return False
    if was_them is None:
        raise SeatInUse(student)
    _require_no_results(student)
    _change_seat(room, student, None, "")
    return True


def leave(room: RoomState, student: Student) -> None:
    """Part a seat from its device and its bot. Its personal code gets it back."""
    student.bot_token = new_token()
    if student.picked:
        seats.drop_unplayed_games(room, student)
    if student.status == SeatStatus.WAITING:
        seats.remove(room, student.id)
        if student.is_gone:
            seats.hand_over(room, student, student.placeholder)
    elif student.picked and not (student.is_gone or seats.has_work(student)):
        seats.put_back(room, student)
    else:
        seats.hand_over(room, student, student.placeholder)


def change_name(room: RoomState, visitor: str, student_id: int | None, typed: str) -> Student:
    """After a wrong tap. The name goes back on the list, and the work stays with the browser."""
    own = _own_seat(room, visitor)
    if own is None or own.is_gone or not own.picked:
        raise Refusal("forbidden", "Only the host can change your name.")
    _require_no_results(own)
    name = "" if room.model.generates_names else readable_name(typed)
    right = _seat_named(room, name) if student_id is None else room.student(student_id)
    if right is own:
        return own
    if right is None:
        seats.require_space(room, 1)
    else:
        _require_real_names(room)
        _require_unused(right)
        if seats.has_work(right):
            raise NameTaken(right)
    return _change_seat(room, own, right, name)


def unpick(room: RoomState, student_id: int) -> None:
    """The host takes a name away from a browser that picked it, and makes one up for that."""
    student = room.student(student_id)
    if not student.picked:
        raise Refusal("invalid", "That name was not picked from the class list.")
    _change_seat(room, student, None, "")


def ban(room: RoomState, student_id: int) -> None:
    """It is meant for the browser, so a name that it has only just picked goes back on the list."""
    student = room.student(student_id)
    if student.claims_id:
        student.claims, student.name = None, seats.unused_name(room, "")
    elif student.picked and not has_results(student):
        student = _change_seat(room, student, None, "")
    student.status = SeatStatus.BANNED
    student.save()


def has_results(student: Student) -> bool:
    return student.entrants.filter(activity__phase=Phase.CLOSED).exists()


def _require_no_results(student: Student) -> None:
    if has_results(student):
        raise Refusal("forbidden", "There are results under this name, so ask the host.")


def _change_seat(room: RoomState, wrong: Student, right: Student | None, name: str) -> Student:
    visitor, status = wrong.visitor_id or "", wrong.status
    token, last_visitor = wrong.bot_token, wrong.last_visitor
    is_vacant = visitor == wrong.placeholder
    seats.put_back(room, wrong)
    if right:
        _take(room, right, visitor, status)
    else:
        right = _new_seat(room, visitor, name, status)
    if is_vacant:
        seats.hand_over(room, right, right.placeholder)
    right.bot_token, right.last_visitor = token, last_visitor
    seats.move_work(room, wrong, right)
    seats.set_name(room, right, right.name)
    return right


def _new_seat(room: RoomState, visitor: str, name: str, status: str) -> Student:
    remember(visitor)
    name = seats.unused_name(room, name)
    return room.model.students.create(visitor_id=visitor, name=name, status=status)


def _take(room: RoomState, student: Student, visitor: str, status: str) -> Student:
    student.status, student.picked, student.device_code = status, True, new_personal_code()
    seats.hand_over(room, student, visitor)
    return student


def _request(room: RoomState, visitor: str, seat: Student) -> Student:
    _require_no_attempt(room, visitor, but=seat)
    if own := room.seat_of(visitor):
        leave(room, own)
    remember(visitor)
    return room.model.students.create(
        visitor_id=visitor, name=seat.name, status=_waiting(room), claims=seat
    )


def _own_seat(room: RoomState, visitor: str) -> Student | None:
    student = room.seat_of(visitor)
    if student and student.status == SeatStatus.BANNED:
        raise Refusal("banned", "The host has banned you from this room.")
    return student


def _seat_named(room: RoomState, name: str) -> Student | None:
    """In either order of given name and surname. The very spelling comes first."""

    def is_alike(other: str) -> bool:
        return bool(other) and (
            look_of(other) == look_of(name) or words_of(other) == words_of(name)
        )

    held = (each for each in room.students.values() if name and not each.claims_id)
    alike = [each for each in held if is_alike(each.name) or is_alike(each.listed_name)]
    return max(alike, key=lambda each: each.name.casefold() == name.casefold(), default=None)


def _require_real_names(room: RoomState) -> None:
    if room.model.generates_names:
        raise Refusal("invalid", "In this room, everyone gets a made-up name.")


def _require_unused(student: Student) -> None:
    if student.status != SeatStatus.LISTED:
        raise Refusal("invalid", "Somebody has just taken that name. Ask the host if it is yours.")


def _earlier_seats(room: RoomState, visitor: str) -> list[Student]:
    students = room.students.values()
    return [each for each in students if visitor in (each.visitor_id, each.last_visitor)]


def _was_left_unused(student: Student, visitor: str) -> bool:
    """Whether this visitor typed its name, did nothing with it, and left."""
    is_left = student.last_visitor == visitor and student.visitor_id == student.placeholder
    is_typed = not (student.listed_name or student.device_code)
    return is_left and is_typed and not (seats.has_work(student) or student.absences.exists())


def _give_up_seats(room: RoomState, visitor: str) -> bool:
    """Before the visitor takes a new name. Says whether they have been another student here."""
    _require_no_attempt(room, visitor)
    if own := room.seat_of(visitor):
        leave(room, own)
    for student in _earlier_seats(room, visitor):
        if _was_left_unused(student, visitor):
            seats.discard(room, student)
    return bool(_earlier_seats(room, visitor))


def _require_no_attempt(room: RoomState, visitor: str, but: Student | None = None) -> None:
    ranked = [each for each in room.activities.values() if each.model.ranked]
    for student in _earlier_seats(room, visitor):
        if student is not but and any(
            student.id in each.by_student and not each.is_closed for each in ranked
        ):
            sentence = Phrase(
                "This browser takes part as %s until the ranked activity has ended.", student.name
            )
            raise Refusal("forbidden", sentence)


def _arrival(room: RoomState, *, is_second: bool) -> SeatStatus:
    """A second seat would be a second attempt, so during one the host decides who comes in."""
    current = room.current
    guarded = current and not current.is_closed and current.model.ranked
    return _waiting(room) if room.model.locked or guarded or is_second else SeatStatus.SEATED


def _waiting(room: RoomState) -> SeatStatus:
    if sum(each.status == SeatStatus.WAITING for each in room.students.values()) >= MAX_WAITING:
        raise Refusal("busy", "Too many are waiting for the host. Try again in a moment.")
    return SeatStatus.WAITING
