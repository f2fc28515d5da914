import pytest

from tests.kit.keyboard import Keyboard


@pytest.fixture
def game():
    return Keyboard()
