"""What a room's pages and the editor say about bots."""

from django import template

from games.core import Json
from playground.bots import downloads
from playground.bots.views.editing import editors
from playground.bots.views.files import python_urls
from playground.classroom.models import Room

register = template.Library()


@register.inclusion_tag("bots/lobby.html")
def bots_for_student(room: Room) -> Json:
    return {"editors": editors(room.id), "python": python_urls()}


@register.simple_tag
def kit_has_rules(game: str) -> dict[str, bool]:
    """By language."""
    return {language: downloads.has_rules(game, language) for language in downloads.ENDINGS}


@register.inclusion_tag("bots/hosting.html")
def bots_for_host(room: Room, origin: str) -> Json:
    return {"room": room, "origin": origin, "has_python": bool(python_urls())}
