"""nginx takes each connection to the owner of its room, and to nobody else."""

import contextlib
import http.client
import http.server
import json
import socket
import ssl
import threading
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.urls import get_resolver

from playground.bench.services import Nginx
from playground.server.owners import ROOM_OF_A_GET, ROOM_OF_A_POST
from tests.support.client import PATIENCE_SECONDS
from tests.support.school import School
from tests.support.server import free_port

pytestmark = pytest.mark.services

# nginx takes the two servers in turn, so this many requests begin at each.
BOTH = range(4)


@pytest.fixture(scope="module")
def site(services, tmp_path_factory):
    postgres, redis = services
    env = {"DATABASE_URL": postgres.create_database(), "REDIS_URL": redis.url}
    env |= {"PLAYGROUND_LOG": "json"}
    school = School(tmp_path_factory.mktemp("school"), env).start()
    yield school
    school.kill()
    assert '"errors"' not in school.read_log(), school.read_log()


class Room:
    """Nobody owns it until something needs it loaded."""

    def __init__(self, site, host):
        self.site, self.host = site, host
        self.console = urlsplit(host.post("/class/", {}).url).path
        self.path = self.console.removesuffix("host/")
        self.id = self.path.split("/")[2]

    def open_wall(self, url=None):
        usual, self.host.url = self.host.url, url or self.host.url
        try:
            wall = self.host.connect(self.console)
        finally:
            self.host.url = usual
        wall.receive("frame")
        return wall

    def add(self, name, headers=None, **before):
        return self.host.post(self.path + "roster", before | {"add": 1, "names": name}, headers)

    def lease_to(self, address, seconds):
        self.site.run_sql(
            "INSERT INTO cluster_ownership (domain, node, address, token, expires) "
            "VALUES (?, 'other', ?, ?, now() + ? * interval '1 second')",
            *(f"room:{self.id}", address, self.id, seconds),
        )

    def column(self, query):
        return sorted(row[0] for row in self.site.run_sql(query, self.id))

    def names(self):
        return self.column("SELECT name FROM classroom_student WHERE room_id = ?")

    def owners(self):
        return self.column("SELECT address FROM cluster_ownership WHERE domain = 'room:' || ?")


@pytest.fixture
def room(site, visit):
    return Room(site, visit(site))


@pytest.fixture
def silent():
    """A listener that answers nobody, like a frozen server."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


def address_of(program):
    return f"127.0.0.1:{program.port}"


def logged(server, **fields):
    lines = map(json.loads, server.read_log().splitlines())
    return [line for line in lines if fields.items() <= line.items()]


def assert_hides_addresses(site, answer):
    text = f"{answer.headers}{answer.text}"
    assert "playground-owner" not in text.lower()
    assert not [server for server in site.servers if address_of(server) in text]


def test_the_routes_that_need_a_room_exist():
    for name in ROOM_OF_A_GET | ROOM_OF_A_POST:
        namespace, route = name.split(":")
        assert route in get_resolver().namespace_dict[namespace][1].reverse_dict, name


def test_a_large_post_arrives_whole_and_runs_once_at_the_owner(site, room):
    room.open_wall(site.servers[1].url)
    route = {"method": "POST", "route": "/class/<slug:room_id>/roster"}
    before = [len(logged(server, **route)) for server in site.servers]
    for number in BOTH:
        # nginx keeps a body of this size in a file, and the name is at its very end.
        answer = room.add(f"Ada {number}", padding="x" * 900_000)
        assert (answer.status, answer.headers.get_content_type()) == (200, "text/html")
        assert_hides_addresses(site, answer)
    assert room.names() == [f"Ada {number}" for number in BOTH]
    after = [len(logged(server, **route)) for server in site.servers]
    assert after == [before[0], before[1] + len(BOTH)]
    assert room.owners() == [address_of(site.servers[1])]


def test_a_relay_reaches_the_room_in_its_link_over_tls(site, room):
    room.open_wall()
    [code] = room.column("SELECT code FROM classroom_room WHERE id = ?")
    context = ssl.create_default_context(cafile=site.folder / "certificate.pem")
    context.check_hostname = False
    for number in BOTH:
        asked = {"version": 1, "link": f"{site.url}/join/{code}", "name": f"Bot {number}"}
        connection = http.client.HTTPSConnection(
            "127.0.0.1", site.nginx.tls_port, timeout=PATIENCE_SECONDS, context=context
        )
        with contextlib.closing(connection):
            connection.request("POST", "/bots/enter", json.dumps(asked))
            answer = connection.getresponse()
            assert (answer.status, answer.headers["Content-Type"]) == (200, "application/json")
    assert room.names() == [f"Bot {number}" for number in BOTH]


def test_a_private_link_reaches_its_room(site, room, visit):
    room.open_wall()
    [token] = room.column("SELECT host_token FROM classroom_room WHERE id = ?")
    for colleague in [visit(site) for _ in BOTH]:
        answer = colleague.get(f"/class/host/{token}")
        assert (answer.status, answer.url) == (200, site.url + room.console)
        colleague.get("/healthz")  # A third request, so that the next link begins elsewhere.


def test_a_client_cannot_steer_nginx(site, room, silent):
    room.open_wall()
    forged = {
        "Playground-Owner": f"127.0.0.1:{silent.getsockname()[1]}",
        "X-Accel-Redirect": "@owner",
    }
    for number in BOTH:
        assert room.add(f"Ada {number}", forged).status == 200
    for _ in BOTH:
        cookie = "; ".join(f"{each.name}={each.value}" for each in room.host.cookies)
        headers = forged | {"Cookie": cookie}
        assert room.host.connect(room.console, additional_headers=headers).receive("frame")
    for path in ("/@owner", "/ws" + room.console, "/ws/nothing"):
        answer = ask(site.port, path, forged | {"Connection": "playground-lookup"})
        assert answer.status == 404
        assert_hides_addresses(site, answer)
    silent.setblocking(False)
    with pytest.raises(BlockingIOError):
        silent.accept()


def ask(port, path, headers):
    """Unlike urllib, this leaves the Connection header as it is given."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)
    with contextlib.closing(connection):
        connection.request("GET", path, headers=headers)
        answer = connection.getresponse()
        answer.text = answer.read().decode()
    return answer


