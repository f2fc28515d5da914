"""Messages and small captures for replay, made with our own encoders."""

from io import BytesIO

import acmotion
from acmotion.capture.writer import build_capture
from acmotion.core.content.commands import RUN_FORWARD, WALK_FORWARD
from acmotion.core.messages.actions import AutonomousPosition, MoveToState
from acmotion.core.messages.movements import InterpretedMovement
from acmotion.core.messages.objects import CreateObject, PlayerCreate
from acmotion.core.messages.physics import Physics
from acmotion.core.messages.states import InterpretedState, RawState
from acmotion.core.messages.updates import UpdateMotion, UpdatePosition
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import upright
from tests.kit.positions import at, normalised

PLAYER = 0x50000001
DRUDGE = 0x80000001
OTHER = 0x80000002
WALKING_STATE = 0x400C08
MISSING_ROOM = Position(0x22220100, (10.0, -10.0, 0.0), upright(0.0))
RUN_KEYS = RawState(hold_key=2, forward_command=WALK_FORWARD)


def create(id, name, place, *, table=0x09000008, setup=0x02000FFF, item_type=0x10, **physics):
    physics.setdefault("physics_state", WALKING_STATE)
    described = Physics(position=place, motion_table=table, setup=setup, **physics)
    return "s2c", CreateObject(id, described, name, class_id=id & 0xFF, item_type=item_type)


def login(name="Scout", id=PLAYER, time=0.0):
    return [
        (time, "s2c", PlayerCreate(id)),
        (time, *create(id, name, at(), table=0x09000001, setup=0x02000001)),
    ]


def motion(id, stamp, command=RUN_FORWARD, speed=1.0, **stamps):
    state = InterpretedState(forward_command=command, forward_speed=speed)
    return "s2c", UpdateMotion(id, InterpretedMovement(state), movement_seq=stamp, **stamps)


def position(id, stamp, place, **fields):
    return "s2c", UpdatePosition(id, place, position_seq=stamp, **fields)


def keys(state, place, **fields):
    return "c2s", MoveToState(state, place, **fields)


def report(place, **fields):
    return "c2s", AutonomousPosition(place, **fields)


def runner(id=DRUDGE, name="Drudge", x=105.0, speed=2.65, seconds=5):
    """A creature that runs north, and is reported once a second."""
    events = [(0.0, *create(id, name, at(x))), (0.1, *motion(id, 1))]
    for second in range(1, seconds + 1):
        place = normalised(at(x, 100 + speed * second))
        events.append((0.8 + second, *position(id, second, place)))
    return events


def outing():
    """The player runs for two seconds, beside a drudge and a chest."""
    return [
        *login(),
        *runner(),
        (0.0, *create(OTHER, "Chest", at(90), table=0x09000004, item_type=0x200)),
        (1.0, *keys(RUN_KEYS, at())),
        (2.0, *report(at(y=103.4))),
        (3.0, *keys(RawState(hold_key=2), at(y=107.4))),
        (4.0, *report(at(y=108.2))),
    ]


def capture_of(events):
    return build_capture(sorted(events, key=lambda event: event[0]))


def play(events, **options):
    return acmotion.replay(BytesIO(capture_of(events)), **options)


def saved(folder, events):
    path = folder / "capture.pcap"
    path.write_bytes(capture_of(events))
    return path
