"""Turns the link that a relay was given into a token for the bot socket."""

from typing import Annotated
from urllib.parse import parse_qsl, unquote, urlsplit

import msgspec
from django.http import HttpRequest
from django.urls import Resolver404, resolve

from games.core import Json
from games.core.phrases import Phrase
from playground.bots.challenges import local_challenge
from playground.bots.descriptor import get_bot_game
from playground.bots.models import bots_with_valid_links, valid_challenges
from playground.bots.practice import open_run
from playground.classroom import arrivals
from playground.classroom.models import Room, Student
from playground.classroom.service import change_room
from playground.classroom.state import RoomState
from playground.classroom.views.access import room_or_refusal
from playground.classroom.views.joining import admit_arrival, room_by_code
from playground.common.errors import Refusal
from playground.common.ids import grouped, new_id
from playground.visitors.hosting import is_private
from playground.visitors.identity import clean_name

_Text = Annotated[str, msgspec.Meta(max_length=1000)]


class EntryRequest(msgspec.Struct):
    """`token` is the one that this relay got last time."""

    version: int
    link: _Text
    name: _Text = ""
    game: _Text | None = None
    token: _Text | None = None


def admit(request: HttpRequest, asked: EntryRequest) -> Json:
    """Raises Refusal."""
    route, named, query = _follow(asked.link)
    if route == "bots:practice_link":
        if (bot := bots_with_valid_links().filter(token=named["token"]).first()) is None:
            raise _outdated()
        game = get_bot_game(bot.game).name
        return {"token": open_run(bot, query, None).token, "game": game}
    if route == "bots:challenge_link":
        if (challenge := valid_challenges().filter(token=named["token"]).first()) is None:
            raise _outdated()
        return {"token": challenge.token, "game": challenge.game}
    game = get_bot_game(asked.game or query.get("game") or "2048").name
    if route == "bots:local_link" and is_private(request):
        return {"token": local_challenge(game, asked.name).token, "game": game}
    if route == "bots:seat_link":
        if (student := Student.objects.filter(bot_token=named["token"]).first()) is None:
            raise _outdated()
        return {"token": student.bot_token, "game": game}
    room = _room(request, route, named, query)
    admit_arrival(room)
    student = change_room(room.id, lambda room_state: _seat(room_state, asked))
    return {"token": student.bot_token, "game": game, "code": grouped(student.personal_code)}


def linked_room_id(request: HttpRequest, link: str) -> str | None:
    """None for the link of a seat, of practice or of a challenge. Raises Refusal."""
    route, named, query = _follow(link)
    is_personal = route in ("bots:practice_link", "bots:seat_link", "bots:challenge_link")
    return None if is_personal else _room(request, route, named, query).id


def _follow(link: str) -> tuple[str, Json, dict[str, str]]:
    try:
        parts = urlsplit(link)
    except ValueError:
        raise _no_room() from None
    bare = unquote(parts.path).rstrip("/")
    for path in (bare, bare + "/"):
        try:
            match = resolve(path)
        except Resolver404:
            continue
        return match.view_name, match.kwargs, dict(parse_qsl(parts.query))
    raise _no_room()


def _room(request: HttpRequest, route: str, named: Json, query: dict[str, str]) -> Room:
    if "room_id" in named:
        return room_or_refusal(named["room_id"])
    if route in ("classroom:join", "classroom:find") and (code := (query | named).get("code")):
        return room_by_code(request, code)
    raise _no_room()


def _seat(room: RoomState, asked: EntryRequest) -> Student:
    """The seat that the token had, or that the roster keeps for the name, or a new one."""
    students, name = room.students.values(), clean_name(asked.name)
    own = next((each for each in students if each.bot_token == asked.token), None)
    if own and own.visitor_id:
        return arrivals.come_back(room, own)
    if not (name or room.model.generates_names):
        raise Refusal("invalid", "This room needs a name for the bot: add --name NAME.")
    try:
        return arrivals.join(room, new_id(), name, as_namesake=True)
    except arrivals.NameTaken as taken:
        advice = Phrase(
            "If that is you, give the link from your bot’s editor in place of the room’s."
        )
        raise Refusal("invalid", "%s %s", taken, advice) from None


def _no_room() -> Refusal:
    return Refusal("invalid", "That link leads to no room. Copy it from the room’s page.")


def _outdated() -> Refusal:
    return Refusal("no_seat", "That link no longer works. Copy a new one from the editor.")
