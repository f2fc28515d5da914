"""Builds a capture message by message, counting the stamps, and diagnoses it."""

from collections import Counter
from io import BytesIO

import acmotion
from acmotion.capture.writer import build_capture
from acmotion.core.content.commands import RUN_FORWARD, WALK_FORWARD
from acmotion.core.content.flags import DEFAULT_STATE
from acmotion.core.inbound.creation import CREATURE_ITEM_TYPE
from acmotion.core.messages.actions import AutonomousPosition, MoveToState
from acmotion.core.messages.movements import InterpretedMovement
from acmotion.core.messages.objects import CreateObject, PlayerCreate
from acmotion.core.messages.physics import Physics
from acmotion.core.messages.states import InterpretedState, RawState
from acmotion.core.messages.updates import UpdateMotion, UpdatePosition, VectorUpdate
from acmotion.core.motion.params import RUN_KEY
from tests.kit.positions import FLOOR, at, normalised

PLAYER, OTHER, MONSTER = 0x50000001, 0x50000002, 0x80000001
HUMAN, CRITTER = (0x02000001, 0x09000001), (0x02000002, 0x09000002)
OBSTACLES = 0xA9B3  # a landblock of the proving ground
EAST = 90.0


def facing_east(x, y=100, z=FLOOR, **where):
    return normalised(at(x, y, z, heading=EAST, **where))


def room(cell, x, y, z=0.005):
    return at(x, y, z, block=cell >> 16, room=cell & 0xFFFF, heading=EAST)


class Scene:
    """A player who stands at `home`, and whatever is added. Stamps count up by themselves."""

    def __init__(self, home=None):
        self.messages = []
        self.stamps = Counter()
        self.send(0, PlayerCreate(PLAYER))
        self.create(0, PLAYER, home or facing_east(100, 90), "Hero")

    def send(self, time, message, direction="s2c"):
        self.messages.append((float(time), direction, message))

    def next(self, id, channel):
        self.stamps[id, channel] += 1
        return self.stamps[id, channel]

    def epoch(self, id):
        return {
            "teleport_seq": self.stamps[id, "teleport"],
            "force_position_seq": self.stamps[id, "force"],
        }

    def create(self, time, id, place, name="Other", kind=HUMAN, instance=0):
        physics = Physics(
            DEFAULT_STATE,
            position=place,
            setup=kind[0],
            motion_table=kind[1],
            instance_seq=instance,
        )
        self.send(time, CreateObject(id, physics, name, 1, CREATURE_ITEM_TYPE))

    def position(self, time, id, place, *fresh, contact=True):
        for channel in fresh:
            self.next(id, channel)
        stamp = self.next(id, "position")
        self.send(time, UpdatePosition(id, place, contact, position_seq=stamp, **self.epoch(id)))

    def positions(self, start, id, xs, every=1.0):
        for index, x in enumerate(xs):
            self.position(start + index * every, id, facing_east(x))

    def movement(self, time, id, movement, autonomous=False):
        stamp = self.next(id, "movement")
        self.send(time, UpdateMotion(id, movement, movement_seq=stamp, autonomous=autonomous))

    def motion(self, time, id, command=None, speed=None, sticky=None, **state):
        state = InterpretedState(forward_command=command, forward_speed=speed, **state)
        self.movement(time, id, InterpretedMovement(state, sticky), autonomous=id == PLAYER)

    def vector(self, time, id, velocity):
        self.send(time, VectorUpdate(id, velocity, vector_seq=self.next(id, "vector")))

    def report(self, time, place, contact=True):
        self.send(time, AutonomousPosition(place, contact=contact, **self.epoch(PLAYER)), "c2s")

    def reports(self, start, xs, every=1.0):
        for index, x in enumerate(xs):
            self.report(start + index * every, facing_east(x, 90))

    def keys(self, time, place, run_rate=None):
        """The player sets off at this run rate, which the server echoes, or else stops."""
        raw = RawState(hold_key=RUN_KEY, forward_command=WALK_FORWARD if run_rate else None)
        self.send(time, MoveToState(raw, place, **self.epoch(PLAYER)), "c2s")
        self.motion(time + 0.1, PLAYER, RUN_FORWARD if run_rate else None, run_rate)

    def capture(self):
        messages = sorted(self.messages, key=lambda entry: entry[0])
        # Something harmless keeps the capture going while the last message takes effect.
        return build_capture([*messages, (messages[-1][0] + 2, "s2c", bytes(4))])

    def findings(self, **options):
        return acmotion.diagnose(BytesIO(self.capture()), **options)

    def only(self, kind, severity="warning", **options):
        findings = self.findings(**options)
        assert [(each.kind, each.severity) for each in findings] == [(kind, severity)]
        return findings[0]


def with_other(x=80, **options):
    scene = Scene()
    scene.create(0, OTHER, facing_east(x), **options)
    return scene


def with_runner(xs, every=1.0, rate=1.0):
    """Another player, who sets off east at 1 s from the first of these places."""
    scene = with_other(xs[0])
    scene.motion(1, OTHER, RUN_FORWARD, rate)
    scene.positions(1, OTHER, xs, every)
    return scene


def player_running(rate=1.0):
    """The player sets off east from x = 100 at 1 s."""
    scene = Scene()
    scene.keys(1, facing_east(100, 90), rate)
    return scene
