"""How a browser gets a seat and gives it up. Each function runs in a change of the room.

A browser is one student in a room: once it has had a seat with work, it gets another only if the
host admits it. Typing a name never opens a seat with work. That takes the seat's code, or the host.
"""

from collections.abc import Iterable

from games.core.phrases import Phrase
from playground.classroom import seats
from playground.classroom.models import Phase, SeatStatus, Student, new_personal_code, new_token
from playground.classroom.names import readable_name, shared_look, without_number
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


class SharedName(Refusal):
    """Several on the class list have the name, and only an ID says whose seat is meant."""

    def __init__(self, seat: Student) -> None:
        self.name = without_number(seat.listed_name)
        super().__init__("invalid", Phrase("Several students are called %s.", self.name))


def namesakes(students: Iterable[Student], name: str) -> list[Student]:
    """Those on the class list who share this name, if IDs tell any of them apart."""
    look = shared_look(name)
    listed = (each for each in students if each.listed_name and not each.is_gone)
    same = [each for each in listed if shared_look(each.listed_name) == look]
    return same if len(same) > 1 and any(each.identifier for each in same) else []


def require_own_name(room: RoomState, student_id: int | None, typed: str) -> None:
    """Before a name is picked or typed without an ID. Raises SharedName."""
    if room.model.generates_names:
        return
    seat = (
        _seat_named(room, readable_name(typed)) if student_id is None else room.student(student_id)
    )
    if seat and seat.listed_name and namesakes(room.seats, seat.listed_name):
        raise SharedName(seat)


def join(room: RoomState, visitor: str, typed: str, *, as_namesake: bool = False) -> Student:
    """Whoever has a seat keeps it. Raises NameTaken, unless a namesake is not on the list."""
    own = _own_seat(room, visitor)
    if own and not own.is_gone:
        return own
    name = _name_asked_for(room, typed)
    named = _seat_named(room, name)
    if own and (named is own or (named is None and seats.has_work(own))):
        return come_back(room, own)  # Their results stay under their name.
    if named and named.status in (SeatStatus.LISTED, SeatStatus.FREED):
        return pick(room, visitor, named.id)
    if named and own is None and _was_left_unused(named, visitor):
        _require_no_attempt(room, visitor, but=named)
        named.status = _status_on_arrival(room)
        seats.hand_over(room, named, visitor)
        return named
    if named and (named.listed_name or not as_namesake):
        raise NameTaken(named)
    status = _status_on_arrival(room, is_second=_give_up_seats(room, visitor))
    seats.require_space(room, 1)
    return _new_seat(room, visitor, name, status)


def come_back(room: RoomState, student: Student) -> Student:
    """Whoever was removed may join again."""
    _own_seat(room, student.visitor_id or "")
    if student.is_gone:
        seats.seat_again(room, student, _status_on_arrival(room))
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
    status = _status_on_arrival(room, is_second=_give_up_seats(room, visitor))
    return _take(room, student, visitor, status)


def claim(room: RoomState, visitor: str, typed: str) -> Student:
    """Ask the host for the seat of this name."""
    own = _own_seat(room, visitor)
    named = _seat_named(room, _name_asked_for(room, typed))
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
    student = next((each for each in room.seats if code in {each.code, each.personal_code}), None)
    if student is None or student.status == SeatStatus.BANNED:
        return None
    _require_no_attempt(room, visitor, but=student)
    if own and own is not student:
        leave(room, own)
    must_wait = student.is_gone
    if code == student.code:  # The card takes the seat from whoever had only picked the name.
        must_wait |= _move_picker_away(room, student, visitor, was_them)
        if student.device_code and student is not own:
            student.bot_token = new_token()
        student.device_code, student.picked = "", False
    if student.status not in (SeatStatus.WAITING, SeatStatus.SEATED):
        status = _status_on_arrival(room) if must_wait else SeatStatus.SEATED
        seats.seat_again(room, student, status)
    seats.hand_over(room, student, visitor)
    return student


def _move_picker_away(
    room: RoomState, student: Student, visitor: str, was_them: bool | None
) -> bool:
    """Moves a picker with work to a new seat, unless they are the card's owner. Says if it did."""
    is_theirs = was_them or visitor in (student.visitor_id, student.last_visitor)
    if is_theirs or not (student.picked and seats.has_work(student)):
        return False
    if was_them is None:
        raise SeatInUse(student)
    _require_no_results(student)
    _change_seat(room, student, None, "")
    return True


def leave(room: RoomState, student: Student) -> None:
    """The device and its bot lose the seat. The personal code gets it back."""
    student.bot_token = new_token()
    if student.picked:
        seats.drop_unplayed_games(room, student)
    if student.status == SeatStatus.WAITING:
        seats.remove(room, student.id)
        if student.is_gone:
            seats.vacate(room, student)
    elif student.picked and not (student.is_gone or seats.has_work(student)):
        seats.put_back(room, student)
    else:
        seats.vacate(room, student)


def change_name(room: RoomState, visitor: str, student_id: int | None, typed: str) -> Student:
    """After a wrong tap. The name goes back on the list, and the work stays with the browser."""
    own = _own_seat(room, visitor)
    if own is None or own.is_gone or not own.picked:
        raise Refusal("forbidden", "Only the host can change your name.")
    _require_no_results(own)
    name = _name_asked_for(room, typed)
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
    """Bans the browser. A name that it has picked, and has no results under, is listed again."""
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
    """Moves a browser and its work to the listed seat `right`, or else to a new one of `name`."""
    visitor, status, is_vacant = wrong.visitor_id or "", wrong.status, wrong.is_vacant
    token, last_visitor = wrong.bot_token, wrong.last_visitor
    seats.put_back(room, wrong)
    if right:
        _take(room, right, visitor, status)
    else:
        right = _new_seat(room, visitor, name, status)
    if is_vacant:
        seats.vacate(room, right)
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


def _name_asked_for(room: RoomState, typed: str) -> str:
    """Empty if the room is to make one up."""
    return "" if room.model.generates_names else readable_name(typed)


def _seat_named(room: RoomState, name: str) -> Student | None:
    found = seats.seats_named(
        room.seats, [name], lambda seat: seat.name, lambda seat: seat.listed_name
    )
    return found[name] if name else None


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
    is_left = student.last_visitor == visitor and student.is_vacant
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
    """A browser that takes part in a ranked activity gets no other seat, and so no second try."""
    ranked = [each for each in room.activities.values() if each.model.ranked and not each.is_closed]
    for student in _earlier_seats(room, visitor):
        if student is not but and any(student.id in each.by_student for each in ranked):
            raise Refusal(
                "forbidden",
                "This browser takes part as %s until the ranked activity has ended.",
                student.name,
            )


def _status_on_arrival(room: RoomState, *, is_second: bool = False) -> SeatStatus:
    """During a ranked activity the host decides, since a newcomer may be trying a second time."""
    current = room.current
    guarded = current and not current.is_closed and current.model.ranked
    return _waiting(room) if room.model.locked or guarded or is_second else SeatStatus.SEATED


def _waiting(room: RoomState) -> SeatStatus:
    if sum(each.status == SeatStatus.WAITING for each in room.students.values()) >= MAX_WAITING:
        raise Refusal("busy", "Too many are waiting for the host. Try again in a moment.")
    return SeatStatus.WAITING
