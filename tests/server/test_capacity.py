"""A laptop's limits on files and sockets, and what happens at the ceiling."""

import asyncio
import contextlib
import http.client
import resource
import selectors
import socket
import subprocess
import sys
import time

import psutil
import pytest

from playground.bench.deployment import Deployment
from playground.bench.laptop import run_laptop
from playground.server import admission, capacity, loop
from playground.server.admission import Places
from playground.server.capacity import Capacity
from tests.support.client import PATIENCE_SECONDS
from tests.support.laptop import fill, with_few_files
from tests.support.server import ROOT, Server

PAGE = {"Accept": "text/html"}
FILES = 96


def test_a_class_plays_under_the_usual_limit_of_macos(tmp_path):
    server = Server(tmp_path)
    server.impose("macos")
    server.start()
    try:
        result = asyncio.run(run_laptop(Deployment([server]), 32, moves=1, period=0.2))
        assert psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_NOFILE)[0] >= 1024
    finally:
        server.kill()
    assert (result["played"], result["idle_connections"]) == (32, 32 * 6)
    assert result["most_open_files"] > 256


def test_a_crowd_at_a_hard_limit_plays_or_is_told_why_not(start_server):
    server = start_server(command=with_few_files(FILES))
    places = Capacity.for_files(FILES).sockets_for_newcomers // 2 - 1  # One is the host's.
    result = asyncio.run(run_laptop(Deployment([server]), places + 3, moves=1, period=0.2))
    assert [result[name] for name in ("played", "refused", "failed")] == [places, 3, 0]


def test_a_full_server_refuses_newcomers_and_serves_those_who_are_in(start_server, visit):
    server = start_server(command=with_few_files(FILES))
    host, students = fill(server, visit)
    late = visit(server)
    page = late.get(host.path, headers=PAGE | {"Accept-Language": "de"})
    assert (page.status, page.headers["Refresh"]) == (503, "10")
    assert '<html lang="de">' in page.text
    late.get("/")  # A script's request, which brings a cookie.
    error = late.connect(host.path).receive("error")
    assert (error["code"], error["message"][:18]) == ("busy", "The server is full")

    host.start("free", "2048")
    for student in students:
        student.visitor.headers |= PAGE
        assert student.open_game().frame["status"] == "playing"

    teacher = visit(server)
    teacher.headers |= PAGE
    key = (server.folder / "data" / "host-key").read_text()
    assert teacher.get(f"/host-key/?key={key}&next={host.private_link}").status == 200
    assert teacher.connect(host.path + "host/").receive("frame")["students"]


def test_idle_and_silent_connections_give_way(start_server):
    server = start_server(command=with_few_files(FILES))
    limits, address = Capacity.for_files(FILES), ("127.0.0.1", server.port)
    with contextlib.ExitStack() as stack:

        def ask():
            connection = http.client.HTTPConnection(*address, timeout=PATIENCE_SECONDS)
            stack.callback(connection.close)
            connection.request("GET", "/healthz")
            assert connection.getresponse().read() == b"ok\n"
            return connection.sock

        kept = [each for each in [ask() for _ in range(FILES)] if each]
        assert limits.kept_alive - 1 <= len(kept) < FILES
        silent = [
            stack.enter_context(socket.create_connection(address, PATIENCE_SECONDS))
            for _ in range(limits.connections + 5)
        ]
        ask()
        assert kept[0].recv(1) == silent[0].recv(1) == b""


def test_more_sockets_than_one_select_takes(start_server):
    """With asyncio's own loop, the process ends at the 513th."""
    server = start_server()
    server.kill()
    server.impose("windows")
    server.start()
    capacity.raise_file_limit()
    with contextlib.ExitStack() as stack:
        held = [
            stack.enter_context(
                socket.create_connection(("127.0.0.1", server.port), PATIENCE_SECONDS)
            )
            for _ in range(700)
        ]
        for connection in held[::-100]:
            connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert connection.recv(12) == b"HTTP/1.1 200"


def test_the_cap_on_select_ends_an_ordinary_loop():
    program = (
        "from playground.bench.limited import cap_select\n"
        "cap_select()\n"
        "import asyncio, socket\n"
        "loop, pairs = asyncio.new_event_loop(), [socket.socketpair() for _ in range(256)]\n"
        "for end in sum(pairs, ()): loop.add_reader(end, print)\n"
        "loop.run_until_complete(asyncio.sleep(0))\n"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert "too many file descriptors in select()" in done.stderr


def test_a_grouped_selector_waits_for_any_group(monkeypatch):
    monkeypatch.setattr(loop, "_GROUP_SIZE", 2)
    with contextlib.ExitStack() as stack, loop.GroupedSelector() as selector:
        pairs = [[stack.enter_context(end) for end in socket.socketpair()] for _ in range(5)]
        for number, (ours, _theirs) in enumerate(pairs):
            selector.register(ours, selectors.EVENT_READ, number)
        assert selector.select(0.02) == []
        for number in (4, 0):
            pairs[number][1].send(b"x")
        assert sorted(key.data for key, _events in selector.select()) == [0, 4]
        selector.unregister(pairs[0][0])
        selector.modify(pairs[3][0], selectors.EVENT_WRITE, 3)
        assert sorted(key.data for key, _events in selector.select()) == [3, 4]
        assert len(selector.get_map()) == 4


def test_macos_calls_its_hard_limit_infinite_and_refuses_that_much(monkeypatch):
    granted = []

    def set_limit(_resource, limits):
        if limits[0] > 24_576:
            raise ValueError("current limit exceeds maximum limit")
        granted.append(limits[0])

    monkeypatch.setattr(resource, "getrlimit", lambda _resource: (256, resource.RLIM_INFINITY))
    monkeypatch.setattr(resource, "setrlimit", set_limit)
    assert [capacity.raise_file_limit()] == granted == [10_240]


def test_a_place_is_kept_between_pages_and_then_freed(monkeypatch):
    limits = Capacity(connections=16, requests=2)
    places = Places(limits)
    for visitor in "abc":
        assert places.admits(visitor, is_host=False)
        places.enter(visitor)
    places.leave("a")
    assert [places.has_place_for(visitor) for visitor in ("a", "d", None)] == [True, False, False]
    assert not places.admits(None, is_host=False)
    assert places.admits("d", is_host=True)
    later = time.monotonic() + admission._KEEP_PLACE_SECONDS
    monkeypatch.setattr(admission.time, "monotonic", lambda: later)
    assert places.has_place_for("d")


def test_one_visitors_tabs_take_nobody_elses_place():
    places = Places(Capacity(connections=16, requests=2))
    for visitor in "abc":
        places.enter(visitor)
    for _ in range(20):
        if places.admits("a", is_host=False):
            places.enter("a")
    for visitor in "bc":
        assert places.admits(visitor, is_host=False)
        places.enter(visitor)


@pytest.mark.parametrize(("platform", "milliseconds"), [("win32", 1), ("darwin", 0.5)])
def test_windows_switches_threads_after_whole_milliseconds(platform, milliseconds):
    from playground.server.serving import switch_interval

    assert switch_interval(platform) * 1000 == milliseconds


def test_a_ping_is_overdue_before_the_next_one_leaves():
    from playground.server.serving import SiteServer

    server = SiteServer(None, "127.0.0.1", 1, print)
    assert server.ping_interval > server.ping_timeout


def test_a_burst_of_connections_waits_while_the_server_is_busy(start_server):
    server = start_server()
    psutil.Process(server.process.pid).suspend()
    with contextlib.ExitStack() as stack:
        for _ in range(120):  # Twisted's backlog holds 50, and some systems allow only 128.
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 10))
