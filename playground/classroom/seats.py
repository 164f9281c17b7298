"""Who sits in a room. Each function is one change, and runs inside its transaction."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from playground.classroom.formats import format_of
from playground.classroom.models import Standing, Student, new_personal_code, new_token
from playground.classroom.names import distinct_name, generated_name, readable_name
from playground.classroom.snapshot import Snapshot
from playground.live.errors import Refusal
from playground.live.models import Game, Seat
from playground.live.visitors import remember

MAX_STUDENTS = 150
MAX_WAITING = 60


def join(snapshot: Snapshot, visitor: str, typed: str) -> int:
    """Gives the student's id. Whoever has a seat keeps it, and whoever had one gets it back."""
    student = _own_seat(snapshot, visitor)
    if student and not student.is_gone:
        return student.id
    _require_space(snapshot, 1)
    if student:  # Its results stand under its name, which only the host changes.
        student.standing = _arrival(snapshot)
        student.save()
        return student.id
    others = _names(snapshot)
    name = "" if snapshot.room.generates_names else readable_name(typed)
    student = Student(room=snapshot.room, visitor_id=visitor, standing=_arrival(snapshot))
    remember(visitor)
    _set_name(snapshot, student, distinct_name(name, others) if name else generated_name(others))
    return student.id


def pick(snapshot: Snapshot, visitor: str, student_id: int) -> int:
    """Take a name from the roster, or a seat that the host has freed."""
    student, own = snapshot.student(student_id), _own_seat(snapshot, visitor)
    if own and not own.is_gone:
        return own.id
    if student.standing not in (Standing.LISTED, Standing.FREED):
        raise Refusal(
            "invalid", _("Somebody has just taken that name. Ask the host if it is yours.")
        )
    freed = student.standing == Standing.FREED
    student.standing = Standing.SEATED if freed else _arrival(snapshot)
    _hand_over(snapshot, student, visitor)
    return student.id


def restore(snapshot: Snapshot, visitor: str, code: str) -> int | None:
    """Move the seat with this personal code to the visitor, if there is one."""
    _own_seat(snapshot, visitor)
    for student in snapshot.students.values():
        if student.code == code and not student.is_gone:
            if student.standing != Standing.WAITING:
                student.standing = Standing.SEATED
            _hand_over(snapshot, student, visitor)
            return student.id
    return None


def vacate(snapshot: Snapshot, student: Student) -> None:
    """Part a seat from its device. Its personal code gets it back."""
    if student.standing == Standing.WAITING:
        remove(snapshot, student.id)
    else:
        _hand_over(snapshot, student, stand_in_for(student))


def free(snapshot: Snapshot, student_id: int) -> None:
    """Whoever had the seat may have read its code and its bot's link, so those change."""
    student = snapshot.student(student_id)
    if not student.is_member:
        raise Refusal("invalid", _("Only a seat that is taken can be freed."))
    student.standing, student.code = Standing.FREED, new_personal_code()
    student.bot_token = new_token()
    _hand_over(snapshot, student, stand_in_for(student))


def admit(snapshot: Snapshot, student_id: int | None) -> None:
    """None admits everyone who is waiting."""
    waiting = snapshot.room.students.filter(standing=Standing.WAITING)
    chosen = waiting if student_id is None else waiting.filter(id=student_id)
    chosen.update(standing=Standing.SEATED)


def rename(snapshot: Snapshot, student_id: int, typed: str) -> None:
    student = snapshot.student(student_id)
    name, others = readable_name(typed), _names(snapshot, but=student)
    _set_name(snapshot, student, distinct_name(name, others) if name else generated_name(others))


def remove(snapshot: Snapshot, student_id: int) -> None:
    """Results stay, under the name. A seat without any leaves no trace."""
    student = snapshot.student(student_id)
    if student.entries.exists():
        student.standing = Standing.REMOVED
        student.save()
    elif student.on_roster and student.standing != Standing.LISTED:
        student.standing, student.visitor = Standing.LISTED, None
        student.code, student.bot_token = new_personal_code(), new_token()
        student.save()
    else:
        student.delete()


def ban(snapshot: Snapshot, student_id: int) -> None:
    student = snapshot.student(student_id)
    student.standing = Standing.BANNED
    student.save()


def add_roster(snapshot: Snapshot, names: Sequence[str]) -> int:
    """Gives how many were new: the same list can be added again after a change."""
    taken, new = _names(snapshot), []
    for name, count in Counter(names).items():
        spellings: list[str] = []
        for _namesake in range(count):
            spellings.append(distinct_name(name, spellings))
        new += [each for each in spellings if each not in taken]
    _require_space(snapshot, len(new))
    for name in new:
        taken.append(distinct_name(name, taken))
        snapshot.room.students.create(name=taken[-1], standing=Standing.LISTED, on_roster=True)
    return len(new)


def stand_in_for(student: Student) -> str:
    """The visitor who holds a seat's games while no device does."""
    return f"vacant-{student.id}"


def _own_seat(snapshot: Snapshot, visitor: str) -> Student | None:
    student = snapshot.seat_of(visitor)
    if student and student.standing == Standing.BANNED:
        raise Refusal("banned", _("The host has banned you from this room."))
    return student


def _arrival(snapshot: Snapshot) -> Standing:
    """A second seat would be a second attempt, so during one the host decides who comes in."""
    staged = snapshot.staged
    guarded = staged and not staged.is_closed and format_of(staged).guards_door
    if not (snapshot.room.locked or guarded):
        return Standing.SEATED
    waiting = sum(each.standing == Standing.WAITING for each in snapshot.students.values())
    if waiting >= MAX_WAITING:
        raise Refusal("busy", _("Too many are waiting for the host. Try again in a moment."))
    return Standing.WAITING


def _require_space(snapshot: Snapshot, more: int) -> None:
    if more + sum(not each.is_gone for each in snapshot.students.values()) > MAX_STUDENTS:
        raise Refusal("invalid", _("A room has at most %d seats.") % MAX_STUDENTS)


def _names(snapshot: Snapshot, but: Student | None = None) -> list[str]:
    return [student.name for student in snapshot.students.values() if student is not but]


def _set_name(snapshot: Snapshot, student: Student, name: str) -> None:
    student.name = name
    student.save()
    _game_seats(snapshot, student).update(name=name)


def _hand_over(snapshot: Snapshot, student: Student, visitor: str) -> None:
    if (other := snapshot.seat_of(visitor)) and other is not student:
        vacate(snapshot, other)
    remember(visitor)
    if student.visitor_id:
        games = Game.objects.filter(overseer=snapshot.room.id, host_id=student.visitor_id)
        _game_seats(snapshot, student).update(visitor_id=visitor)
        games.update(host_id=visitor)
    student.visitor_id = visitor
    student.save()


def _game_seats(snapshot: Snapshot, student: Student) -> QuerySet[Seat]:
    seats = Seat.objects.filter(game__overseer=snapshot.room.id, visitor__isnull=False)
    seats = seats.filter(visitor_id=student.visitor_id)
    snapshot.revised.update(seats.values_list("game_id", flat=True))
    return seats
