"""A motion index that is past the list is kept, warned of, and sent on as it came."""

import json
from io import BytesIO

import pytest

import acmotion
from acmotion.core.content.commands import INVALID, READY
from acmotion.core.messages import movements
from acmotion.core.messages.actions import MoveToState
from acmotion.core.messages.states import Action, InterpretedState, RawState
from acmotion.core.messages.updates import PositionAndMovement, UpdateMotion, UpdatePosition
from tests.kit.captures import DRUDGE, capture_of, create, login
from tests.kit.cli import run_cli
from tests.kit.paths import DATA
from tests.kit.positions import at

UNKNOWN = 0x1A5
AXES = ["style", "forward_command", "sidestep_command", "turn_command"]
STATES = [(InterpretedState(**{axis: UNKNOWN}), axis) for axis in AXES]
STATES += [(InterpretedState(actions=[Action(READY), Action(UNKNOWN)]), "command")]
MOVEMENTS = [(movements.InterpretedMovement(state), field) for state, field in STATES] + [
    (movement, "style")
    for movement in (
        movements.InterpretedMovement(style=UNKNOWN),
        movements.MoveToObject(1, at(), movements.MoveParams(), style=UNKNOWN),
        movements.MoveToPosition(at(), movements.MoveParams(), style=UNKNOWN),
        movements.TurnToObject(1, 0.0, movements.TurnParams(), style=UNKNOWN),
        movements.TurnToHeading(movements.TurnParams(), style=UNKNOWN),
    )
]
MESSAGES = [
    (*sent, field)
    for movement, field in MOVEMENTS
    for sent in (
        ("s2c", UpdateMotion(DRUDGE, movement)),
        ("s2c", PositionAndMovement(UpdatePosition(DRUDGE, at()), UpdateMotion(DRUDGE, movement))),
        create(DRUDGE, "Drudge", at(), movement=movement),
    )
] + [("c2s", MoveToState(RawState(actions=[Action(UNKNOWN)]), at()), "command")]


@pytest.mark.parametrize(("direction", "message", "field"), MESSAGES)
def test_wherever_it_stands(direction, message, field):
    reader = acmotion.read_messages(BytesIO(capture_of([*login(), (1, direction, message)])))
    *_, record = reader
    text = json.dumps(record.to_dict())
    assert f'"{field}": "0x{INVALID:08X}"' in text
    assert f'"{field}_index": {UNKNOWN}' in text
    assert text.count("_index") == 1
    assert acmotion.encode_message(record.message) == bytes(message)
    assert acmotion.encode_message(json.loads(text)) == bytes(message)
    assert [(each.kind, each.count) for each in reader.warnings] == [("unknown_motion", 1)]


def test_a_command_that_is_put_in_its_place_is_sent_instead():
    message = acmotion.decode_message(bytes(UpdateMotion(DRUDGE, MOVEMENTS[1][0])), "s2c")
    message.movement.state.forward_command = READY
    state = acmotion.decode_message(bytes(message), "s2c").movement.state
    assert (state.forward_command, state.forward_command_index) == (READY, None)


def test_decode_prints_the_number_and_warns():
    done = run_cli("decode", DATA / "cases" / "unknown-motion.pcap")
    (action,) = json.loads(done.stdout.splitlines()[-1])["movement"]["state"]["actions"]
    assert (action["command"], action["command_index"]) == ("0x80000000", UNKNOWN)
    assert "unknown index" in done.stderr
    assert "packet 7: index 421, or 0x1A5" in done.stderr
