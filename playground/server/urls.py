from django.urls import include, path

from playground.server import home
from playground.server.sockets import socket_patterns as socket_patterns
from playground.visitors import hosting

handler500 = home.server_error
urlpatterns = [
    path("", home.home, name="home"),
    path("play/", home.play, name="play"),
    path("help/", include("playground.manual.urls")),
    path("healthz", home.health),
    path("host-key/", hosting.enter_key, name="host-key"),
    path("", include("playground.ops.urls")),
    path("", include("playground.common.languages.choosing")),
    path("games/", include("playground.live.urls")),
    path("", include("playground.classroom.urls")),
    path("bots/", include("playground.bots.urls")),
    path("backgammon/", include("playground.play.backgammon.urls")),
    path("coach/", include("playground.coach.urls")),
    path("lab/", include("playground.lab.urls")),
    path("learn/", include("playground.lessons.urls")),
    path("exercises/", include("playground.exercises.urls")),
    path("assignments/", include("playground.assignments.urls")),
    path("stepper/", include("playground.stepper.urls")),
    path("jobs/", include("playground.jobs.urls")),
    path("2048/", include("playground.play.twenty48.urls")),
    path("pacman/", include("playground.play.pacman.urls")),
    path("boards/", include("playground.play.boards.urls")),
]
