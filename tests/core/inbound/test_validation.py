"""Numbers that cannot be used are rejected. Absurd ones are survived."""

import math
import random

import pytest

from acmotion.core.collision.level_floor import LevelFloor
from acmotion.core.content import flags
from acmotion.core.content.commands import command_named
from acmotion.core.content.motion_flags import DEFAULT_FLAGS
from acmotion.core.inbound.inbound import REJECTED
from acmotion.core.messages import movements, objects, updates
from acmotion.core.messages.physics import Attachment
from acmotion.core.messages.states import Action, InterpretedState
from acmotion.core.space.position import Position
from acmotion.core.world.world import World
from acmotion.gamedata.find import proving_ground
from tests.core.inbound.fed_world import NPC, START, FedWorld, creation, motion, moving
from tests.kit.positions import at
from tests.kit.random_walks import PLACES, SEEDS
from tests.kit.worlds import CRITTER, HUMAN, new_world, snapshot

UPRIGHT = (1.0, 0.0, 0.0, 0.0)
WORLDS = {
    "geometry": new_world,
    "level floor": lambda: World(proving_ground().files, LevelFloor()),
    "both": lambda: new_world(floor_where_missing=True),
}


def unsound_messages(bad):
    vector = (0.0, bad, 0.0)
    positions = [
        Position(START.cell, vector, UPRIGHT),
        Position(START.cell, START.origin, (1.0, bad, 0.0, 0.0)),
        Position(START.cell, START.origin, (0.0, 0.0, 0.0, 0.0)),
        *(Position(cell, START.origin, UPRIGHT) for cell in (0xA9B40041, 0xA9B40000, 0xFF000001)),
    ]
    turn = movements.TurnParams
    payloads = [
        moving("RunForward", bad),
        movements.InterpretedMovement(InterpretedState(turn_speed=bad)),
        movements.InterpretedMovement(InterpretedState(actions=[Action(0x13000087, speed=bad)])),
        movements.MoveToPosition(positions[0], movements.MoveParams()),
        movements.MoveToPosition(positions[3], movements.MoveParams()),
        movements.MoveToPosition(START, movements.MoveParams(), run_rate=bad),
        movements.MoveToObject(NPC, START, movements.MoveParams(min_distance=bad)),
        movements.TurnToObject(NPC, bad, turn()),
        movements.TurnToHeading(turn(heading=bad)),
    ]
    good_place = updates.UpdatePosition(NPC, at(50, 50), position_seq=1, teleport_seq=1)
    for position in positions:
        place = updates.UpdatePosition(NPC, position, position_seq=1, teleport_seq=1)
        yield from [place, updates.PositionAndMovement(place, motion("RunForward", 1))]
        yield creation(position=position, instance_seq=1)
    for payload in payloads:
        move = updates.UpdateMotion(NPC, payload, movement_seq=1)
        yield from [move, updates.PositionAndMovement(good_place, move)]
        yield creation(movement=payload, instance_seq=1)
    yield updates.UpdatePosition(NPC, START, velocity=vector, position_seq=1)
    yield updates.VectorUpdate(NPC, vector, vector_seq=1)
    yield updates.VectorUpdate(NPC, (0.0, 0.0, 1.0), vector, vector_seq=1)
    for field in ("scale", "friction", "elasticity"):
        yield creation(instance_seq=1, **{field: bad})
    for field in ("velocity", "omega", "acceleration"):
        yield creation(instance_seq=1, **{field: vector})


@pytest.mark.parametrize("bad", [math.nan, math.inf, -math.inf])
def test_an_unsound_message_is_rejected_whole_before_any_stamp_is_stored(feed, bad):
    body = feed.add()
    before = snapshot(body)
    for message in unsound_messages(bad):
        assert feed.send(message) == REJECTED, message
    feed.tick(3)
    stamps = feed.stamps()
    assert (stamps.position, stamps.teleport, stamps.movement, stamps.vector) == (0, 0, 0, 0)
    assert feed.world.in_order == [body]
    assert snapshot(body) == before


