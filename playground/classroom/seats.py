"""A room's seats, and what the host does to them. Each change runs inside its transaction."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.dispatch import Signal

from playground.classroom import attempts, results
from playground.classroom.models import (
    Activity,
    Phase,
    Standing,
    Student,
    new_personal_code,
    new_token,
)
from playground.classroom.names import (
    distinct_name,
    generated_name,
    look_of,
    readable_name,
    words_of,
)
from playground.classroom.snapshot import Ledger, Snapshot
from playground.common.errors import Refusal
from playground.live.models import Game, Seat
from playground.visitors.identity import remember

MAX_STUDENTS = 150

seats_merged = Signal()
"""Other apps move what they keep for the seat `gone` to the seat `kept`."""


def admit(snapshot: Snapshot, student_id: int | None) -> None:
    """None admits every newcomer. A request for somebody's seat is only granted singly."""
    waiting = [each for each in snapshot.students.values() if each.standing == Standing.WAITING]
    for student in waiting:
        if student.claims_id and student.id == student_id:
            _grant(snapshot, student, snapshot.student(student.claims_id))
        elif not student.claims_id and student_id in (None, student.id):
            student.standing = Standing.SEATED
            student.save()


def _grant(snapshot: Snapshot, request: Student, seat: Student) -> None:
    visitor = request.visitor_id or ""
    discard(snapshot, request)
    if seat.is_gone:
        require_space(snapshot, 1)
    if not (seat.listed_name or seat.device_code):  # The code came with the name, not on a card.
        seat.code = new_personal_code()
    seat.standing, seat.picked = Standing.SEATED, False
    seat.device_code, seat.bot_token = new_personal_code(), new_token()
    hand_over(snapshot, seat, visitor)


def rename(snapshot: Snapshot, student_id: int, typed: str) -> None:
    student = snapshot.student(student_id)
    set_name(snapshot, student, unused_name(snapshot, readable_name(typed), but=student))


def make_up_names(snapshot: Snapshot, is_on: bool) -> None:
    """The class list's seats change their names at once, so that no page has the real ones."""
    was_on, snapshot.room.generates_names = snapshot.room.generates_names, is_on
    snapshot.room.save(update_fields=["generates_names"])
    for student in snapshot.students.values():
        if student.listed_name and is_on != was_on:
            set_name(snapshot, student, name_from_list(snapshot, student))


def free(snapshot: Snapshot, student_id: int) -> None:
    """Whoever had the seat may have read its code and its bot's link, so those change."""
    student = snapshot.student(student_id)
    if not student.is_member:
        raise Refusal("invalid", "Only a seat that is taken can be freed.")
    if not student.device_code:
        student.code = new_personal_code()
    if student.listed_name and not has_work(student):
        return put_back(snapshot, student)
    student.standing, student.picked = Standing.FREED, False
    student.device_code, student.bot_token = new_personal_code(), new_token()
    return hand_over(snapshot, student, stand_in_for(student))


def remove(snapshot: Snapshot, student_id: int) -> None:
    """Everything stays, so that it can be undone. Only turning a newcomer away leaves no trace."""
    student = snapshot.student(student_id)
    if student.standing != Standing.WAITING or has_work(student):
        student.standing = Standing.REMOVED
        student.save()
    elif student.listed_name:
        put_back(snapshot, student)
    else:
        discard(snapshot, student)


def undo_removal(snapshot: Snapshot, student_id: int) -> None:
    student = snapshot.student(student_id)
    if student.is_gone:
        require_space(snapshot, 1)
        _reinstate(snapshot, student)


def _reinstate(snapshot: Snapshot, student: Student) -> None:
    if student.visitor_id:
        seat_again(snapshot, student, Standing.SEATED)
    else:
        put_back(snapshot, student)


def seat_again(snapshot: Snapshot, student: Student, standing: str) -> None:
    """Whoever comes back is a newcomer, whose name the room may now make up."""
    student.standing = standing
    is_real = snapshot.room.generates_names and student.name == student.listed_name
    set_name(snapshot, student, name_from_list(snapshot, student) if is_real else student.name)


