import pytest

from tests.core.inbound.fed_world import FedWorld


@pytest.fixture
def feed():
    return FedWorld()
