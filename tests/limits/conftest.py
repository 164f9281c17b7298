import pytest

from tests.support.roles import Cast


@pytest.fixture
def cast(server, visit):
    return Cast(server, visit)
