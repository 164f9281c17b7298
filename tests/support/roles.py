"""One visitor in each role, the things that they own, and ways to ask in their names."""

import json
import re
import urllib.parse
import urllib.request

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from playground.common.databases import shared_keys
from playground.common.paths import host_key
from tests.support.classroom import Host, Student
from tests.support.client import PATIENCE_SECONDS, Response

ROLES = ("stranger", "spectator", "student", "entrant", "other_host", "host")


class Cast:
    """The student sits in the host's room, and the spectator waits at its locked door.

    The entrant plays `sealed`, a game of a ranked activity in the other host's room.
    """

    def __init__(self, server, visit):
        self.visitors = {role: visit(server) for role in ROLES}
        for role, visitor in self.visitors.items():
            visitor.headers["Via"] = "a proxy"  # So the site asks for its host key.
            visitor.get("/2048/new")
            if "host" in role:
                assert visitor.post("/host-key/", {"key": _key_of(server)}).status == 200
        self.host, self.other = Host(self["host"]), Host(self["other_host"])
        self.student = Student(self["student"], self.host, "Ada")
        self.host.command("lock", True)
        self.spectator = Student(self["spectator"], self.host, "Bo")
        self.entrant = Student(self["entrant"], self.other, "Cy")
        self.other.start("same", "2048")
        self.sealed = self.entrant.game_path()

    def __getitem__(self, role):
        return self.visitors[role]


def _key_of(server):
    if url := server.env.get("DATABASE_URL"):
        return shared_keys(url, {})["host"]
    return host_key(server.folder / "data")


def id_in(path):
    return re.search(r"[0-9a-f]{20}", path)[0]


def request(visitor, method, path, body=None):
    """Follows no redirect. `body` is bytes, or a form's fields, of which `file` is uploaded."""
    headers = visitor.headers | {"X-CSRFToken": visitor._jar()["csrftoken"]}
    if method == "GET":
        path, body = path + (f"?{urllib.parse.urlencode(body, doseq=True)}" if body else ""), None
    elif isinstance(body, bytes):
        headers["Content-Type"] = "application/octet-stream"
    elif body and isinstance(body.get("file"), bytes):
        fields = body | {"file": SimpleUploadedFile("file", body["file"])}
        body, headers["Content-Type"] = encode_multipart(BOUNDARY, fields), MULTIPART_CONTENT
    else:
        body = urllib.parse.urlencode(body or {}).encode()
    # build_opener would load the system's certificates each time.
    opener = urllib.request.OpenerDirector()
    opener.add_handler(urllib.request.HTTPHandler())
    opener.add_handler(urllib.request.HTTPCookieProcessor(visitor.cookies))
    asked = urllib.request.Request(visitor.url + path, body, headers, method=method)
    with opener.open(asked, timeout=PATIENCE_SECONDS) as answer:
        return Response(answer.status, answer.url, answer.headers, answer.read())


def read(tab):
    """The next message, whatever it is."""
    message = json.loads(tab.connection.recv(PATIENCE_SECONDS))
    if message["type"] == "frame":
        tab.frame = (tab.frame or {}) | message
    return message


def opening(tab):
    """None once the socket is in use, or the code of its refusal."""
    while (message := read(tab))["type"] not in ("frame", "welcome", "error"):
        pass
    return message.get("code")


def exchange(tab, sent):
    """All that comes until the server has dealt with one message: JSON, text or bytes."""
    tab.connection.send(sent if isinstance(sent, str | bytes) else json.dumps(sent))
    # Messages are handled in order, so the refusal of this one marks the end.
    tab.send(type="the marker")
    heard = []
    while "the marker" not in (message := read(tab)).get("message", ""):
        heard.append(message)
    return heard
