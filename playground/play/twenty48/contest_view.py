"""Shows the contest client's game in a browser, from a loopback server of its own.

It needs no running site and no data folder. This module is that server's URLconf too.
"""

import contextlib
import mimetypes
import secrets
import sys
import threading
import time
import webbrowser
from collections.abc import Callable, Iterator

import msgspec
from django.conf import settings
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
from django.core.wsgi import get_wsgi_application
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.i18n import JavaScriptCatalog
from django.views.static import serve

from games.core import Json
from playground.common.languages.compiling import compiled_locales
from playground.common.paths import pages_folder
from playground.common.policy import POLICY
from playground.realtime.hub import FRAME_SECONDS

_WAIT_FOR_BROWSER_SECONDS = 20
_WAIT_FOR_LAST_FRAME_SECONDS = 1


class _Feed:
    """The latest round. A page that is slower than the bot skips rounds."""

    def __init__(self) -> None:
        self.latest: Json | None = None
        self.ended = False
        self.opened, self.delivered = threading.Event(), threading.Event()

    def observe(self, view: Json) -> None:
        self.latest = view

    def events(self) -> Iterator[bytes]:
        self.opened.set()
        sent, ended = None, False
        while not ended:
            ended, latest = self.ended, self.latest
            if latest is not sent:
                yield b"data: %s\n\n" % msgspec.json.encode(sent := latest)
            time.sleep(FRAME_SECONDS)
        yield b"event: end\ndata: \n\n"
        self.delivered.set()


_feed = _Feed()


@contextlib.contextmanager
def watch() -> Iterator[Callable[[Json], None]]:
    """Gives the function that the client calls after each round. Once a process."""
    with _make_server() as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        print(
            f"Watch at {address} (play starts once that page is open, "
            f"or in {_WAIT_FOR_BROWSER_SECONDS} s)",
            file=sys.stderr,
            flush=True,
        )
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        try:
            _feed.opened.wait(_WAIT_FOR_BROWSER_SECONDS)
            yield _feed.observe
        finally:
            _feed.ended = True
            if _feed.opened.is_set():
                _feed.delivered.wait(_WAIT_FOR_LAST_FRAME_SECONDS)
            server.shutdown()


def _make_server() -> ThreadedWSGIServer:
    engine = "django.template.backends.django.DjangoTemplates"
    # On Windows these come from the registry, where .js is often text/plain. Browsers refuse that.
    for ending, kind in {".js": "text/javascript", ".css": "text/css"}.items():
        mimetypes.add_type(kind, ending)
    settings.configure(
        ALLOWED_HOSTS=["127.0.0.1", "localhost"],
        LANGUAGES=[("en", "English"), ("de", "Deutsch")],
        LOCALE_PATHS=[compiled_locales()],
        MIDDLEWARE=[
            "django.middleware.locale.LocaleMiddleware",
            "django.middleware.common.CommonMiddleware",
        ],
        LOGGING={"version": 1, "disable_existing_loggers": True},
        ROOT_URLCONF=__name__,
        SECRET_KEY=secrets.token_hex(),
        STATIC_URL="/static/",
        TEMPLATES=[{"BACKEND": engine, "DIRS": [pages_folder() / "templates"]}],
    )
    server = ThreadedWSGIServer(("127.0.0.1", 0), WSGIRequestHandler)
    server.set_app(get_wsgi_application())
    return server


def _page(request: HttpRequest) -> HttpResponse:
    response = render(request, "play/twenty48/contest.html")
    response["Content-Security-Policy"] = POLICY
    return response


def _events(request: HttpRequest) -> StreamingHttpResponse:
    return StreamingHttpResponse(_feed.events(), content_type="text/event-stream")


urlpatterns = [
    path("", _page, name="home"),
    path("events", _events),
    path("jsi18n.js", JavaScriptCatalog.as_view(), name="javascript-catalog"),
    path("static/<path:path>", serve, {"document_root": pages_folder() / "static"}),
]
