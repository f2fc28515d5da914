import pytest

from tests.core.inbound.feed import Feed


@pytest.fixture
def feed():
    return Feed()
