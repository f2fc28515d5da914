import pytest

from tests.kit.tiny_content import Level, glider


@pytest.fixture
def level():
    return Level()


@pytest.fixture
def smooth():
    return Level(glider())