class Fuzz:
    """Messages about a few objects, in which any number may be absurd."""

    IDS = range(1, 6)
    ABSURD = (0.0, 1e-45, 1e-20, 1e-4, 1e4, 1e9, 1e20, 1e38, 3.4e38)
    COMMANDS = "Ready WalkForward RunForward Dead Falling Sitting Wave TurnRight HandCombat"
    STATE_BITS = (flags.ETHEREAL, flags.MISSILE, flags.ALIGN_PATH, flags.GRAVITY, flags.HIDDEN)

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.place = self.rng.choice(list(PLACES.values()))
        self.stamp = 0

    def number(self, usual=1.0):
        rng = self.rng
        return usual if rng.random() < 0.7 else rng.choice(self.ABSURD) * rng.choice((1, 1, -1))

    def vector(self):
        return tuple(self.number(self.rng.uniform(-4, 4)) for _ in range(3))

    def maybe(self, value, chance=0.3):
        return value if self.rng.random() < chance else None

    def id(self):
        return self.rng.choice(self.IDS)

    def command(self):
        return command_named(self.rng.choice(self.COMMANDS.split()))

    def position(self):
        usual = self.place.somewhere(self.rng)
        cell = self.maybe(self.rng.choice((0x01F00100, 0x77770101, 0xFEFE0040, 0xFFFF)), 0.1)
        origin = self.maybe(tuple(map(self.number, usual.origin)))
        rotation = self.maybe(tuple(map(self.number, usual.rotation)))
        return Position(cell or usual.cell, origin or usual.origin, rotation or usual.rotation)

    def state(self):
        bits = (*self.STATE_BITS, flags.SLEDDING, flags.HAS_PHYSICS_BSP, flags.STATIC)
        return flags.DEFAULT_STATE ^ sum(bit for bit in bits if self.rng.random() < 0.1)

    def movement(self):
        number = self.number
        state = InterpretedState(
            forward_command=self.command(),
            sidestep_command=self.maybe(command_named("SideStepRight")),
            turn_command=self.maybe(command_named("TurnRight")),
            forward_speed=number(),
            sidestep_speed=number(),
            turn_speed=number(),
            actions=self.maybe([Action(self.command(), self.stamp, speed=number())]),
        )
        flag_bits = self.maybe(self.rng.getrandbits(18)) or DEFAULT_FLAGS
        move = movements.MoveParams(flag_bits, *map(number, (0.6, 0.0, 99.0, 1.0, 15.0, 90.0)))
        turn = movements.TurnParams(flag_bits, number(), number(90.0))
        choices = [
            movements.InterpretedMovement(state, self.maybe(self.id())),
            movements.MoveToObject(self.id(), self.position(), move, number()),
            movements.MoveToPosition(self.position(), move, number()),
            movements.TurnToObject(self.id(), number(), turn),
            movements.TurnToHeading(turn),
        ]
        return self.rng.choices(choices, [6, 2, 2, 1, 1])[0]

    def description(self, id):
        return creation(
            id,
            self.position(),
            kind=self.rng.choice((objects.CreateObject, objects.UpdateObject)),
            object_flags=self.rng.choice((0, 0, 0x8, 0x2000)),
            setup=self.rng.choice((HUMAN, HUMAN, CRITTER, 0x02000020, 0x02000022)),
            motion_table=self.maybe(0x09000001, 0.7),
            physics_state=self.state(),
            movement=self.maybe(self.movement()),
            parent=self.maybe(Attachment(self.id(), 1), 0.1),
            children=self.maybe([Attachment(self.id(), 1)], 0.1),
            scale=self.number(),
            friction=self.number(0.5),
            velocity=self.maybe(self.vector()),
            omega=self.maybe(self.vector()),
        )

    def message(self):
        self.stamp = stamp = self.stamp + 1
        id, position = self.id(), self.position()
        choices = [
            self.description(id),
            updates.UpdateMotion(id, self.movement(), movement_seq=stamp),
            updates.UpdatePosition(id, position, self.rng.random() < 0.8, position_seq=stamp),
            updates.UpdatePosition(id, position, position_seq=stamp, teleport_seq=stamp),
            updates.UpdatePosition(id, position, teleport_seq=stamp, force_position_seq=stamp),
            updates.VectorUpdate(id, self.vector(), self.vector(), vector_seq=stamp),
            objects.SetState(id, self.state(), state_seq=stamp),
            objects.ParentEvent(self.id(), id, 1, position_seq=stamp),
            objects.PickupEvent(id, position_seq=stamp),
            objects.DeleteObject(id),
            objects.PlayerCreate(id),
        ]
        return self.rng.choices(choices, [20, 40, 15, 3, 1, 8, 4, 2, 1, 2, 0.3])[0]


@pytest.mark.parametrize("seed", range(4 * len(SEEDS)))
@pytest.mark.parametrize("world", WORLDS)
def test_absurd_numbers_neither_raise_nor_hang_nor_become_nan(world, seed):
    feed, fuzz = FedWorld(WORLDS[world]()), Fuzz(seed)
    for _ in range(200):
        message = fuzz.message()
        feed.send(message)
        feed.world.advance(feed.world.now + fuzz.rng.choice((0.0, 0.04, 0.04, 0.3)))
        for body in feed.world.in_order:
            numbers = (*snapshot(body)[1], *body.cached_velocity, body.sequence.playhead)
            assert all(map(math.isfinite, numbers)), message
    assert feed.world.in_order