def erase(snapshot: Snapshot, student_id: int) -> None:
    student = snapshot.student(student_id)
    if not student.is_gone:
        raise Refusal("invalid", "Only a seat that was removed can be deleted.")
    if student.entries.exists():
        raise Refusal("forbidden", "This seat has results, which stay. You can rename it.")
    discard(snapshot, student)


def merge(snapshot: Snapshot, student_id: int, into: int) -> None:
    """Two seats of one student become `into`, on the device that is in use.

    If both are on the class list, the other name is somebody else's, and goes back there.
    """
    gone, kept = snapshot.student(student_id), snapshot.student(into)
    if gone is kept or gone.claims_id or kept.claims_id:
        raise Refusal("invalid", "Choose two different seats.")
    used = max((kept, gone), key=lambda each: _use_of(snapshot, each))
    visitor, code = used.visitor_id, used.personal_code
    kept.standing, kept.bot_token, kept.picked = used.standing, used.bot_token, False
    if gone.listed_name and not kept.listed_name:
        kept.listed_name, kept.code = gone.listed_name, gone.code
    is_also_listed = gone.listed_name not in ("", kept.listed_name)
    if is_also_listed and code == gone.code:  # That card stays with its name.
        code = new_personal_code()
    kept.device_code = "" if code == kept.code else code
    kept.absences.add(*gone.absences.all())
    move_work(snapshot, gone, kept)
    if visitor == stand_in_for(gone):
        visitor = stand_in_for(kept)
    if gone.visitor_id and visitor:
        _move_games(snapshot, gone, visitor)
    if is_also_listed:
        put_back(snapshot, gone)
    else:
        discard(snapshot, gone)
    if visitor:
        hand_over(snapshot, kept, visitor)
    set_name(snapshot, kept, kept.name)


def _use_of(snapshot: Snapshot, student: Student) -> tuple[int, ...]:
    """More for the seat whose device the student more likely holds."""
    is_here = student.id in snapshot.presence.pages or student.id in snapshot.presence.bots
    has_device = student.visitor_id not in (None, stand_in_for(student))
    return (bool(student.visitor_id), not student.is_gone, has_device, is_here, student.id)


def move_work(snapshot: Snapshot, source: Student, target: Student) -> None:
    theirs = {each.activity_id: each for each in target.entries.filter(is_second=False)}
    activities = Activity.objects.filter(entrants__student=source, phase=Phase.CLOSED)
    closed = list(activities.distinct())
    for entrant in source.entries.filter(is_second=False):
        if other := theirs.get(entrant.activity_id):
            attempts.set_one_aside(Ledger(entrant.activity, snapshot.students), (entrant, other))
    seats_merged.send(Student, kept=target, gone=source)
    source.entries.update(student=target)
    source.absences.add(*closed)
    results.discard(closed)


def add_roster(snapshot: Snapshot, names: Sequence[str]) -> int:
    """Gives how many were new. A seat that already has one of the names becomes the list's."""
    if len(names) > MAX_STUDENTS:
        raise _full()
    spelled: list[str] = []
    for name in names:
        spelled.append(distinct_name(name, spelled))
    found = _seats_named(snapshot, spelled)
    new = [each for each in found.values() if each is None or each.standing == Standing.REMOVED]
    require_space(snapshot, len(new))
    for name, seat in found.items():
        _enlist(snapshot, name, seat)
    return len(new)


def _seats_named(snapshot: Snapshot, names: Sequence[str]) -> dict[str, Student | None]:
    """Each seat stands for one name at most, and for its very spelling first."""
    found: dict[str, Student | None] = dict.fromkeys(names)
    seats = [each for each in snapshot.students.values() if not each.claims_id]
    for key_of in (look_of, words_of):
        taken = set(found.values())
        unmatched = sorted(set(seats) - taken, key=lambda each: (bool(each.listed_name), -each.id))
        by_key = {key_of(each.listed_name or each.name): each for each in unmatched}
        for name in names:
            found[name] = found[name] or by_key.pop(key_of(name), None)
    return found


