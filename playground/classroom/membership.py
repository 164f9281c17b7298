"""Which rooms a visitor belongs to. The first three functions answer visitors/rooms.py."""

from playground.classroom.models import Room, Standing, Student
from playground.classroom.restrictions import restrictions_of


def room_of(visitor: str) -> str | None:
    """The room of their newest seat, or else the newest that they host."""
    seats = Student.objects.filter(visitor_id=visitor, standing=Standing.SEATED)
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
    seats = Student.objects.filter(visitor_id=visitor, room_id=room_id, standing=Standing.SEATED)
    return seats.exists()
