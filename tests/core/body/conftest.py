import pytest

from tests.kit.worlds import new_world


@pytest.fixture
def world():
    return new_world()
