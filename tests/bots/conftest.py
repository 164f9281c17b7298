import pytest

from tests.support.bots import SocketBot
from tests.support.classroom import Host


@pytest.fixture
def host(visit):
    return Host(visit())


@pytest.fixture
def enter(visit, host):
    def enter_room(name, game="2048"):
        return SocketBot(visit(), host.path, name, game)

    return enter_room
