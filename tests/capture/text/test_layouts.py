import pytest

import acmotion
from acmotion.capture.text.layouts import MESSAGE_CLASSES, kinds_of
from tests.kit.captures import DRUDGE, motion
from tests.kit.wire_vectors import message_vectors


def test_every_vector_is_encoded_from_its_dictionary():
    for vector in message_vectors():
        data = acmotion.encode_message(vector["decoded"])
        decoded = acmotion.decode_message(bytes.fromhex(vector["hex"]), vector["direction"])
        assert acmotion.decode_message(data, vector["direction"]) == decoded, vector["name"]
        if vector["direction"] == "c2s":
            assert data.hex() == vector["hex"].lower(), vector["name"]


@pytest.mark.parametrize("cls", MESSAGE_CLASSES.values())
def test_every_field_of_every_message_can_be_read(cls):
    assert list(kinds_of(cls)) == cls.FIELDS.split()


def edited(path, value):
    fields = part = motion(DRUDGE, 1)[1].to_dict()
    *steps, last = path.split(".")
    for step in steps:
        part = part[step]
    if value is ...:
        del part[last]
    else:
        part[last] = value
    return fields


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("movement.state.forward_command", "runforward"),
        ("movement.state.forward_speed", 1),
        ("object_id", DRUDGE),
        ("object_id", "80000001"),
        ("movement_seq", 1.0),
        ("time", 12.5),
    ],
)
def test_a_value_may_be_written_as_people_do(path, value):
    assert acmotion.encode_message(edited(path, value)) == bytes(motion(DRUDGE, 1)[1])


@pytest.mark.parametrize(
    ("path", "value", "problem"),
    [
        ("type", "update_moton", "did you mean 'update_motion'"),
        ("type", ..., "is missing"),
        ("movement_seq", ..., "is missing"),
        ("movement_seq", 65536, "from 0 to 65535, not 65536"),
        ("movement_seq", True, "not True"),
        ("autonomous", "false", "true or false"),
        ("object_id", "Drudge", "is not an id"),
        ("movement.kind", "fly", "choose from interpreted, "),
        ("movement.state", [], "an object with named fields"),
        ("movement.state.forward_sped", 2, "did you mean 'forward_speed'"),
        ("movement.state.forward_speed", "2,5", "must be a number"),
        ("movement.state.forward_speed", 1e39, "fits in 32 bits"),
        ("movement.state.forward_command", "0x00000007", "its whole id"),
        ("movement.state.actions", [{}] * 32, "at most 31"),
    ],
)
def test_a_wrong_value_is_an_error_that_names_its_field(path, value, problem):
    with pytest.raises(acmotion.InputError, match=f"^{path}: .*{problem}"):
        acmotion.encode_message(edited(path, value))


def test_an_error_in_a_list_names_the_item():
    action = {"command": "Wave", "stamp": 1 << 15, "autonomous": False, "speed": 1}
    with pytest.raises(acmotion.InputError, match=r"^movement.state.actions\[0\].stamp: "):
        acmotion.encode_message(edited("movement.state.actions", [action]))
