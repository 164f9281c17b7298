"""Students' bots without a browser: on the bot socket itself, and behind the relay."""

import contextlib
import functools
import http.server
import io
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import threading
import zipfile
from urllib.parse import urlencode

from playground.bots import downloads
from playground.bots.kits import twenty48
from tests.support.client import PATIENCE_SECONDS
from tests.support.server import ROOT

CONTEST_BOT = shlex.join([sys.executable, "-S", str(ROOT / "playground/contest/starters/bot.py")])


def python_bot(code):
    """The command that runs this code."""
    return shlex.join([sys.executable, "-S", "-u", "-c", code])


def first_action(line):
    """A legal answer, in any game."""
    if line.startswith("{"):
        return json.loads(line)["actions"][0]
    return twenty48.moves(twenty48.read(line))[0].direction


@contextlib.contextmanager
def mock_site(folder):
    """Serves a folder on loopback. Gives its address, and a list of the paths that were asked."""
    asked = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_arguments):
            asked.append(self.path)

    handler = functools.partial(Handler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, args=[0.02]).start()
        try:
            yield f"http://127.0.0.1:{site.server_port}", asked
        finally:
            site.shutdown()


def apply(visitor, link, **fields):
    """Asks for a token, as the relay does."""
    body = json.dumps({"version": 1, "link": link, **fields}).encode()
    return visitor.get("/bots/enter", data=body)


class SocketBot:
    """Enters by a link, such as `host.path`. `start` and `faults` are of its current game."""

    def __init__(self, visitor, link, name="", game="2048", source=""):
        answer = apply(visitor, link, name=name, game=game)
        assert answer.status == 200, answer.text
        self.visitor, self.granted = visitor, answer.json() | {"source": source}
        self.connect()

    def connect(self):
        path = "/bots/{token}/?version=1&game={game}&source={source}".format(**self.granted)
        self.tab = self.visitor.connect(path, origin=None)
        self.welcome = self.tab.receive("welcome")

    def close(self):
        self.tab.connection.close()

    def next(self):
        """The next turn, or the end of the game."""
        while True:
            message = self.tab.receive("start", "fault", "turn", "end")
            if message["type"] == "start":
                self.start, self.faults = message, []
            elif message["type"] == "fault":
                self.faults.append(message)
            else:
                return message

    def answer(self, turn, action=None, **more):
        action = first_action(turn["line"]) if action is None else action
        self.tab.send(type="answer", turn=turn["turn"], action=action, **more)

    def play(self, choose=first_action, **more):
        """One game, to its end. Gives the result; `lines` then holds what the bot was asked."""
        self.lines = []
        while (message := self.next())["type"] == "turn":
            self.lines.append(message["line"])
            self.answer(message, choose(message["line"]), **more)
        return message["result"]


class Relay(contextlib.AbstractContextManager):
    """A relay's process, which keeps its seats in `folder`. Leaving the block stops it."""

    def __init__(self, folder, link, *options, bot=CONTEST_BOT, command=None, cwd=ROOT):
        if command is None:  # The file that a room offers, with only the standard library in reach.
            with tempfile.NamedTemporaryFile(suffix=".py", dir=folder, delete=False) as file:
                file.write(downloads.relay().encode())
            command = [sys.executable, "-I", "-S", file.name]
        self.process = subprocess.Popen(
            [*command, link, *options, "--json", bot],
            env={**os.environ, "PLAYGROUND_DATA_DIR": str(folder)},
            cwd=cwd,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def results(self):
        """Waits for it to leave, as `--games` makes it. `said` then holds its standard error."""
        printed, self.said = self.process.communicate(timeout=PATIENCE_SECONDS)
        assert self.process.returncode == 0, self.said
        return [json.loads(line) for line in printed.splitlines()]

    def __exit__(self, *_error):
        if self.process.returncode is None:
            self.process.terminate()
            self.process.communicate()


def await_bots(host, count):
    """Until the host sees so many connected."""
    host.tab.until(lambda frame: sum(bool(each["bot"]) for each in frame["students"]) == count)


class Editor:
    """What the editor's page asks of the server. `path` is such as /bots/2048/."""

    def __init__(self, visitor, path):
        self.visitor, self.path = visitor, path
        page = visitor.get(path)
        assert page.status == 200, page.text
        self.config = json.loads(
            re.search(r'<script id="config"[^>]*>(.*?)</script>', page.text)[1]
        )
        self.revision = self.config["draft"]["revision"]

    def post(self, name, /, **fields):
        headers = {"X-CSRFToken": self.config["csrf"]}
        return self.visitor.get(self.path + name, data=json.dumps(fields).encode(), headers=headers)

    def save(self, text, language="javascript", keep=True):
        fields = {"text": text, "language": language, "revision": self.revision, "keep": keep}
        answer = self.post("save", **fields).json()
        self.revision = answer.get("revision", self.revision)
        return answer

    def get(self, name):
        return self.visitor.get(self.path + name).json()

    def practice_link(self, **options):
        self.save("")
        return f"{self.visitor.url}{self.get('history')['link']}?{urlencode(options)}"


def editor_path(host, game="2048"):
    """In the host's room."""
    return f"{host.path.replace('/class/', '/bots/room/')}{game}/"


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name).decode("utf-8-sig") for name in archive.namelist()}
