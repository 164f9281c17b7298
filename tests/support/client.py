"""A visitor without a browser: cookies, forms and sockets against a real server."""

import contextlib
import http.cookiejar
import itertools
import json
import os
import re
import time
import urllib.error
import urllib.parse
import urllib.request
from dataclasses import dataclass
from email.message import Message

from websockets.sync.client import connect

# Only a failing test waits this long. The first of a run may wait for kernels to compile.
PATIENCE_SECONDS = float(os.environ.get("PLAYGROUND_TEST_PATIENCE", "180"))

_keys = itertools.count()


@dataclass
class Response:
    status: int
    url: str
    headers: Message
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    def json(self):
        return json.loads(self.body)


class Visitor:
    def __init__(self, url):
        self.url = url
        self.headers = {}  # sent with every request
        self.cookies = http.cookiejar.CookieJar()
        self._opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(self.cookies)
        )
        self._sockets = contextlib.ExitStack()

    def get(self, path, *, data=None, headers=None):
        request = urllib.request.Request(self.url + path, data, self.headers | (headers or {}))
        try:
            answer = self._opener.open(request, timeout=PATIENCE_SECONDS)
        except urllib.error.HTTPError as error:
            answer = error
        with answer:
            return Response(answer.status, answer.url, answer.headers, answer.read())

    def post(self, path, fields, headers=None):
        if "csrftoken" not in self._jar():
            self.get("/backgammon/new")
        fields = {"csrfmiddlewaretoken": self._jar()["csrftoken"], **fields}
        data = urllib.parse.urlencode(fields, doseq=True)
        return self.get(path, data=data.encode(), headers=headers)

    def new_game(self, kind="backgammon", **fields):
        """Returns the game's path, such as /games/abc/."""
        return self._create(f"/{kind}/new", fields)

    def new_show(self, *bots, **fields):
        return self._create("/2048/watch", {"bots": bots, **fields})

    def _create(self, path, fields):
        answer = self.post(path, fields)
        assert answer.status == 200, answer.text
        return urllib.parse.urlsplit(answer.url).path

    def connect(self, path, **options):
        cookie = "; ".join(f"{name}={value}" for name, value in self._jar().items())
        connection = connect(
            self.url.replace("http", "ws", 1) + "/ws" + path,
            **{"origin": self.url, "additional_headers": {"Cookie": cookie}, **options},
            proxy=None,
            max_size=None,
            max_queue=None,
            close_timeout=0,
        )
        return Tab(self, self._sockets.enter_context(connection))

    def open(self, path):
        """Load a game's page and wait for its first frame."""
        page = self.get(path)
        assert page.status == 200
        tab = self.connect(re.search(r'"socket": "/ws([^"]+)"', page.text)[1])
        tab.receive("frame")
        return tab

    def close(self):
        self._sockets.close()

    def _jar(self):
        return {cookie.name: cookie.value for cookie in self.cookies}


class Tab:
    """One socket. `frame` and `you` hold the latest message of their type that was read."""

    def __init__(self, visitor, connection):
        self.visitor = visitor
        self.connection = connection
        self.frame = self.you = None
        self.confirms, self._frames = True, itertools.count(1)

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def receive(self, *types, where=lambda message: True):
        """The next message of these types. An error that is not asked for fails the test."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            message = json.loads(self.connection.recv(max(0, deadline - time.monotonic())))
            if message.get("partial"):
                message = self.frame | message
            if message["type"] in ("frame", "you"):
                setattr(self, message["type"], message)
            # By count, as pages do: a room's viewers each get only some of its frames' numbers.
            if message["type"] == "frame" and self.confirms and next(self._frames) % 16 == 0:
                self.send(type="ack", frame=message["frame"])
            if message["type"] in types and where(message):
                return message
            assert message["type"] != "error", message

    def until(self, condition):
        """The latest frame, once it meets the condition."""
        return self.frame if condition(self.frame) else self.receive("frame", where=condition)

    def act(self, action):
        seq = self.frame["seq"]
        self.send(type="act", seq=seq, action=action)
        return self.until(lambda frame: frame["seq"] > seq)

    def command(self, name, value=None):
        key = f"key-{next(_keys)}"
        self.send(type="command", key=key, name=name, value=value)
        self.receive("done", where=lambda done: done["key"] == key)
        return self.frame

    def refusal(self, **message):
        """Send a message that must be refused, and return the error's code."""
        self.send(**message)
        answer = self.receive("error", "done", "hint")
        assert answer["type"] == "error", answer
        assert answer["message"]
        return answer["code"]

    def refused_action(self, action, seq=None):
        return self.refusal(
            type="act", seq=self.frame["seq"] if seq is None else seq, action=action
        )

    def refused_command(self, name, value=None):
        return self.refusal(type="command", key=f"key-{next(_keys)}", name=name, value=value)


def any_backgammon_action(frame):
    """The first legal choice, or the play along the step graph's first edges."""
    graph = frame["legal"]["steps"]
    if graph is None:
        return frame["legal"]["actions"][0]
    words, node = ["move"], len(graph) - 1
    while graph[node]:
        origin, target, _die, node = graph[node][0]
        words.append(f"{'bar' if origin == 25 else origin}/{target or 'off'}")
    return " ".join(words)
