import pytest

from tests.world.feed import Feed


@pytest.fixture
def feed():
    return Feed()
