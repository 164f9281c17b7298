from typing import Any

from django.urls import include, path, re_path
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

from playground import home
from playground.bots.consumer import BotConsumer
from playground.classroom.consumers import HostConsumer, StudentConsumer
from playground.live.consumer import GameConsumer
from playground.live.sockets import refuse_socket
from playground.pacman.consumer import PacmanConsumer
from playground.site import hosting
from playground.twenty48.shows.consumer import ShowConsumer

_catalog = cache_control(max_age=60)(JavaScriptCatalog.as_view(packages=["playground.live"]))

urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", home.health),
    path("host-key/", hosting.enter_key, name="host-key"),
    path("jsi18n.js", _catalog, name="javascript-catalog"),
    path("", include("playground.ops.urls")),
    path("", include("playground.languages.urls")),
    path("games/", include("playground.live.urls")),
    path("", include("playground.classroom.urls")),
    path("bots/", include("playground.bots.urls")),
    path("backgammon/", include("playground.backgammon.urls")),
    path("coach/", include("playground.coach.urls")),
    path("lab/", include("playground.lab.urls")),
    path("jobs/", include("playground.jobs.urls")),
    path("2048/", include("playground.twenty48.urls")),
    path("pacman/", include("playground.pacman.urls")),
    path("boards/", include("playground.boards.urls")),
]

_sockets: dict[str, Any] = {
    r"^ws/games/(?P<game_id>[\w-]{1,32})/$": GameConsumer.as_asgi(),
    r"^ws/2048/watch/(?P<show_id>[\w-]{1,32})/$": ShowConsumer.as_asgi(),
    r"^ws/pacman/(?P<game_id>[\w-]{1,32})/$": PacmanConsumer.as_asgi(),
    r"^ws/class/(?P<room_id>\w{1,32})/$": StudentConsumer.as_asgi(),
    r"^ws/class/(?P<room_id>\w{1,32})/host/$": HostConsumer.as_asgi(),
    r"^ws/bots/(?P<token>\w{1,32})/$": BotConsumer.as_asgi(),
    r"": refuse_socket,
}
socket_patterns = [re_path(route, application) for route, application in _sockets.items()]
