import pytest

from tests.conftest import stop
from tests.support.classroom import Host, Student
from tests.support.server import Server


@pytest.fixture
def host(visit):
    return Host(visit())


@pytest.fixture
def join(visit, host):
    def join_room(name="", **fields):
        return Student(visit(), host, name, **fields)

    return join_room


@pytest.fixture(scope="session")
def spare_server(tmp_path_factory):
    """For the tests that kill a server or break its storage. Each leaves it running."""
    running = Server(tmp_path_factory.mktemp("server")).skip_migrating().start()
    yield running
    stop(running)


@pytest.fixture
def spare_room(spare_server, visit):
    """The spare server, with a room's host and two students."""
    host = Host(visit(spare_server))
    return spare_server, host, [Student(visit(spare_server), host, name) for name in ("Ada", "Bob")]
