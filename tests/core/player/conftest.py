import pytest

from tests.core.player.keyboard import Keyboard


@pytest.fixture
def game():
    return Keyboard()
