import json
import math

import pytest

from acmotion.capture.writer import build_capture
from acmotion.core.content.commands import HAND_COMBAT
from acmotion.core.messages.message import UnknownMessage
from acmotion.core.messages.movements import MoveParams, MoveToObject
from acmotion.core.messages.objects import CreateObject
from acmotion.core.messages.physics import Physics
from acmotion.core.messages.speaking import Talk
from acmotion.core.messages.updates import UpdateMotion, VectorUpdate
from tests.kit.captures import DRUDGE, PLAYER, RUN_KEYS, create, keys, login, outing, saved
from tests.kit.cli import run_cli
from tests.kit.pcaps import (
    TWO_CLIENTS,
    ids_in,
)
from tests.kit.positions import at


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


def decoded(tmp_path, *flags):
    done = run_cli("decode", saved(tmp_path, outing()), *flags)
    return [(row["time"], row["type"]) for row in map(json.loads, done.stdout.splitlines())]


def test_filters_narrow_by_object_time_and_type(tmp_path):
    assert decoded(tmp_path, "--object", "drudge", "--from", "0:01", "--to", 3) == [
        (1.8, "update_position"),
        (2.8, "update_position"),
    ]
    assert decoded(tmp_path, "--object", "player", "--type", "move-to-state,create_object") == [
        (0.0, "create_object"),
        (1.0, "move_to_state"),
        (3.0, "move_to_state"),
    ]
    assert decoded(tmp_path, "--object", "80000002") == [(0.0, "create_object")]


def test_naming_a_type_of_chat_finds_it(tmp_path):
    capture = saved(tmp_path, [*login(), (1.0, "c2s", Talk("Hail", 1))])
    assert json.loads(run_cli("decode", capture, "--type", "talk").stdout)["text"] == "Hail"
    assert run_cli("decode", capture, "--type", "unknown_action").stdout
    assert "Hail" not in run_cli("decode", capture).stdout


@pytest.mark.parametrize(
    ("flags", "hint"), [(("--type", "jmp"), "'jump'"), (("--object", "Drudg"), "'Drudge'")]
)
def test_a_misspelt_filter_is_an_error(tmp_path, flags, hint):
    done = run_cli("decode", saved(tmp_path, outing()), *flags)
    assert (done.returncode, done.stdout) == (2, "")
    assert f"did you mean {hint}" in done.stderr


def test_text_gives_names_and_is_inert(tmp_path):
    chase = MoveToObject(PLAYER, at(), MoveParams(flags=0x400082), 1.5, style=HAND_COMBAT)
    events = [
        *login(),
        (0.0, *create(DRUDGE, "Drudge\x1b[2J", at())),
        (61.25, "s2c", UpdateMotion(DRUDGE, chase, movement_seq=7)),
        (62.0, *keys(RUN_KEYS, at())),
    ]
    lines = run_cli("decode", saved(tmp_path, events), "--text").stdout.splitlines()
    assert "physics_state 0x00400C08 (report_collisions gravity lighting_on edge_slide)" in lines[2]
    assert lines[3].startswith(r" 1:01.250      3  server  update_motion  0x80000001 Drudge\x1b[2J")
    for words in "stance HandCombat", "0x00400082 (can_run sticky 0x400000)", "movement 7":
        assert words in lines[3]
    assert "client  move_to_state  0x50000001 Scout" in lines[4]
    assert "hold_key run, forward WalkForward" in lines[4]
