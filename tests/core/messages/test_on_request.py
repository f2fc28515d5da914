"""Chat, using things and making a character: decoded exactly, but only when asked for."""

import json
from io import BytesIO

import pytest

import acmotion
from acmotion.capture.writer import build_capture
from acmotion.core.messages import hearing, using
from acmotion.core.messages.login import CharacterList
from acmotion.core.traffic.traffic import concerns_motion
from acmotion.core.transport.making import request_for
from tests.kit.cli import run_cli
from tests.kit.wire_vectors import action_vectors

OLDER_TYPES = {"update_motion", "player_teleport", "account_boot"}
PLAYER = 0x50000001


def assert_exact(vectors):
    for vector in vectors:
        data, direction = bytes.fromhex(vector["hex"]), vector["direction"]
        message = acmotion.decode_message(data, direction, all_types=True)
        assert message.to_dict() == vector["decoded"], vector["name"]
        assert bytes(message) == acmotion.encode_message(vector["decoded"]) == data, vector["name"]
        if message.type not in OLDER_TYPES:
            assert acmotion.decode_message(data, direction).type.startswith("unknown")
            assert not concerns_motion(message)


def test_the_vectors_decode_and_encode_exactly():
    assert len(action_vectors()) == 57
    assert_exact(action_vectors())


def test_so_do_those_with_aces_own_sentences(ace_wire):
    assert len(action_vectors(ace_wire)) == 64
    assert_exact(action_vectors(ace_wire))


@pytest.mark.parametrize(
    ("message", "direction", "layout"),
    [
        (using.ChangeCombatMode(8, 1), "c2s", "b1f70000 01000000 53000000 08000000"),
        (using.CastUntargeted(1635, 1), "c2s", "b1f70000 01000000 48000000 63060000"),
        (
            using.CastTargeted(PLAYER, 1635, 1),
            "c2s",
            "b1f70000 01000000 4a000000 01000050 63060000",
        ),
        (using.Recall(using.LIFESTONE_RECALL, 1), "c2s", "b1f70000 01000000 63000000"),
        (using.PlayEffect(PLAYER, 0x74, 1.0), "s2c", "55f70000 01000050 74000000 0000803f"),
        (hearing.ServerMessage("hi", 5), "s2c", "e0f70000 02006869 05000000"),
        (
            hearing.TransientText(PLAYER, "hi", 2),
            "s2c",
            "b0f70000 01000050 02000000 eb020000 02006869",
        ),
        (
            hearing.HearRangedSpeech("hi", "Al", PLAYER, 1.0, 2),
            "s2c",
            "bc020000 02006869 0200416c 01000050 0000803f 02000000",
        ),
    ],
)
def test_types_without_vectors_follow_the_specification(message, direction, layout):
    data = bytes.fromhex(layout)
    assert_exact(
        [{"name": layout, "hex": data.hex(), "direction": direction, "decoded": message.to_dict()}]
    )


def test_the_clients_request_for_a_character_is_one_that_ace_accepted():
    request = request_for("Test Maker", CharacterList([], account="maker"))
    assert request.encode().hex() == action_vectors()[0]["hex"]


def test_a_short_message_is_an_error_alone_and_stays_unknown_in_a_capture():
    short = bytes(hearing.ServerMessage("hello", 0))[:8]
    with pytest.raises(acmotion.InputError, match="0xF7E0 ends early"):
        acmotion.decode_message(short, "s2c", all_types=True)
    (record,) = acmotion.read_messages(BytesIO(build_capture([(0, "s2c", short)])), all_types=True)
    assert (record.message.type, bytes(record.message)) == ("unknown", short)


def test_every_message_of_aces_encodes_back_and_the_counts_stay(ace_sessions):
    types = set()
    for path in ace_sessions.glob("*.pcap"):
        plain, full = (acmotion.read_messages(path, all_types=each) for each in (False, True))
        for old, new in zip(plain, full, strict=True):
            assert bytes(old.message) == bytes(new.message)
            types.add(new.message.type)
        assert plain.counts == full.counts
    assert {"popup", "weenie_error_with_string", "server_message", "use", "talk"} <= types


def test_decode_prints_chat_only_with_all_and_reads_it_back(tmp_path):
    speech = hearing.HearSpeech("\x1b[2J<b>", "Al", PLAYER, 2)
    capture, lines = tmp_path / "chat.pcap", tmp_path / "chat.jsonl"
    capture.write_bytes(build_capture([(0, "s2c", speech)]))
    assert run_cli("decode", capture).stdout == ""
    printed = run_cli("decode", capture, "--all").stdout
    assert json.loads(printed).items() >= speech.to_dict().items()
    assert "\x1b" not in printed + run_cli("decode", capture, "--all", "--text").stdout
    lines.write_text(printed, encoding="utf-8")
    assert run_cli("decode", lines, "--all").stdout == printed
