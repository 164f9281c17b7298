"""Logs, readiness, metrics and outages, in this process. test_school.py has the real thing."""

import errno
import io
import json
import logging
import threading

import pytest
from django.db import OperationalError, connection

from playground.ops import legal, monitoring
from playground.ops.logs import JsonLines, RoutesForPaths

pytestmark = pytest.mark.django_db


@pytest.fixture
def logged():
    handler = logging.StreamHandler(stream := io.StringIO())
    handler.setFormatter(JsonLines())
    handler.addFilter(RoutesForPaths())
    logging.root.addHandler(handler)
    yield lambda: [json.loads(line) for line in stream.getvalue().splitlines()]
    logging.root.removeHandler(handler)


@pytest.fixture
def failing(monkeypatch):
    def fail_with(error):
        def fail(*_arguments):
            raise error

        monkeypatch.setattr(legal, "shown", fail)

    return fail_with


@pytest.mark.parametrize(
    "error", [OperationalError("disk is full\nDETAIL: Ada"), OSError(errno.ENOSPC, "No space")]
)
def test_an_outage_gets_a_page_and_one_line(client, failing, logged, error):
    failing(error)
    page = client.get("/legal/", headers={"Accept": "text/html"})
    assert (page.status_code, page["Retry-After"], page["Refresh"]) == (503, "5", "5")
    assert "Back in a moment" in page.text
    [line] = logged()
    assert line["message"] == f"Storage failed for /legal/: {str(error).splitlines()[0]}"
    assert "errors" not in line
    assert client.get("/legal/")["Content-Type"].startswith("text/plain")


def test_a_fault_in_our_own_query_is_no_outage(client, monkeypatch):
    monkeypatch.setattr(legal, "shown", lambda *_: connection.cursor().execute("SELECT nothing_"))
    with pytest.raises(OperationalError):
        client.get("/legal/")


def test_a_crash_is_logged_without_its_link_or_message(client, logged, monkeypatch):
    def crash(_request, _look_up):
        raise ValueError("Ada") from KeyError("Ben")

    monkeypatch.setattr("playground.classroom.views.joining.try_code", crash)
    client.raise_request_exception = False
    assert client.get("/join/K7M2QXé").status_code == 500
    [line] = logged()
    assert line["message"] == "Internal Server Error: /join/<str:code>"
    assert [error["type"] for error in line["errors"]] == ["ValueError", "KeyError"]
    assert line["errors"][0]["stack"][-1].endswith(" crash")
    assert not any(secret in json.dumps(line) for secret in ("Ada", "Ben", "K7M2QX"))


def test_messages_lose_ids_rows_and_connections(logged):
    log = logging.getLogger("playground.test")
    log.error("Could not save room %s: %s", "0123456789abcdef0123", "clash\nDETAIL: (Ada)")
    log.warning("Slow: <WebRequest at 0x7f method=GET uri=/host-key/?key=ABCD clientproto=1> died")
    log.warning("Slow: <WebSocketProtocol client=['192.0.2.7', 1] path=b'/ws/bots/t'> died")
    assert [line["message"] for line in logged()] == [
        "Could not save room 012345...: clash",
        "Slow: <WebRequest> died",
        "Slow: <WebSocketProtocol> died",
    ]


def test_readiness_does_not_wait_for_a_database_that_hangs(client, monkeypatch):
    asked, released = [], threading.Event()
    hanging = monitoring._Probe(lambda: asked.append(1) or released.wait(60))
    monkeypatch.setattr(monitoring, "_database", hanging)
    monkeypatch.setattr(monitoring, "_PATIENCE_SECONDS", 0.01)
    answers = [client.get("/readyz") for _ in range(3)]
    released.set()
    hanging._open.result(60)
    assert [(each.status_code, each.json()) for each in answers] == [
        (503, {"database": "down"})
    ] * 3
    assert asked == [1]


def test_metrics_are_closed_wherever_others_can_reach_the_site(client, settings):
    assert client.get("/metrics").status_code == 200
    assert client.get("/metrics", headers={"X-Forwarded-For": "192.0.2.7"}).status_code == 404
    settings.LAN = True
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.LAN, settings.PUBLIC_URL = False, "http://play.school.test"
    assert client.get("/metrics").status_code == 404
    settings.METRICS_TOKEN = "a" * 16
    for token, status in [("a" * 16, 200), ("a" * 15, 404), ("é", 404)]:
        headers = {"Authorization": f"Bearer {token}"}
        assert client.get("/metrics", headers=headers).status_code == status
