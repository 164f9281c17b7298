import pytest
from django.utils import translation


@pytest.fixture(autouse=True)
def _english_afterwards():
    """Django's test client leaves the language of its last request active."""
    yield
    translation.deactivate()
