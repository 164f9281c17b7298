"""The site's sockets, and the domain of each: what one process must own to serve it."""

import functools
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from django.urls import re_path

from playground.bots.consumer import BotConsumer
from playground.bots.models import Challenge, PracticeGame, PracticeRun
from playground.classroom.consumers import HostConsumer, StudentConsumer
from playground.classroom.models import Student
from playground.classroom.service import room_domain
from playground.common.guard import Application, Scope
from playground.common.metrics import SOCKETS
from playground.live.consumer import GameConsumer
from playground.live.models import Game
from playground.live.session import GameSession
from playground.live.turns.session import TurnSession
from playground.play.pacman.session import PacmanSession
from playground.play.twenty48.shows.session import ShowSession
from playground.realtime.sockets import refuse_socket
from playground.server.gate import check_socket


def _game_domain(game_id: str) -> str | None:
    """A game goes with its room, or the bot that practises or is challenged in it."""
    room = Game.objects.filter(id=game_id).values_list("room_id", flat=True).first()
    if room is None:
        return None
    if room:
        return room_domain(room)
    bot = PracticeGame.objects.filter(game_id=game_id).values_list("run__bot_id", flat=True).first()
    if bot:
        return f"bot:{bot}"
    return _challenge_domain(player__seats__game=game_id) or f"game:{game_id}"


def _challenge_domain(**which: str) -> str | None:
    found = Challenge.objects.filter(**which).values_list("id", flat=True).first()
    return f"challenge:{found}" if found else None


def _bot_domain(token: str) -> str | None:
    if room := Student.objects.filter(bot_token=token).values_list("room_id", flat=True).first():
        return room_domain(room)
    bot = PracticeRun.objects.filter(token=token).values_list("bot_id", flat=True).first()
    return f"bot:{bot}" if bot else _challenge_domain(token=token)


def _show_domain(show_id: str) -> str:
    return f"show:{show_id}"


class Route(NamedTuple):
    name: str
    """Its label in the metrics."""
    pattern: str
    serves: Any
    """The class of a game's session, or of a consumer. The gate's rules go by its name."""
    domain: Callable[[str], str | None]


ROUTES = (
    Route("game", r"^ws/games/(?P<game_id>[\w-]{1,32})/$", TurnSession, _game_domain),
    Route("show", r"^ws/2048/watch/(?P<show_id>[\w-]{1,32})/$", ShowSession, _show_domain),
    Route("pacman", r"^ws/pacman/(?P<game_id>[\w-]{1,32})/$", PacmanSession, _game_domain),
    Route("student", r"^ws/class/(?P<room_id>\w{1,32})/$", StudentConsumer, room_domain),
    Route("host", r"^ws/class/(?P<room_id>\w{1,32})/host/$", HostConsumer, room_domain),
    Route("bot", r"^ws/bots/(?P<token>\w{1,32})/$", BotConsumer, _bot_domain),
)


def domain_of(path: str) -> str | None:
    """None if the path leads to nothing. This may query the database."""
    for route in ROUTES:
        if match := re.search(route.pattern, path.removeprefix("/")):
            return route.domain(match[1])
    return None


def _counted(route: Route) -> Any:
    checks = [functools.partial(check_socket, route.serves)]
    application: Application = (
        GameConsumer.as_asgi(session_class=route.serves, checks=checks)
        if issubclass(route.serves, GameSession)
        else route.serves.as_asgi(checks=checks)
    )
    gauge = SOCKETS.labels(route.name)

    async def counted(scope: Scope, receive: Any, send: Any) -> None:
        with gauge.track_inprogress():
            await application(scope, receive, send)

    return counted


_refuse: Any = refuse_socket
socket_patterns = [
    *(re_path(each.pattern, _counted(each)) for each in ROUTES),
    re_path("", _refuse),
]
