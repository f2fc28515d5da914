import pytest

from tests.controller.keyboard import Keyboard


@pytest.fixture
def game():
    return Keyboard()