def _enlist(snapshot: Snapshot, name: str, student: Student | None) -> None:
    if student is None:
        student = Student(room=snapshot.room, listed_name=name)
        put_back(snapshot, student)
        snapshot.students[student.id] = student
        return
    if not student.listed_name:  # Anyone may have typed the name, so its card gets a new code.
        student.listed_name, student.picked = name, True
        student.device_code, student.code = student.personal_code, new_personal_code()
        set_name(snapshot, student, unused_name(snapshot, name, but=student))
    if student.standing == Standing.REMOVED:
        _reinstate(snapshot, student)


def put_back(snapshot: Snapshot, student: Student) -> None:
    """The name can be picked again. The seat must hold no work, which would go with it."""
    student.standing, student.visitor, student.last_visitor = Standing.LISTED, None, ""
    student.picked, student.device_code, student.bot_token = False, "", new_token()
    student.name = name_from_list(snapshot, student)
    student.save()


def hand_over(snapshot: Snapshot, student: Student, visitor: str) -> None:
    """With its games. The visitor must hold no other seat of the room."""
    remember(visitor)
    if student.visitor_id:
        _move_games(snapshot, student, visitor)
    if student.visitor_id not in (None, visitor, stand_in_for(student)):
        student.last_visitor = student.visitor_id or ""
    if student.last_visitor == visitor:
        student.last_visitor = ""
    student.visitor_id = visitor
    student.save()


def discard(snapshot: Snapshot, student: Student) -> None:
    del snapshot.students[student.id]
    Student.objects.filter(id=student.id).delete()


def has_work(student: Student) -> bool:
    """Whether anything is stored for the seat, by whichever app: results, bots, training runs."""
    return any(
        link.related_model._default_manager.filter(**{link.field.name: student}).exists()  # type: ignore[union-attr]
        for link in Student._meta.get_fields(include_hidden=True)
        if link.one_to_many and link.related_model not in (Student, Activity.absent.through)
    )


def drop_unplayed_games(snapshot: Snapshot, student: Student) -> None:
    """Free play gives everyone a game at once, which is no work until they move in it."""
    staged = snapshot.staged
    entrant = staged and staged.is_running and staged.by_student.get(student.id)
    if staged and entrant and not (staged.activity.bars_advice or attempts.first_move(entrant)):
        games = [bout.game_id for bout in staged.bouts_of[entrant.id] if bout.game_id]
        entrant.delete()
        Game.objects.filter(id__in=games).delete()
        snapshot.revised.update(games)


def stand_in_for(student: Student) -> str:
    """The visitor who holds a seat's games while no device does."""
    return f"vacant-{student.id}"


def require_space(snapshot: Snapshot, more: int) -> None:
    if more + sum(map(results.is_expected, snapshot.students.values())) > MAX_STUDENTS:
        raise _full()


def _full() -> Refusal:
    return Refusal("invalid", "A room has at most %d seats.", MAX_STUDENTS)


def unused_name(snapshot: Snapshot, name: str, but: Student | None = None) -> str:
    """The name as no other seat has it. For an empty one, a made-up name."""
    seats = snapshot.students.values()
    others = [each.name for each in seats if each is not but and not each.claims_id]
    return distinct_name(name, others) if name else generated_name(others)


def name_from_list(snapshot: Snapshot, student: Student) -> str:
    name = "" if snapshot.room.generates_names else student.listed_name
    return unused_name(snapshot, name, but=student)


def set_name(snapshot: Snapshot, student: Student, name: str) -> None:
    student.name = name
    student.save()
    _game_seats(snapshot, student).update(name=name)


def _move_games(snapshot: Snapshot, student: Student, visitor: str) -> None:
    remember(visitor)
    _game_seats(snapshot, student).update(visitor_id=visitor)
    games = Game.objects.filter(room_id=snapshot.room.id, host_id=student.visitor_id or "")
    games.update(host_id=visitor)


def _game_seats(snapshot: Snapshot, student: Student) -> QuerySet[Seat]:
    seats = Seat.objects.filter(game__room_id=snapshot.room.id, visitor__isnull=False)
    seats = seats.filter(visitor_id=student.visitor_id)
    snapshot.revised.update(seats.values_list("game_id", flat=True))
    return seats
