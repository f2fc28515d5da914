import pytest

from tests.tiny_content import Level, glider


@pytest.fixture
def level():
    return Level()


@pytest.fixture
def smooth():
    return Level(glider())
