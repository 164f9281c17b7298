import re

from django.urls import include, path, re_path

from playground.bots.descriptor import bot_games
from playground.bots.views import challenging, editing, files, landing, relaying

_of_a_bot = [
    path("", editing.editor, name="editor"),
    path("save", editing.save),
    path("practise", editing.practise),
    path("challenge", editing.challenge),
    path("run", editing.ranked_run),
    path("sample", editing.sample),
    path("history", editing.past),
    path("versions/<int:number>", editing.version),
    path("bot.zip", editing.project),
]
_games = "|".join(map(re.escape, bot_games()))
_by_game = [re_path(rf"^(?P<game>{_games})/", include(_of_a_bot))]

app_name = "bots"
urlpatterns = [
    path("", landing.landing, name="home"),
    path("", include(_by_game)),
    path("room/<slug:room_id>/", include(_by_game)),
    path("room/<slug:room_id>/sources.zip", editing.room_sources, name="sources"),
    path("relay.py", relaying.relay_file, name="relay"),
    path("enter", relaying.enter, name="enter"),
    path("seat/<slug:token>", relaying.link, name="seat_link"),
    path("practice/<slug:token>", relaying.link, name="practice_link"),
    path("challenged/<slug:token>", relaying.link, name="challenge_link"),
    path("local", relaying.link, name="local_link"),
    path("challenge/<slug:game>/<slug:code>", challenging.page, name="challenge"),
    path("board/<slug:game>/<slug:code>", challenging.board, name="board"),
    path("python", files.python_page, name="python"),
    path("python/install", files.install_python, name="install_python"),
    path("worker/<slug:digest>.js", files.worker, name="worker"),
    path("ace/<str:version>/<str:name>", files.ace, name="ace"),
    path("pyodide/<str:version>/<str:name>", files.python, name="pyodide"),
]
