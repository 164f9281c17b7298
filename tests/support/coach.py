"""The coach's routes, without a browser."""

import re
import time
import urllib.parse

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.support.client import PATIENCE_SECONDS, any_backgammon_action

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
LAST_ROLL = "XGID=--A--A------------------a-:0:0:1:00:0:0:0:0:10"
"""Checkers on the 5 and the 2 against one on the 1: 19 of 36 rolls win."""
SHORT_RACE = "XGID=----C----------------aaa--:0:0:1:00:0:0:0:0:10"
"""Three checkers each. So much swings that a double is right below the usual window."""
EVEN_CHANCES = {"win": "0.5", "win_gammon": "0", "win_backgammon": "0"}
EVEN_CHANCES |= {"lose_gammon": "0", "lose_backgammon": "0"}


def ask(visitor, route, **fields):
    return visitor.get(f"/coach/{route}?{urllib.parse.urlencode(fields)}")


def upload(visitor, text, player="", name="match.mat"):
    token = re.search(r'middlewaretoken" value="(\w+)', visitor.get("/backgammon/new").text)[1]
    file = SimpleUploadedFile(name, text.encode())
    body = encode_multipart(BOUNDARY, {"file": file, "player": player})
    headers = {"Content-Type": MULTIPART_CONTENT, "X-CSRFToken": token}
    return visitor.get("/coach/upload", data=body, headers=headers)


def eventually(look):
    """Looks less and less often, since each look takes time from what it waits for."""
    deadline, pause = time.monotonic() + PATIENCE_SECONDS, 0.05
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(pause)
        pause = min(1.3 * pause, 0.5)
    return found


def reviewed(visitor, path):
    """The answer of the report's route, once there is a report."""
    eventually(lambda: "data-job" not in visitor.get(path).text)
    return visitor.get(path + "report").json()


def give_up_early(tab):
    """Plays until the visitor has moved once, and then gives up the match."""
    tab.until(lambda frame: frame["actor"] in tab.you["seats"])
    while not (action := any_backgammon_action(tab.frame)).startswith("move"):
        tab.act(action)
    tab.act(action)
    tab.command("leave")


def review_of(visitor, game):
    """`game` is its path."""
    return visitor.post(f"/coach{game}review", {})


def path_of(response):
    assert response.status == 200, response.text
    return urllib.parse.urlsplit(response.url).path
