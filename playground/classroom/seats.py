"""A room's seats, and what the host does to them. Each function runs in a change of the room.

A seat's "work" is whatever is stored for it: results, games, bots and training runs.
"""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence

from django.db.models import QuerySet
from django.dispatch import Signal

from playground.classroom import results
from playground.classroom.formats import format_of
from playground.classroom.models import (
    Activity,
    Entrant,
    Phase,
    SeatStatus,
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
from playground.classroom.state import ActivityState, RoomState
from playground.common.errors import Refusal
from playground.live.models import Game, LogChunk, Seat
from playground.visitors.identity import remember

MAX_STUDENTS = 150

seats_merged = Signal()
"""Other apps move what they keep for the seat `gone` to the seat `kept`."""


def admit(room: RoomState, student_id: int | None) -> None:
    """None admits every newcomer. A request for somebody's seat is only granted singly."""
    waiting = [each for each in room.students.values() if each.status == SeatStatus.WAITING]
    for student in waiting:
        if student.claims_id and student.id == student_id:
            _grant(room, student, room.student(student.claims_id))
        elif not student.claims_id and student_id in (None, student.id):
            student.status = SeatStatus.SEATED
            student.save()


def _grant(room: RoomState, request: Student, seat: Student) -> None:
    visitor = request.visitor_id or ""
    discard(room, request)
    if seat.is_gone:
        require_space(room, 1)
    if not (seat.listed_name or seat.device_code):  # The code came with the name, not on a card.
        seat.code = new_personal_code()
    seat.status, seat.picked = SeatStatus.SEATED, False
    seat.device_code, seat.bot_token = new_personal_code(), new_token()
    hand_over(room, seat, visitor)


def rename(room: RoomState, student_id: int, typed: str) -> None:
    student = room.student(student_id)
    set_name(room, student, unused_name(room, readable_name(typed), but=student))


def make_up_names(room: RoomState, is_on: bool) -> None:
    """The class list's seats change their names at once, so that no page has the real ones."""
    if is_on != room.model.generates_names:
        room.update(generates_names=is_on)
        for student in (each for each in room.seats if each.listed_name):
            set_name(room, student, _name_from_list(room, student))


def free(room: RoomState, student_id: int) -> None:
    """Whoever had the seat may have read its code and its bot's link, so those change."""
    student = room.student(student_id)
    if not student.is_member:
        raise Refusal("invalid", "Only a seat that is taken can be freed.")
    if not student.device_code:
        student.code = new_personal_code()
    if student.listed_name and not has_work(student):
        return put_back(room, student)
    student.status, student.picked = SeatStatus.FREED, False
    student.device_code, student.bot_token = new_personal_code(), new_token()
    return vacate(room, student)


def remove(room: RoomState, student_id: int) -> None:
    """Everything stays, so that it can be undone. Only turning a newcomer away leaves no trace."""
    student = room.student(student_id)
    if student.status != SeatStatus.WAITING or has_work(student):
        student.status = SeatStatus.REMOVED
        student.save()
    elif student.listed_name:
        put_back(room, student)
    else:
        discard(room, student)


def undo_removal(room: RoomState, student_id: int) -> None:
    if (student := room.student(student_id)).is_gone:
        seat_again(room, student, SeatStatus.SEATED)
        if not student.visitor_id:
            put_back(room, student)


def seat_again(room: RoomState, student: Student, status: str) -> None:
    """Whoever comes back counts as a newcomer, whose name the room may make up."""
    if student.is_gone:
        require_space(room, 1)
    student.status = status
    is_real = room.model.generates_names and student.name == student.listed_name
    set_name(room, student, _name_from_list(room, student) if is_real else student.name)


def erase(room: RoomState, student_id: int) -> None:
    student = room.student(student_id)
    if not student.is_gone:
        raise Refusal("invalid", "Only a seat that was removed can be deleted.")
    if student.entrants.exists():
        raise Refusal("forbidden", "This seat has results, which stay. You can rename it.")
    discard(room, student)


def merge(room: RoomState, student_id: int, into: int) -> None:
    """Two seats of one student become `into`, on the device that is in use.

    If both are on the class list, the other name is somebody else's, and goes back there.
    """
    gone, kept = room.student(student_id), room.student(into)
    if gone is kept or gone.claims_id or kept.claims_id:
        raise Refusal("invalid", "Choose two different seats.")
    used = max((kept, gone), key=lambda each: _use_of(room, each))
    visitor, code = used.visitor_id, used.personal_code
    kept.status, kept.bot_token, kept.picked = used.status, used.bot_token, False
    if gone.listed_name and not kept.listed_name:
        kept.listed_name, kept.code = gone.listed_name, gone.code
        kept.identifier = gone.identifier or kept.identifier
    is_also_listed = gone.listed_name not in ("", kept.listed_name)
    if not is_also_listed:
        kept.identifier = kept.identifier or gone.identifier
    if is_also_listed and code == gone.code:  # That card stays with its name.
        code = new_personal_code()
    kept.device_code = "" if code == kept.code else code
    kept.absences.add(*gone.absences.all())
    move_work(room, gone, kept)
    if used.is_vacant:
        visitor = kept.placeholder
    if gone.visitor_id and visitor:
        _move_games(room, gone, visitor)
    if is_also_listed:
        put_back(room, gone)
    else:
        discard(room, gone)
    if visitor:
        hand_over(room, kept, visitor)
    set_name(room, kept, kept.name)


def _use_of(room: RoomState, student: Student) -> tuple[int, ...]:
    """Sorts last the seat whose device the student most likely has in hand."""
    is_here = student.id in room.presence.pages or student.id in room.presence.bots
    has_device = student.visitor_id not in (None, student.placeholder)
    return (bool(student.visitor_id), not student.is_gone, has_device, is_here, student.id)


def move_work(room: RoomState, source: Student, target: Student) -> None:
    theirs = {each.activity_id: each for each in target.entrants.filter(is_second=False)}
    activities = Activity.objects.filter(entrants__student=source, phase=Phase.CLOSED)
    closed = list(activities.distinct())
    for entrant in source.entrants.filter(is_second=False):
        if other := theirs.get(entrant.activity_id):
            _void_one_attempt(ActivityState(entrant.activity, room.students), (entrant, other))
    seats_merged.send(Student, kept=target, gone=source)
    source.entrants.update(student=target)
    source.absences.add(*closed)
    results.discard(closed)


def _void_one_attempt(activity: ActivityState, both: tuple[Entrant, Entrant]) -> None:
    """Of two by one student, a ranked one counts: on equal luck the first, or else the better."""
    rows = results.standings_of(activity).rows

    def precedence(entrant: Entrant) -> tuple[bool, float, int]:
        place = next((row.place for row in rows if entrant.student_id in row.students), None)
        order = _first_move(entrant) if format_of(activity).is_same_for_all else place
        return (place is None, order or math.inf, entrant.id)

    Entrant.objects.filter(id=max(both, key=precedence).id).update(is_second=True, voided=True)


def _first_move(entrant: Entrant) -> int | None:
    """The id of the log chunk with their first move, in a game alone or against an agent."""
    games = entrant.activity.matches.filter(first=entrant).values("game_id")
    chunks = LogChunk.objects.filter(game__in=games).order_by("id").values_list("id", "entries")
    own = (key for key, entries in chunks.iterator(20) if any(each[0] == 0 for each in entries))
    return next(own, None)


def seats_named(
    among: Iterable[Student], names: Sequence[str], *name_of: Callable[[Student], str]
) -> dict[str, Student | None]:
    """For each name, a seat whose `name_of` looks alike, or else has its words in another order.

    A seat is found for one name at most. Among equals, one on the class list goes first.
    """
    found: dict[str, Student | None] = dict.fromkeys(names)
    seats = sorted(among, key=lambda each: (bool(each.listed_name), -each.id))
    likenesses: list[Callable[[str], object]] = [look_of, words_of]
    for key_of, spelling in itertools.product(likenesses, name_of):
        taken = set(found.values())
        left = [each for each in seats if spelling(each) and each not in taken]
        by_key = {key_of(spelling(each)): each for each in left}
        for name in names:
            found[name] = found[name] or by_key.pop(key_of(name), None)
    return found


def put_back(room: RoomState, student: Student) -> None:
    """Offers the name on the class list again. Whoever picks it gets any work that it has."""
    student.status, student.visitor, student.last_visitor = SeatStatus.LISTED, None, ""
    student.picked, student.device_code, student.bot_token = False, "", new_token()
    student.name = _name_from_list(room, student)
    student.save()


def hand_over(room: RoomState, student: Student, visitor: str) -> None:
    """Gives the seat and its games to a visitor, who must have no other seat in the room."""
    remember(visitor)
    if student.visitor_id:
        _move_games(room, student, visitor)
    if student.visitor_id not in (None, visitor, student.placeholder):
        student.last_visitor = student.visitor_id or ""
    if student.last_visitor == visitor:
        student.last_visitor = ""
    student.visitor_id = visitor
    student.save()


def vacate(room: RoomState, student: Student) -> None:
    """The seat keeps its games, and no device has it."""
    hand_over(room, student, student.placeholder)


def discard(room: RoomState, student: Student) -> None:
    del room.students[student.id]
    Student.objects.filter(id=student.id).delete()


def has_work(student: Student) -> bool:
    """Whether anything is stored for the seat, by whichever app: results, bots, training runs."""
    return any(
        link.related_model._default_manager.filter(**{link.field.name: student}).exists()  # type: ignore[union-attr]
        for link in Student._meta.get_fields(include_hidden=True)
        if link.one_to_many and link.related_model not in (Student, Activity.absent.through)
    )


def drop_unplayed_games(room: RoomState, student: Student) -> None:
    """Free play gives everyone a game at once, which is no work until they move in it."""
    current = room.current
    entrant = current and current.is_running and current.by_student.get(student.id)
    if current and entrant and not (current.model.ranked or _first_move(entrant)):
        games = [match.game_id for match in current.matches_of[entrant.id] if match.game_id]
        entrant.delete()
        Game.objects.filter(id__in=games).delete()
        room.revised.update(games)


def require_space(room: RoomState, more: int) -> None:
    if more + sum(each.is_enrolled for each in room.seats) > MAX_STUDENTS:
        raise room_is_full()


def room_is_full() -> Refusal:
    return Refusal("invalid", "A room has at most %d seats.", MAX_STUDENTS)


def unused_name(room: RoomState, name: str, but: Student | None = None) -> str:
    """The name, numbered if another seat has it. For an empty one, a made-up name."""
    others = [each.name for each in room.seats if each is not but]
    return distinct_name(name, others) if name else generated_name(others)


def _name_from_list(room: RoomState, student: Student) -> str:
    name = "" if room.model.generates_names else student.listed_name
    return unused_name(room, name, but=student)


def set_name(room: RoomState, student: Student, name: str) -> None:
    student.name = name
    student.save()
    _game_seats(room, student).update(name=name)


def _move_games(room: RoomState, student: Student, visitor: str) -> None:
    remember(visitor)
    _game_seats(room, student).update(visitor_id=visitor)
    games = Game.objects.filter(room_id=room.model.id, host_id=student.visitor_id or "")
    games.update(host_id=visitor)


def _game_seats(room: RoomState, student: Student) -> QuerySet[Seat]:
    seats = Seat.objects.filter(game__room_id=room.model.id, visitor__isnull=False)
    seats = seats.filter(visitor_id=student.visitor_id)
    room.revised.update(seats.values_list("game_id", flat=True))
    return seats
