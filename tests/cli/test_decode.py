import json
import math

from acmotion.capture.writer import build_capture
from acmotion.core.messages.message import UnknownMessage
from acmotion.core.messages.objects import CreateObject
from acmotion.core.messages.physics import Physics
from acmotion.core.messages.updates import VectorUpdate
from tests.kit.cli import run_cli
from tests.kit.pcaps import (
    TWO_CLIENTS,
    ids_in,
)


def test_decode_prints_inert_json_and_warns(tmp_path):
    messages = [
        CreateObject(1, Physics(), name="\x1b[2J\x9dé"),
        VectorUpdate(1, (math.nan, math.inf, 0.1)),
        UnknownMessage(0xF7E0),
        b"\x48\xf7\0\0",
    ]
    (tmp_path / "a").write_bytes(build_capture((0, "s2c", message) for message in messages))
    done = run_cli("decode", tmp_path / "a")
    created, moved = map(json.loads, done.stdout.splitlines())
    assert (created["name"], moved["velocity"]) == (messages[0].name, [None, None, 0.1])
    assert done.stdout.isascii()
    assert "malformed message was skipped (once, at packet 3: message 0xF748 ends" in done.stderr
    assert done.returncode == 0


def test_decode_chooses_a_client_and_refuses_bad_input(tmp_path):
    (tmp_path / "a").write_bytes(TWO_CLIENTS)
    done = run_cli("decode", tmp_path / "a", "--client", 2, "--server-port", 9000)
    assert ids_in([json.loads(done.stdout)]) == [2]
    done = run_cli("decode", __file__)
    assert (done.returncode, done.stdout) == (2, "")
    assert "is not a capture" in done.stderr