@pytest.mark.parametrize("owner", ["dead", "frozen", "restarted"])
@pytest.mark.parametrize("kind", ["post", "socket"])
def test_a_connection_waits_for_the_lease_of_an_owner_that_is_gone(site, room, silent, owner, kind):
    port = {"dead": free_port(), "frozen": silent.getsockname()[1]}.get(owner, site.servers[0].port)
    room.lease_to(f"127.0.0.1:{port}", seconds=1)
    if kind == "post":
        assert room.add("Ada").status == 200
        assert room.names() == ["Ada"]
    else:
        room.open_wall()
    assert room.owners()[0] in map(address_of, site.servers)


def test_nginx_ends_a_circle_of_redirects(site, room):
    class Misdirecting(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(421)
            self.send_header("X-Accel-Redirect", "@owner")
            self.send_header("Playground-Owner", address)
            self.end_headers()

    with http.server.HTTPServer(("127.0.0.1", 0), Misdirecting) as other:
        threading.Thread(target=other.serve_forever, args=[0.01], daemon=True).start()
        address = f"127.0.0.1:{other.server_port}"
        room.lease_to(address, seconds=PATIENCE_SECONDS)
        answer = room.add("Ada")
        other.shutdown()
    assert (answer.status, room.names()) == (500, [])
    assert address not in f"{answer.headers}{answer.text}"


@pytest.fixture
def other_proxy(site, tmp_path):
    """It sends everything to the first server."""
    source = Path(__file__).with_name("nginx-without-routing.conf")
    nginx = Nginx(tmp_path, [site.servers[0].port], source).start()
    yield nginx
    nginx.kill()


def connect_through(proxy, room):
    """That configuration drops the port from the Host header, so the origin must lack it too."""
    room.host.url = f"http://{address_of(proxy)}"
    return room.host.connect(room.console, origin="http://127.0.0.1")


def test_one_server_needs_no_routing(room, other_proxy):
    wall = connect_through(other_proxy, room)
    wall.receive("frame")
    assert room.add("Ada").status == 200
    assert wall.until(lambda frame: frame["students"])["students"][0]["name"] == "Ada"


def test_behind_a_proxy_without_routing_a_server_says_what_to_change(site, room, other_proxy):
    room.open_wall(site.servers[1].url)
    error = connect_through(other_proxy, room).receive("error")
    assert (error["code"], "deploy/nginx.conf" in error["message"]) == ("busy", True)
    answer = room.add("Ada", {"Accept": "text/html"})
    assert (answer.status, "deploy/nginx.conf" in answer.text, room.names()) == (503, True, [])
    [complaint] = logged(site.servers[0], logger="playground.cluster.routing")
    assert "deploy/nginx.conf" in complaint["message"]

    forged = {"Connection": "playground-lookup, playground-routing"}
    for path, status in [("/ws" + room.console, 404), (room.path + "season/1", 503)]:
        answer = ask(other_proxy.port, path, forged)
        assert answer.status == status
        assert_hides_addresses(site, answer)


def test_a_server_that_stops_hands_its_rooms_over(site, room):
    staying, stopping = site.servers
    room.open_wall(stopping.url)
    stopping.process.terminate()
    stopping.process.wait(PATIENCE_SECONDS)
    assert room.owners() == []
    for number in BOTH:
        assert room.add(f"Ada {number}").status == 200
    assert len(room.open_wall().frame["students"]) == len(BOTH)
    assert room.owners() == [address_of(staying)]
