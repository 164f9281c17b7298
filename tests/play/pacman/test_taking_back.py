"""What has reached a browser stands, whatever its page says. What has not is played again."""

import contextlib
import socket
import threading
import urllib.parse

import pytest

from games.core.record import read_record
from games.core.ticks import unpack_inputs
from tests.support.pacman import SMALL

DEATH = 50
"""The tick at which she is caught, unless she flees south a few ticks before."""


class Wifi:
    """A loopback relay for one connection, which can hold back what flows either way."""

    def __init__(self, url):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.client = socket.create_connection(listener.getsockname())
            near, _address = listener.accept()
        far = socket.create_connection(("127.0.0.1", urllib.parse.urlsplit(url).port))
        self._ends = near, far
        self.up, self.down = threading.Event(), threading.Event()
        for source, target, flows in (near, far, self.up), (far, near, self.down):
            flows.set()
            source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            threading.Thread(target=self._carry, args=(source, target, flows), daemon=True).start()

    def close(self):
        self.up.set()
        self.down.set()
        for end in self._ends:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    @staticmethod
    def _carry(source, target, flows):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                flows.wait()
                target.sendall(data)


def view(frame):
    return frame["views"][-1]


def holds_a_death_back(frame):
    return frame["phase"] == "playing" and frame["seq"] > view(frame)["tick"]


def follow(tab, condition, lag=0):
    """Confirms frames `lag` ticks late, and resumes after each pause."""
    for _ in range(2000):
        if condition(frame := tab.receive("frame")):
            return frame
        if frame["paused"] == "connection":
            tab.command("resume")
        tab.send(type="seen", epoch=frame["epoch"], tick=max(0, frame["seq"] - lag))
    pytest.fail("the game never got there")


def flee(tab, frame, tick):
    tab.send(type="steer", epoch=frame["epoch"], number=1, tick=tick, direction="S")


@pytest.fixture
def doomed(visit):
    """Starts a game in which a ghost catches her unless she is steered."""
    with contextlib.ExitStack() as stack:

        def start():
            visitor = visit()
            fields = {"rules": "competition", "ghosts": "aggressive", "seed": "1"}
            path = visitor.new_game("pacman", maze="own", drawing=SMALL, **fields)
            wifi = stack.enter_context(contextlib.closing(Wifi(visitor.url)))
            tab = visitor.connect(path.replace("games", "pacman"), sock=wifi.client)
            tab.receive("frame")
            tab.command("resume")
            return path, tab, wifi

        yield start


@pytest.mark.parametrize("trick", ["late turn", "reconnect", "close", "pause", "silence"])
def test_a_death_that_has_reached_the_browser_is_final(doomed, trick):
    path, tab, _wifi = doomed()
    frame = follow(tab, holds_a_death_back, lag=9)
    if trick == "late turn":
        flee(tab, frame, DEATH - 4)
    elif trick == "pause":
        tab.command("pause")
        flee(tab, frame, DEATH - 4)
    elif trick != "silence":
        if trick == "close":
            tab.connection.close()
        tab = tab.visitor.open(path)
    after = tab.until(lambda frame: frame["paused"] or frame["phase"] == "dying")
    assert (view(after)["tick"], view(after)["lives"]) == (DEATH, 2)
    assert tab.visitor.get(path + "steps?count=0").json()["seq"] == DEATH


def test_a_turn_that_was_on_its_way_saves_her(doomed, visit):
    path, tab, wifi = doomed()
    watching = visit().open(path)
    seen = follow(tab, lambda frame: frame["seq"] >= DEATH - 8)
    wifi.up.clear()
    flee(tab, seen, DEATH - 4)
    watching.until(holds_a_death_back)
    wifi.up.set()
    saved = follow(tab, lambda frame: frame["steered"] == 1)
    assert view(saved)["lives"] == 3 and view(saved)["tick"] >= DEATH


def test_a_dropout_pauses_at_the_last_tick_that_arrived_and_costs_no_life(doomed, visit):
    path, tab, wifi = doomed()
    watching = visit().open(path)
    follow(tab, lambda frame: frame["seq"] >= DEATH - 15)
    wifi.down.clear()
    watching.until(holds_a_death_back)
    halted = watching.until(lambda frame: frame["paused"])
    assert (halted["paused"], view(halted)["lives"]) == ("connection", 3)
    assert DEATH - 16 <= view(halted)["tick"] < DEATH
    assert tab.visitor.get(path + "steps?count=0").json()["seq"] == view(halted)["tick"]


def test_a_page_that_confirms_nothing_is_paused_and_gets_no_ticks_back(doomed):
    _path, tab, _wifi = doomed()
    ticks = []
    halted = tab.receive("frame", where=lambda frame: frame["paused"] or ticks.append(frame["seq"]))
    assert halted["paused"] == "connection"
    assert view(halted)["tick"] >= max(ticks) - 5 > 0


def test_a_turn_reaches_back_no_further_than_a_page_draws_late(doomed):
    path, tab, _wifi = doomed()
    frame = follow(tab, lambda frame: frame["seq"] >= 12)
    tab.send(type="seen", epoch=frame["epoch"], tick=frame["seq"])
    flee(tab, frame, 0)
    tab.command("leave")
    inputs = "".join(unpack_inputs(read_record(tab.visitor.get(path + "export").body).log))
    assert inputs.index("S") >= frame["seq"] - 6
