import pytest

from tests.support.classroom import Host, Student


@pytest.fixture
def host(visit):
    return Host(visit())


@pytest.fixture
def join(visit, host):
    def join_room(name="", **fields):
        return Student(visit(), host, name, **fields)

    return join_room
