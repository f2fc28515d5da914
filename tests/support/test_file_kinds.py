"""A file that is given to the wrong function is named for what it is."""

from io import BytesIO

import pytest

import acmotion
from acmotion import InputError
from tests.kit.paths import DEMO, SCENARIO, TRACE


def compare(path):
    return acmotion.compare(TRACE, path)


@pytest.mark.parametrize(
    ("call", "path", "kind"),
    [
        (acmotion.simulate, DEMO, "is a capture"),
        (acmotion.simulate, TRACE, "is a scenario's trace"),
        (acmotion.replay, SCENARIO, "is a scenario,"),
        (acmotion.replay, TRACE, "is a scenario's trace"),
        (acmotion.replay, BytesIO(b"BZh91AY"), "unpack it first"),
        (acmotion.replay, BytesIO(b"GMBU\0\2"), "editcap"),
        (compare, DEMO, "is a capture"),
        (compare, SCENARIO, "is a scenario,"),
    ],
)
def test_a_file_of_another_kind(call, path, kind):
    with pytest.raises(InputError, match=kind):
        call(path)


def test_comparing_a_replays_trace(tmp_path):
    acmotion.replay(DEMO).trace("Scout", end=2).write(tmp_path / "trace.csv")
    with pytest.raises(InputError, match="is a replay's trace"):
        compare(tmp_path / "trace.csv")
