"""Worlds and bodies on the proving ground, for the physics tests."""

import pytest

from acmotion.core.body.commit import commit, place
from acmotion.core.body.hooks import set_scale
from acmotion.core.collision.geometry import Geometry
from acmotion.core.collision.obstacle import PLACED_UNCHECKED
from acmotion.core.content.flags import DEFAULT_STATE, HAS_PHYSICS_BSP
from acmotion.core.space.rotation import upright
from acmotion.core.space.vector import add
from acmotion.core.world.spawn import spawn_creature
from acmotion.core.world.world import World
from acmotion.gamedata.find import proving_ground
from tests.kit.positions import floats

TICK_S = 1 / 30
HUMAN = 0x02000001
CRITTER = 0x02000002
PILLAR = 0x02000020
WALL = 0x01000030  # 10 m from west to east, 0.5 m thick and 3 m high
TABLES = {HUMAN: 0x09000001, CRITTER: 0x09000002}


def new_world(content=None, **options):
    content = content or proving_ground().files
    return World(content, Geometry(content, **options))


def spawn(world, position, setup=HUMAN, *, id=None, **options):
    """An animated creature of the proving ground."""
    content = proving_ground().files
    table = content.motion_table(TABLES[setup])
    id = id or max(world.bodies, default=0) + 1
    return spawn_creature(world, id, content.setup(setup), table, position, **options)


def put(world, position, setup=HUMAN, *, state=DEFAULT_STATE, traits=0, scale=1.0, slide=True):
    """An object with no motion table. `setup` is a Setup, or the id of one."""
    if isinstance(setup, int):
        setup = world.context.content.setup(setup)
    body = world.create(max(world.bodies, default=0) + 1, setup, None, traits)
    body.state = state | body.state & HAS_PHYSICS_BSP
    set_scale(body, float(scale))
    place(body, position, slide)
    return body


def tick(world, count=1, dt=TICK_S):
    """Run physics passes, and return what happened."""
    for _ in range(count):
        assert world.advance(world.now + dt)
    return world.take_events()


def step(body, east=0, north=0, up=0, *, heading=None):
    """Sweep by an offset and commit. Return whether the sweep succeeded."""
    rotation = body.rotation if heading is None else upright(float(heading))
    outcome = body.context.collider.sweep(
        body, add(body.origin, floats((east, north, up))), rotation
    )
    if outcome.failed:
        return False
    commit(body, outcome)
    return True


def walk(body, count, east=0, north=0, up=0):
    """Take equal steps, and return the origin after each."""
    origins = []
    for _ in range(count):
        step(body, east, north, up)
        origins.append(body.origin)
    return origins


def near(expected, tolerance=1e-4):
    return pytest.approx(expected, abs=tolerance)


def snapshot(body):
    """What a body carries from one quantum to the next: its exact facts, then its numbers."""
    contact = body.contact
    facts = (body.id, body.cell, body.in_cell, body.active, body.state, body.stall)
    facts += (body.on_walkable, body.is_sliding, contact.is_set)
    numbers = (*body.origin, *body.rotation, *body.velocity, *body.omega, body.scale)
    if contact.is_set:
        facts += (contact.cell, contact.water)
        numbers += (*contact.normal, contact.d)
    if body.is_sliding:
        numbers += body.sliding_normal
    return facts, numbers


def prop(world, position, setup, **options):
    """An obstacle exactly where it is asked for, whatever else is there."""
    return put(
        world, position, setup, traits=options.pop("traits", 0) | PLACED_UNCHECKED, **options
    )
