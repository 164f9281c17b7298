"""How a browser gets a seat and gives it up. Each change runs inside its transaction.

A browser is one student in a room: after a seat with work, the host must admit it to another. A
name alone never opens a seat that holds work. That takes its code, or the host.
"""

from games.core.phrases import Phrase
from playground.classroom import seats
from playground.classroom.models import Phase, Standing, Student, new_personal_code, new_token
from playground.classroom.names import look_of, readable_name, words_of
from playground.classroom.snapshot import Snapshot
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


def join(snapshot: Snapshot, visitor: str, typed: str, *, as_namesake: bool = False) -> Student:
    """Whoever has a seat keeps it. Raises NameTaken, for a namesake only if the list has it."""
    own = _own_seat(snapshot, visitor)
    if own and not own.is_gone:
        return own
    name = "" if snapshot.room.generates_names else readable_name(typed)
    named = _seat_named(snapshot, name)
    if own and (named is own or (named is None and seats.has_work(own))):
        return come_back(snapshot, own)  # Its results stand under its name.
    if named and named.standing in (Standing.LISTED, Standing.FREED):
        return pick(snapshot, visitor, named.id)
    if named and own is None and _was_left_unused(named, visitor):
        _require_no_attempt(snapshot, visitor, but=named)
        named.standing = _arrival(snapshot, is_second=False)
        seats.hand_over(snapshot, named, visitor)
        return named
    if named and (named.listed_name or not as_namesake):
        raise NameTaken(named)
    standing = _arrival(snapshot, is_second=_give_up_seats(snapshot, visitor))
    seats.require_space(snapshot, 1)
    return _new_seat(snapshot, visitor, name, standing)


def come_back(snapshot: Snapshot, student: Student) -> Student:
    """Whoever was removed may join again."""
    _own_seat(snapshot, student.visitor_id or "")
    if student.is_gone:
        seats.require_space(snapshot, 1)
        seats.seat_again(snapshot, student, _arrival(snapshot, is_second=False))
    return student


def pick(snapshot: Snapshot, visitor: str, student_id: int) -> Student:
    """Take a name from the class list. For a seat that the host has freed, ask the host."""
    student, own = snapshot.student(student_id), _own_seat(snapshot, visitor)
    if own and not own.is_gone:
        return own
    _require_real_names(snapshot)
    if student.standing == Standing.FREED or (
        student.standing == Standing.LISTED and seats.has_work(student)
    ):
        return _request(snapshot, visitor, student)
    _require_unused(student)
    standing = _arrival(snapshot, is_second=_give_up_seats(snapshot, visitor))
    return _take(snapshot, student, visitor, standing)


def claim(snapshot: Snapshot, visitor: str, typed: str) -> Student:
    """Ask the host for the seat of this name."""
    own = _own_seat(snapshot, visitor)
    named = None if snapshot.room.generates_names else _seat_named(snapshot, readable_name(typed))
    if named is None or named.standing == Standing.LISTED or named is own:
        return join(snapshot, visitor, typed)
    return own if own and not own.is_gone else _request(snapshot, visitor, named)


def restore(
    snapshot: Snapshot, visitor: str, code: str, was_them: bool | None = None
) -> Student | None:
    """Move the seat with this personal code to the visitor, if there is one.

    Raises SeatInUse until `was_them` says whose the other browser's work is.
    """
    own = _own_seat(snapshot, visitor)
    held = (each for each in snapshot.students.values() if not each.claims_id)
    student = next((each for each in held if code in {each.code, each.personal_code}), None)
    if student is None or student.standing == Standing.BANNED:
        return None
    _require_no_attempt(snapshot, visitor, but=student)
    if own and own is not student:
        leave(snapshot, own)
    must_wait = student.is_gone
    if code == student.code:  # The card ends the stay of whoever had only picked the name.
        must_wait |= _part_from_picker(snapshot, student, visitor, was_them)
        if student.device_code and student is not own:
            student.bot_token = new_token()
        student.device_code, student.picked = "", False
    if student.is_gone:
        seats.require_space(snapshot, 1)
    if student.standing not in (Standing.WAITING, Standing.SEATED):
        standing = _arrival(snapshot, is_second=False) if must_wait else Standing.SEATED
        seats.seat_again(snapshot, student, standing)
    seats.hand_over(snapshot, student, visitor)
    return student


