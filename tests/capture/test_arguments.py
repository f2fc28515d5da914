from io import StringIO

import pytest

import acmotion
from acmotion import InputError
from tests.kit.paths import DEMO


def test_a_capture_of_the_wrong_type():
    replayed = acmotion.replay(DEMO)
    for call in (acmotion.replay, acmotion.diagnose, acmotion.read_messages):
        for capture in (None, b"bytes", StringIO(), replayed):
            with pytest.raises(InputError, match="a capture is a path"):
                call(capture)


def test_one_server_port_needs_no_list():
    assert list(acmotion.read_messages(DEMO, server_ports=9000))
