"""Let phones join: what it changes, and who may press it."""

import socket
import sys

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.classroom import Host, Student
from tests.support.laptop import LAN_ADDRESS, with_a_network

BUTTON = "Let phones join"


def state(host):
    return host.visitor.get(host.path + "phones").json()["state"]


def is_listening(address, server):
    with socket.socket() as probe:
        return probe.connect_ex((address, server.port)) == 0


def phone_of(server, visit):
    phone = visit(server)
    phone.url = f"http://{LAN_ADDRESS}:{server.port}"
    return phone


def test_one_click_does_all_that_lan_does(start_server, visit):
    server = start_server(command=with_a_network())
    host, stranger, phone = Host(visit(server)), visit(server), phone_of(server, visit)
    by_address = {"Host": f"{LAN_ADDRESS}:{server.port}"}
    assert (state(host), stranger.get("/", headers=by_address).status) == ("private", 400)

    assert stranger.post(host.path + "phones", {}).status == 403
    assert host.visitor.get(host.path + "phones", data=b"no=token").status == 403
    for header in ({"Origin": "http://elsewhere.test"}, {"Via": "a proxy"}):
        assert host.visitor.post(host.path + "phones", {}, header).status == 403
    with socket.create_server((LAN_ADDRESS, server.port)):
        assert "Another program uses port" in host.visitor.post(host.path + "phones", {}).text
    assert (state(host), is_listening(LAN_ADDRESS, server)) == ("private", False)
    assert stranger.get("/metrics").status == 200

    console = host.visitor.post(host.path + "phones", {})
    assert f"{LAN_ADDRESS}:{server.port}/join" in console.text
    assert state(host) == "waiting"
    host.command("lock", False)  # Its socket has stayed open.
    assert Student(phone, host, "Ada").me["name"] == "Ada"
    assert state(host) == "arrived"

    assert Host(host.visitor).code
    for visitor in (stranger, phone):
        assert visitor.post("/class/", {}).status == 403
        assert visitor.get("/metrics").status == 404
        assert visitor.get("/", headers={"Host": "elsewhere.test"}).status == 400
    with pytest.raises(InvalidStatus, match="403"):
        phone.connect(host.path, origin="http://elsewhere.test")

    # A host by the private link has no host key, and the button gives none any more.
    assert phone.get(host.private_link).status == 200
    assert phone.post(host.path + "phones", {}).status == 403
    assert phone.post("/class/", {}).status == 403


def test_our_own_listener_makes_way(start_server, visit):
    """On Linux it keeps the wider one from binding, as it does here."""
    command = with_a_network(everywhere="localhost")
    host = Host(visit(start_server(command=command)))
    assert host.visitor.post(host.path + "phones", {}).status == 200
    assert state(host) == "waiting"
    host.command("lock", True)


@pytest.mark.one_process
def test_bind_keeps_the_site_where_it_is(server, visit):
    host = Host(visit())
    assert BUTTON not in host.visitor.get(host.path + "host/").text
    assert host.visitor.post(host.path + "phones", {}).status == 403
    assert state(host) == "closed"


def test_runserver_has_the_button_too(start_server, visit):
    command = [sys.executable, "manage.py", "runserver", "--noreload", "{port}"]
    server = start_server(
        command=command, env={"DJANGO_SETTINGS_MODULE": "playground.server.settings"}
    )
    assert state(Host(visit(server))) == "private"


@pytest.mark.one_process
def test_only_a_host_at_the_server_sees_the_data_folder(server, visit):
    host, folder = Host(visit()), str((server.folder / "data").resolve())
    assert folder in host.visitor.get(host.path + "host/").text
    assert folder not in host.visitor.get(host.path + "host/", headers={"Via": "a proxy"}).text
