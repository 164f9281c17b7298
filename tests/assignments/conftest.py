import pytest

from tests.support.assignments import assign
from tests.support.classroom import Host, Student


@pytest.fixture
def host(visit):
    """Has assigned minimax, for 10 points and until tomorrow."""
    host = Host(visit())
    assert assign(host).status == 200
    return host


@pytest.fixture
def join(visit, host):
    return lambda name: Student(visit(), host, name)
