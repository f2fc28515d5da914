import pytest

from tests.rigs import new_world


@pytest.fixture
def world():
    return new_world()
