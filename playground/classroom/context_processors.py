"""What base.html adds to any page for a visitor's rooms. bar.js follows their activities."""

from typing import NamedTuple

from django.db import Error
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from games.core import Json
from playground.classroom.membership import in_lesson, seated_and_hosted, sits_in
from playground.classroom.models import Room
from playground.live.classroom_game import Questions
from playground.live.descriptor import get_descriptor
from playground.live.models import Game
from playground.live.views import shown_game
from playground.visitors.identity import visitor_id

# These need their room at any time of day. The lobby has a socket of its own.
_PAGES = {"live:game": "game", "bots:editor": "editor", "classroom:lobby": "lobby"}


class ClassBar(NamedTuple):
    rooms: list[str]  # to connect to at once
    home: str  # the room that the page belongs to, if any
    page: str  # one of _PAGES, or empty
    awaits_lessons: bool  # whether to keep asking if a lesson has begun in another room


def rooms(request: HttpRequest) -> Json:
    """A context processor. Only a page that extends base.html pays for its queries."""
    return {
        "class_bar": SimpleLazyObject(lambda: _class_bar(request)),
        "class_game": SimpleLazyObject(lambda: _class_game(request)),
        "hosted_room": SimpleLazyObject(lambda: _room_to_ask(request)),
    }


def _class_game(request: HttpRequest) -> Game | None:
    """The page's game, if it belongs to a room in which the visitor has a seat."""
    game = shown_game(request)
    return game if game and game.room_id and sits_in(visitor_id(request), game.room_id) else None


def _room_to_ask(request: HttpRequest) -> Room | None:
    """The room to which its host can put the page's position as a question."""
    game = shown_game(request)
    if not (game and isinstance(get_descriptor(game.kind), Questions)) or _class_game(request):
        return None
    hosted = Room.objects.filter(hosts=visitor_id(request)).order_by("created")
    return hosted.filter(id=game.room_id).first() or hosted.last()


def _class_bar(request: HttpRequest) -> ClassBar | None:
    try:
        seated, hosted = seated_and_hosted(request)
        return _choose(request, seated, hosted) if seated else None
    except Error:  # The page may be about that very failure.
        return None


def _choose(request: HttpRequest, seated: list[Room], hosted: set[str]) -> ClassBar | None:
    """A host who has tried a seat is not led away, least of all on the projector."""
    match = request.resolver_match
    home = _room_of(match.kwargs) if match else ""
    page = _PAGES.get(match.view_name, "") if match and home else ""
    others = [room for room in seated if room.id not in hosted and home not in hosted]
    if page:
        others = [room for room in others if room.id != home]
    rooms = [room.id for room in in_lesson(others)]
    awaits_lessons = len(rooms) < len(others)
    if not any(room.id == home for room in seated):
        home = ""
    elif page in ("game", "editor"):
        rooms.insert(0, home)
    return ClassBar(rooms, home, page, awaits_lessons) if rooms or awaits_lessons else None


def _room_of(arguments: Json) -> str:
    if "game_id" in arguments:
        games = Game.objects.filter(id=arguments["game_id"])
        return games.values_list("room_id", flat=True).first() or ""
    return str(arguments.get("room_id", ""))
