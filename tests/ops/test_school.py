"""A server with the settings of deploy/, asked as nginx asks it."""

import http.client
import json
import re
import socket
import ssl
import subprocess
import sys
from http.cookies import SimpleCookie
from urllib.parse import urlencode

import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.sync.client import connect

from playground.bench.services import Nginx, scratch_services
from playground.common.paths import host_key
from tests.support.client import PATIENCE_SECONDS
from tests.support.server import ROOT

pytestmark = pytest.mark.services

SITE = "https://play.school.example"
TOKEN = "0123456789abcdef"
FORWARDED = {"X-Forwarded-For": "192.0.2.7", "X-Forwarded-Proto": "https", "Origin": SITE}


def documented_settings(**changes):
    lines = (ROOT / "deploy/playground.env").read_text().splitlines()
    settings = dict(line.split("=", 1) for line in lines if not line.startswith("#"))
    return {name: value for name, value in settings.items() if "_DIR" not in name} | changes


class Browser:
    def __init__(self, server):
        self.port, self.cookies = server.port, SimpleCookie()

    def headers(self):
        cookie = "; ".join(f"{name}={each.value}" for name, each in self.cookies.items())
        return FORWARDED | {"Cookie": cookie, "Accept": "text/html"}

    def ask(self, path, form=None, headers=None):
        headers = self.headers() if headers is None else headers
        if form:
            form = urlencode(form | {"csrfmiddlewaretoken": self.cookies["csrftoken"].value})
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        connection.request("POST" if form else "GET", path, form, headers)
        with connection.getresponse() as answer:
            answer.text = answer.read().decode()
        connection.close()
        for cookie in answer.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return answer


def test_the_documented_set_up_from_its_checks_to_an_outage(start_server, tmp_path):
    with scratch_services(durable=False) as (postgres, redis):
        urls = {"DATABASE_URL": postgres.create_database(), "REDIS_URL": redis.url}
        server = start_server(env=documented_settings(**urls, PLAYGROUND_METRICS_TOKEN=TOKEN))
        browser, key = Browser(server), host_key(server.folder / "data")
        check_deployment(server)
        console, secrets = host_a_room(browser, key)
        check_metrics(browser, console)
        check_a_socket_through_nginx(browser, console, tmp_path)

        def readiness():
            answer = browser.ask("/readyz", headers={})
            return answer.status, json.loads(answer.text)

        assert readiness() == (200, {"database": "ok", "redis": "ok"})
        redis.kill()
        assert readiness() == (503, {"database": "ok", "redis": "down"})
        postgres.kill()
        page = browser.ask(console)
        assert (page.status, page.headers["Retry-After"]) == (503, "5")
        assert readiness() == (503, {"database": "down", "redis": "down"})
        assert browser.ask("/healthz", headers={}).status == 200

    log = server.log.read_text()
    lines = [json.loads(line) for line in log.splitlines()]
    assert not [secret for secret in [key, TOKEN, "192.0.2.7", *secrets] if secret in log]
    [opened] = [line for line in lines if line.get("method") == "POST"]
    assert (opened["route"], opened["status"]) == ("/class/", 302)
    assert opened["ms"] > 0
    assert len([line for line in lines if line["logger"] == "playground.ops.outages"]) == 1


def check_deployment(server):
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    env = server.env | {"DJANGO_SETTINGS_MODULE": "playground.server.settings"}
    said = subprocess.check_output(command, env=env, cwd=ROOT, text=True, timeout=PATIENCE_SECONDS)
    assert said == "System check identified no issues (1 silenced).\n"


def host_a_room(browser, key):
    """Gives the console's path, and the room's secrets."""
    assert browser.ask("/class/", headers={}).headers["Location"] == f"{SITE}/class/"
    assert "max-age=31536000" in browser.ask("/class/").headers["Strict-Transport-Security"]
    console = browser.ask("/class/", {"key": key}).headers["Location"]
    page = browser.ask(console).text
    link = re.search(rf'data-private-link="{SITE}([^"]+)', page)[1]
    assert browser.ask(link).status == 302
    code = re.search(r'class="code">([^<]+)', page)[1]
    assert browser.ask(f"/join/{code}").status == 302
    assert len(browser.cookies) >= 3
    assert all(cookie["secure"] for cookie in browser.cookies.values())
    return console, [code, link.split("/")[-1], console.split("/")[2]]


def check_a_socket_through_nginx(browser, console, folder):
    nginx = Nginx(folder, [browser.port]).start()
    context = ssl.create_default_context(cafile=folder / "certificate.pem")
    context.check_hostname = False
    options = {"ssl": context, "additional_headers": browser.headers(), "proxy": None}
    try:
        with (
            socket.create_connection(("127.0.0.1", nginx.tls_port)) as opened,
            connect(f"wss://another-name.test/ws{console}", sock=opened, **options) as wall,
        ):
            assert json.loads(wall.recv(PATIENCE_SECONDS))["type"] == "frame"
    finally:
        nginx.kill()


def check_metrics(browser, console):
    address = f"ws://127.0.0.1:{browser.port}/ws{console}"
    with connect(address, additional_headers=browser.headers(), proxy=None) as wall:
        wall.recv(PATIENCE_SECONDS)
        assert browser.ask("/metrics", headers={}).status == 404
        text = browser.ask("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
    families = {each.name: each.samples for each in text_string_to_metric_families(text)}
    assert sum(sample.value for sample in families["playground_sockets"]) == 1
    assert [sample.value for sample in families["playground_job_queue"]] == [0, 0]
    documented = re.findall(r"\| `(playground_\w+)", (ROOT / "docs/deployment.md").read_text())
    assert set(documented) == {name for name in families if not name.endswith("_created")} - {
        name for name in families if name.startswith("process_")
    }