def _part_from_picker(
    snapshot: Snapshot, student: Student, visitor: str, was_them: bool | None
) -> bool:
    """Says whether somebody else's work was taken out, which makes the card's owner a newcomer."""
    is_theirs = was_them or visitor in (student.visitor_id, student.last_visitor)
    if is_theirs or not (student.picked and seats.has_work(student)):
        return False
    if was_them is None:
        raise SeatInUse(student)
    _require_no_results(student)
    _change_seat(snapshot, student, None, "")
    return True


def leave(snapshot: Snapshot, student: Student) -> None:
    """Part a seat from its device and its bot. Its personal code gets it back."""
    student.bot_token = new_token()
    if student.picked:
        seats.drop_unplayed_games(snapshot, student)
    if student.standing == Standing.WAITING:
        seats.remove(snapshot, student.id)
        if student.is_gone:
            seats.hand_over(snapshot, student, seats.stand_in_for(student))
    elif student.picked and not (student.is_gone or seats.has_work(student)):
        seats.put_back(snapshot, student)
    else:
        seats.hand_over(snapshot, student, seats.stand_in_for(student))


def change_name(snapshot: Snapshot, visitor: str, student_id: int | None, typed: str) -> Student:
    """After a wrong tap. The name goes back on the list, and the work stays with the browser."""
    own = _own_seat(snapshot, visitor)
    if own is None or own.is_gone or not own.picked:
        raise Refusal("forbidden", "Only the host can change your name.")
    _require_no_results(own)
    name = "" if snapshot.room.generates_names else readable_name(typed)
    right = _seat_named(snapshot, name) if student_id is None else snapshot.student(student_id)
    if right is own:
        return own
    if right is None:
        seats.require_space(snapshot, 1)
    else:
        _require_real_names(snapshot)
        _require_unused(right)
        if seats.has_work(right):
            raise NameTaken(right)
    return _change_seat(snapshot, own, right, name)


def unpick(snapshot: Snapshot, student_id: int) -> None:
    """The host takes a name away from a browser that picked it, and makes one up for that."""
    student = snapshot.student(student_id)
    if not student.picked:
        raise Refusal("invalid", "That name was not picked from the class list.")
    _change_seat(snapshot, student, None, "")


def ban(snapshot: Snapshot, student_id: int) -> None:
    """It is meant for the browser, so a name that it has only just picked goes back on the list."""
    student = snapshot.student(student_id)
    if student.claims_id:
        student.claims, student.name = None, seats.unused_name(snapshot, "")
    elif student.picked and not has_results(student):
        student = _change_seat(snapshot, student, None, "")
    student.standing = Standing.BANNED
    student.save()


def has_results(student: Student) -> bool:
    return student.entries.filter(activity__phase=Phase.CLOSED).exists()


def _require_no_results(student: Student) -> None:
    if has_results(student):
        raise Refusal("forbidden", "There are results under this name, so ask the host.")


def _change_seat(snapshot: Snapshot, wrong: Student, right: Student | None, name: str) -> Student:
    visitor, standing = wrong.visitor_id or "", wrong.standing
    token, last_visitor = wrong.bot_token, wrong.last_visitor
    is_vacant = visitor == seats.stand_in_for(wrong)
    seats.put_back(snapshot, wrong)
    if right:
        _take(snapshot, right, visitor, standing)
    else:
        right = _new_seat(snapshot, visitor, name, standing)
    if is_vacant:
        seats.hand_over(snapshot, right, seats.stand_in_for(right))
    right.bot_token, right.last_visitor = token, last_visitor
    seats.move_work(snapshot, wrong, right)
    seats.set_name(snapshot, right, right.name)
    return right


