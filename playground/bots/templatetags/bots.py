"""What a room's pages say about bots."""

from django import template

from games.core import Json
from playground.bots.views.editing import editors
from playground.bots.views.files import python_urls
from playground.classroom.models import Room

register = template.Library()


@register.inclusion_tag("bots/lobby.html")
def bots_for_student(room: Room) -> Json:
    return {"editors": editors(room.id), "python": python_urls()}


@register.inclusion_tag("bots/hosting.html")
def bots_for_host(room: Room, origin: str) -> Json:
    return {"room": room, "origin": origin, "has_python": bool(python_urls())}
