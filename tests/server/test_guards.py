"""CSRF, origin checks, the content security policy and size limits, with and without --lan."""

import gzip
import http.client
import json
import socket

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.server import Server


@pytest.fixture(scope="module")
def lan_server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("lan"), lan=True).skip_migrating().start()
    yield running
    running.kill()


@pytest.fixture(params=["server", "lan_server"])
def site(request):
    return request.getfixturevalue(request.param)


def status_for_host(server, host):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request("GET", "/", headers={"Host": host})
    with connection.getresponse() as answer:
        return answer.status


def test_pages_carry_the_policy(site, visit):
    visitor = visit(site)
    for path in ("/", "/games/", "/backgammon/new", visitor.new_game(mode="local"), "/nowhere"):
        headers = visitor.get(path).headers
        assert headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert headers["X-Content-Type-Options"] == "nosniff"


def test_debug_pages_are_off(site, visit):
    answer = visit(site).get("/nowhere")
    assert answer.status == 404
    assert "URLconf" not in answer.text


def test_forms_need_their_token_and_our_origin(site, visit):
    visitor = visit(site)
    assert visitor.get("/backgammon/new", data=b"mode=local").status == 403
    for origin, status in [("http://elsewhere.test", 403), (site.url, 200)]:
        assert (
            visitor.post("/backgammon/new", {"mode": "local"}, {"Origin": origin}).status == status
        )


@pytest.mark.parametrize("origin", [None, "null", "http://elsewhere.test", "http://127.0.0.1:1"])
def test_sockets_need_our_origin(site, visit, origin):
    visitor = visit(site)
    path = visitor.new_game(mode="local")
    with pytest.raises(InvalidStatus, match="403"):
        visitor.connect(path, origin=origin)


def test_foreign_host_names_are_refused(site):
    assert status_for_host(site, "localhost") == 200
    assert status_for_host(site, "elsewhere.test") == 400
    assert status_for_host(site, "127.0.0.1.elsewhere.test") == 400


def test_only_a_lan_server_answers_to_any_address(server, lan_server):
    # Only the header names that address; the request goes to loopback.
    assert status_for_host(server, "192.0.2.7:8000") == 400
    assert status_for_host(lan_server, "192.0.2.7:8000") == 200
    assert status_for_host(lan_server, "classroom.test") == 200


@pytest.mark.parametrize(
    ("path", "size", "status"),
    [
        (b"/backgammon/new", 2_000_000, b"413"),
        (b"/lab/import", 32_000_000, b"100"),
        (b"/lab/import", 34_000_000, b"413"),
    ],
)
@pytest.mark.one_process  # nginx answers `Expect` itself.
def test_a_large_body_is_refused_before_it_is_sent(server, path, size, status):
    headers = b"Host: localhost\r\nExpect: 100-continue\r\nContent-Length: %d" % size
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(b"POST %s HTTP/1.1\r\n%s\r\n\r\n" % (path, headers))
        answer = connection.recv(1000)
    assert answer.startswith(b"HTTP/1.1 " + status)
    assert (b"takes at most" in answer) == (status == b"413")


def test_the_visitor_cookie_is_hidden_from_scripts(server, visit):
    cookies = visit().get("/").headers.get_all("Set-Cookie")
    [cookie] = [each for each in cookies if each.startswith("visitor")]
    assert "HttpOnly" in cookie
    assert "SameSite=Lax" in cookie


@pytest.mark.parametrize("path", ["/static/common/base.css", "/backgammon/new"])
def test_files_and_pages_are_compressed(visit, path):
    answer = visit().get(path, headers={"Accept-Encoding": "gzip"})
    assert answer.headers["Content-Encoding"] == "gzip"
    assert len(gzip.decompress(answer.body)) > len(answer.body)


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_script_that_sends_too_much_reads_why(server, is_chunked):
    pieces = [bytes(1_000_000)] * 12
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request("POST", "/coach/rollouts", iter(pieces) if is_chunked else b"".join(pieces))
    with connection.getresponse() as answer:
        refusal = json.load(answer)
    assert (answer.status, refusal["code"]) == (413, "oversized")
    assert "at most 1 MB" in refusal["error"]


def test_a_file_allowance_ends_with_its_request(server):
    """The second request on the connection is to another path, which has no allowance."""
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
    statuses = []
    for path in ("/lab/import", "/backgammon/new"):
        connection.request("POST", path, bytes(2_000_000))
        with connection.getresponse() as answer:
            answer.read()
        statuses.append(answer.status)
    assert statuses == [403, 413]