def _new_seat(snapshot: Snapshot, visitor: str, name: str, standing: str) -> Student:
    remember(visitor)
    name = seats.unused_name(snapshot, name)
    return snapshot.room.students.create(visitor_id=visitor, name=name, standing=standing)


def _take(snapshot: Snapshot, student: Student, visitor: str, standing: str) -> Student:
    student.standing, student.picked, student.device_code = standing, True, new_personal_code()
    seats.hand_over(snapshot, student, visitor)
    return student


def _request(snapshot: Snapshot, visitor: str, seat: Student) -> Student:
    _require_no_attempt(snapshot, visitor, but=seat)
    if own := snapshot.seat_of(visitor):
        leave(snapshot, own)
    remember(visitor)
    return snapshot.room.students.create(
        visitor_id=visitor, name=seat.name, standing=_waiting(snapshot), claims=seat
    )


def _own_seat(snapshot: Snapshot, visitor: str) -> Student | None:
    student = snapshot.seat_of(visitor)
    if student and student.standing == Standing.BANNED:
        raise Refusal("banned", "The host has banned you from this room.")
    return student


def _seat_named(snapshot: Snapshot, name: str) -> Student | None:
    """In either order of given name and surname. The very spelling comes first."""

    def is_alike(other: str) -> bool:
        return bool(other) and (
            look_of(other) == look_of(name) or words_of(other) == words_of(name)
        )

    held = (each for each in snapshot.students.values() if name and not each.claims_id)
    alike = [each for each in held if is_alike(each.name) or is_alike(each.listed_name)]
    return max(alike, key=lambda each: each.name.casefold() == name.casefold(), default=None)


def _require_real_names(snapshot: Snapshot) -> None:
    if snapshot.room.generates_names:
        raise Refusal("invalid", "In this room, everyone gets a made-up name.")


def _require_unused(student: Student) -> None:
    if student.standing != Standing.LISTED:
        raise Refusal("invalid", "Somebody has just taken that name. Ask the host if it is yours.")


def _earlier_seats(snapshot: Snapshot, visitor: str) -> list[Student]:
    students = snapshot.students.values()
    return [each for each in students if visitor in (each.visitor_id, each.last_visitor)]


def _was_left_unused(student: Student, visitor: str) -> bool:
    """Whether this visitor typed its name, did nothing with it, and left."""
    is_left = student.last_visitor == visitor and student.visitor_id == seats.stand_in_for(student)
    is_typed = not (student.listed_name or student.device_code)
    return is_left and is_typed and not (seats.has_work(student) or student.absences.exists())


def _give_up_seats(snapshot: Snapshot, visitor: str) -> bool:
    """Before the visitor takes a new name. Says whether they have been another student here."""
    _require_no_attempt(snapshot, visitor)
    if own := snapshot.seat_of(visitor):
        leave(snapshot, own)
    for student in _earlier_seats(snapshot, visitor):
        if _was_left_unused(student, visitor):
            seats.discard(snapshot, student)
    return bool(_earlier_seats(snapshot, visitor))


def _require_no_attempt(snapshot: Snapshot, visitor: str, but: Student | None = None) -> None:
    ranked = [each for each in snapshot.ledgers.values() if each.activity.bars_advice]
    for student in _earlier_seats(snapshot, visitor):
        if student is not but and any(
            student.id in each.by_student and not each.is_closed for each in ranked
        ):
            sentence = Phrase(
                "This browser takes part as %s until the ranked activity has ended.", student.name
            )
            raise Refusal("forbidden", sentence)


def _arrival(snapshot: Snapshot, *, is_second: bool) -> Standing:
    """A second seat would be a second attempt, so during one the host decides who comes in."""
    staged = snapshot.staged
    guarded = staged and not staged.is_closed and staged.activity.bars_advice
    return _waiting(snapshot) if snapshot.room.locked or guarded or is_second else Standing.SEATED


def _waiting(snapshot: Snapshot) -> Standing:
    if sum(each.standing == Standing.WAITING for each in snapshot.students.values()) >= MAX_WAITING:
        raise Refusal("busy", "Too many are waiting for the host. Try again in a moment.")
    return Standing.WAITING
