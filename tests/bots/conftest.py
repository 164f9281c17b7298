import sys

import pytest

from tests.support.bots import SocketBot
from tests.support.classroom import Host
from tests.support.server import Server

IMPATIENT = {"ABSENT_SECONDS": 2, "LAG_SECONDS": 0.2, "SAVE_TALLY_SECONDS": 0.1}


def server_command(**changes):
    """Starts a server with other values in bots/limits.py."""
    program = "from playground import cli; from playground.bots import limits; "
    program += f"vars(limits).update({changes!r}); cli.main()"
    return [sys.executable, "-c", program, "--no-browser", "--port", "{port}"]


@pytest.fixture(scope="session")
def impatient_server(tmp_path_factory):
    """Its short limits save waiting. A test that kills it starts it again."""
    folder = tmp_path_factory.mktemp("impatient")
    server = Server(folder, command=server_command(**IMPATIENT)).skip_migrating().start()
    yield server
    server.kill()
    assert "Traceback" not in server.read_log(), server.read_log()


@pytest.fixture
def host(visit):
    return Host(visit())


@pytest.fixture
def enter(visit, host):
    def enter_room(name, game="2048"):
        return SocketBot(visit(), host.path, name, game)

    return enter_room
