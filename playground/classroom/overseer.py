"""The classroom's answers to game pages; see live/oversight.py."""

from games.core import Json
from playground.classroom.models import Bout, Entrant, Phase, Room, Standing, Student
from playground.live.models import Game
from playground.live.teaching import Questions, all_teachings


class RoomOverseer:
    def bars_advice(self, visitor: str) -> bool:
        own = Entrant.objects.filter(student__visitor_id=visitor, student__standing=Standing.SEATED)
        ranked = own.filter(activity__bars_advice=True).exclude(activity__phase=Phase.CLOSED)
        in_a_run = Bout.objects.filter(first__in=own, result__isnull=True, game__sealed=True)
        return ranked.exists() or in_a_run.exists()

    def page_context(self, game: Game, visitor: str) -> Json:
        seats = Student.objects.filter(visitor_id=visitor, standing=Standing.SEATED)
        if game.overseer and seats.filter(room_id=game.overseer).exists():
            return bar_context(game.overseer) | {"class_game": game}
        askable = [each.name for each in all_teachings() if isinstance(each, Questions)]
        hosted = Room.objects.filter(hosts=visitor).order_by("created")
        room = hosted.filter(id=game.overseer).first() or hosted.last()
        if room and game.kind in askable:
            return {"overseer_template": "classroom/take.html", "hosted_room": room}
        return {}


def room_of(visitor: str) -> str | None:
    """The room of their newest seat, or else the newest that they host; see live/shares.py."""
    seats = Student.objects.filter(visitor_id=visitor, standing=Standing.SEATED)
    hosted = Room.hosts.through.objects.filter(visitor_id=visitor)
    return (
        seats.values_list("room_id", flat=True).last()
        or hosted.values_list("room_id", flat=True).last()
    )


def following_context(visitor: str) -> Json:
    """For a page outside the room, from which a seated student is still called to activities."""
    seat = Student.objects.filter(visitor_id=visitor, standing=Standing.SEATED).last()
    return bar_context(seat.room_id) | {"only_follows": True} if seat else {}


def bar_context(room_id: str) -> Json:
    """Puts the room's bar on a page, which then follows the activities."""
    return {"overseer_template": "classroom/bar.html", "class_room_id": room_id}
