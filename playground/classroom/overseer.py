"""The classroom's answers to games; see live/oversight.py."""

from games.core import Json
from playground.classroom.models import Room, Standing, Student
from playground.classroom.restrictions import restrictions_of
from playground.live.models import Game
from playground.live.teaching import Questions, all_teachings


class RoomOverseer:
    def check_advice(self, visitor: str, kind: str) -> None:
        for restriction in restrictions_of(visitor):
            if restriction.is_total or restriction.game == kind:
                raise restriction.refusal()

    def is_member(self, visitor: str, room_id: str) -> bool:
        return _sits_in(visitor, room_id) or Room.objects.filter(id=room_id, hosts=visitor).exists()

    def page_context(self, game: Game, visitor: str) -> Json:
        if game.overseer and _sits_in(visitor, game.overseer):
            return {"class_game": game}
        askable = [each.name for each in all_teachings() if isinstance(each, Questions)]
        hosted = Room.objects.filter(hosts=visitor).order_by("created")
        room = hosted.filter(id=game.overseer).first() or hosted.last()
        return {"hosted_room": room} if room and game.kind in askable else {}


def room_of(visitor: str) -> str | None:
    """The room of their newest seat, or else the newest that they host; see live/shares.py."""
    seats = Student.objects.filter(visitor_id=visitor, standing=Standing.SEATED)
    hosted = Room.hosts.through.objects.filter(visitor_id=visitor)
    return (
        seats.values_list("room_id", flat=True).last()
        or hosted.values_list("room_id", flat=True).last()
    )


def _sits_in(visitor: str, room_id: str) -> bool:
    seats = Student.objects.filter(visitor_id=visitor, room_id=room_id, standing=Standing.SEATED)
    return seats.exists()
