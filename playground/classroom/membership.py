"""Which rooms a visitor belongs to. The first three functions answer visitors/rooms.py."""

from collections.abc import Iterable

from django.http import HttpRequest
from django.utils import timezone

from playground.classroom.models import Room, SeatStatus, Student, is_within_lesson
from playground.classroom.restrictions import restrictions_of
from playground.visitors.identity import visitor_id, visitor_in_cookies


def room_of(visitor: str) -> str | None:
    """The room of their newest seat, or else the newest that they host."""
    seats = Student.objects.filter(visitor_id=visitor, status=SeatStatus.SEATED)
    hosted = Room.hosts.through.objects.filter(visitor_id=visitor)
    return (
        seats.values_list("room_id", flat=True).last()
        or hosted.values_list("room_id", flat=True).last()
    )


def is_member(visitor: str, room_id: str) -> bool:
    return sits_in(visitor, room_id) or Room.objects.filter(id=room_id, hosts=visitor).exists()


def check_advice(visitor: str, game: str) -> None:
    for restriction in restrictions_of(visitor):
        if restriction.is_total or restriction.game == game:
            raise restriction.refusal()


def sits_in(visitor: str, room_id: str) -> bool:
    seats = Student.objects.filter(visitor_id=visitor, room_id=room_id, status=SeatStatus.SEATED)
    return seats.exists()


def seated_and_hosted(request: HttpRequest) -> tuple[list[Room], set[str]]:
    """The rooms in which the visitor has a seat and, if there are any, the ids of those hosted."""
    if not visitor_in_cookies(request.headers.get("Cookie", "")):
        return [], set()
    visitor = visitor_id(request)
    seats = Student.objects.filter(
        visitor_id=visitor, status__in=[SeatStatus.SEATED, SeatStatus.WAITING]
    )
    if not (seated := [seat.room for seat in seats.select_related("room")]):
        return [], set()
    return seated, set(Room.objects.filter(hosts=visitor).values_list("id", flat=True))


def in_lesson(rooms: Iterable[Room]) -> list[Room]:
    """Those whose lesson is on, the latest first."""
    active = [room for room in rooms if is_within_lesson(room.host_active)]
    return sorted(active, key=lambda room: room.host_active or timezone.now(), reverse=True)
