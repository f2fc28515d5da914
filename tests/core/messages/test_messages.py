"""The codec against the vectors."""

import json
import re

import pytest

import acmotion
from acmotion.core.content.commands import INVALID
from acmotion.core.messages import actions, login, patching
from acmotion.core.messages.description import PlayerDescription
from acmotion.core.messages.enchantments import Enchantment
from acmotion.core.messages.message import GameEvent, UnknownMessage
from acmotion.core.messages.movements import InterpretedMovement
from acmotion.core.messages.objects import CreateObject, DeleteObject
from acmotion.core.messages.physics import Physics
from acmotion.core.messages.states import Action, InterpretedState, RawState
from acmotion.core.messages.stats import Attribute, Skill, Vital
from acmotion.core.messages.updates import UpdateMotion, UpdatePosition
from acmotion.core.space.position import Position
from tests.kit.positions import at
from tests.kit.wire_vectors import message_vectors

PLACE = at(110, 120, 100)
VECTORS = message_vectors() + [
    {"name": vector["name"], "direction": "s2c", **vector["ace_broadcast"]}
    for vector in message_vectors()
    if "ace_broadcast" in vector
]
TYPES = sorted({vector["decoded"]["type"] for vector in VECTORS})
CLIENT_CLASSES = {
    kind.type: kind
    for kind in (
        *(actions.MoveToState, actions.AutonomousPosition, actions.Jump, actions.LoginComplete),
        *(login.EnterWorldRequest, login.EnterWorld, login.LogOff),
        *(patching.DddResponse, patching.DddEnd),
    )
}


def round_trip(message, direction="s2c"):
    return acmotion.decode_message(acmotion.encode_message(message), direction)


def build(kind, fields):
    """Make a client's message from its JSON form alone."""
    builders = {
        "position": lambda value: build(Position, value),
        "raw_state": lambda value: build(RawState, value),
        "actions": lambda value: [build(Action, each) for each in value],
        "files": lambda value: [build(patching.DatFile, each) for each in value],
    }

    def convert(name, value):
        if name in builders:
            return builders[name](value)
        if isinstance(value, str) and value.startswith("0x"):
            return int(value, 16)
        return tuple(value) if isinstance(value, list) else value

    return kind(**{name: convert(name, value) for name, value in fields.items() if name != "type"})


def booleans_in(fields):
    """Equality alone would take 1 for true."""
    return re.findall(r'"\w+": (?:true|false)', json.dumps(fields, sort_keys=True))


@pytest.mark.parametrize("kind", TYPES)
def test_vectors_decode_and_encode_back(kind):
    for vector in (each for each in VECTORS if each["decoded"]["type"] == kind):
        data = bytes.fromhex(vector["hex"])
        message = acmotion.decode_message(data, vector["direction"])
        assert message.to_dict() == vector["decoded"], vector["name"]
        assert booleans_in(message.to_dict()) == booleans_in(vector["decoded"]), vector["name"]
        assert acmotion.encode_message(message) == bytes(message) == data, vector["name"]


def test_client_messages_encode_from_their_fields_alone():
    for vector in (each for each in VECTORS if each["direction"] == "c2s"):
        message = build(CLIENT_CLASSES[vector["decoded"]["type"]], vector["decoded"])
        assert message.encode().hex() == vector["hex"], vector["name"]


def test_a_shortened_message_is_an_error_or_has_all_its_fields():
    for vector in {each["decoded"]["type"]: each for each in VECTORS}.values():
        data = bytes.fromhex(vector["hex"])
        for size in range(len(data)):
            try:
                message = acmotion.decode_message(data[:size], vector["direction"])
            except acmotion.InputError:
                continue
            assert message.to_dict() in (vector["decoded"], {"type": "account_boot"})


@pytest.mark.parametrize(
    "message",
    [
        CreateObject(1, Physics(8, InterpretedMovement(), position=PLACE), "Drudge €\x81", 70000),
        PlayerDescription(
            1,
            int_properties={5: -1},
            attributes={"quickness": Attribute(1, 2, 3)},
            vitals={"stamina": Vital(current=4)},
            skills={24: Skill(5)},
            enchantments=[Enchantment(7, spell_set=1), Enchantment(8)],
        ),
        UpdatePosition(1, PLACE, velocity=(1.0, 2.0, 3.0), placement=0),
        login.AccountBanned(5, "why"),
        login.AccountBanned(5),
        patching.BeginPatching(b"anything"),
        UnknownMessage(0xF7E0, b"chat"),
    ],
    ids=lambda message: message.type,
)
def test_messages_made_by_keyword_survive_the_wire(message):
    assert round_trip(message) == message


def test_encoding_follows_a_changed_field():
    message = round_trip(UpdatePosition(1, PLACE))
    message.position = Position(PLACE.cell, PLACE.origin, (0.0, 0.0, 0.0, 1.0))
    assert round_trip(message).position.rotation == (0.0, 0.0, 0.0, 1.0)
    assert message != UpdatePosition(1, PLACE)


def test_any_game_event_names_the_player():
    event = acmotion.decode_message(bytes.fromhex("b0f70000 01000050 02000000 99990000"), "s2c")
    assert isinstance(event, GameEvent)
    assert (event.type, event.object_id) == ("unknown_event", 0x50000001)


def test_bytes_after_the_last_field_are_ignored():
    assert acmotion.decode_message(bytes(DeleteObject(1, 2)) + b"more", "s2c") == DeleteObject(1, 2)


def test_an_unknown_motion_index_is_invalid_but_an_unknown_movement_type_is_an_error():
    message = UpdateMotion(1, InterpretedMovement(InterpretedState(forward_command=0xFFFF)))
    assert round_trip(message).movement.state.forward_command == INVALID
    data = bytearray(bytes(message))
    data[16] = 3
    with pytest.raises(acmotion.InputError, match="0xF74C has the unknown movement type 3"):
        acmotion.decode_message(data, "s2c")


def test_a_huge_count_is_checked_before_anything_is_allocated():
    with pytest.raises(acmotion.InputError, match="ends early"):
        acmotion.decode_message(bytes.fromhex("58f60000 00000000 ffffffff"), "s2c")


def test_mistakes_of_the_caller_are_named():
    with pytest.raises(acmotion.InputError, match="direction"):
        acmotion.decode_message(bytes(4), "up")
    with pytest.raises(acmotion.InputError, match="cannot encode this delete_object"):
        acmotion.encode_message(DeleteObject(1, 70000))


def test_repr():
    assert repr(DeleteObject(0x50000001, 2)) == "DeleteObject(object_id=0x50000001, instance_seq=2)"
