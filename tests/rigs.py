"""Worlds and bodies on the proving ground, for the physics tests."""

from acmotion.core.collision.geometry import Geometry
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import upright
from acmotion.core.world.script import spawn_creature
from acmotion.core.world.world import World
from acmotion.sources.dats import proving_ground

TICK_S = 1 / 30
HUMAN = 0x02000001
CRITTER = 0x02000002
TABLES = {HUMAN: 0x09000001, CRITTER: 0x09000002}


def floats(values):
    return tuple(map(float, values))


def at(x, y, z=100.005, *, block=0xA9B4, room=None, heading=0):
    """A position outdoors, or in a room of the block."""
    column, row = (min(max(int(metres // 24), 0), 7) for metres in (x, y))
    low = room or 1 + 8 * column + row
    return Position(block << 16 | low, floats((x, y, z)), upright(float(heading)))


def new_world(content=None, **options):
    content = content or proving_ground()
    return World(content, Geometry(content, **options))


def spawn(world, position, setup=HUMAN, *, id=None, **options):
    """An animated creature of the proving ground."""
    content = proving_ground()
    table = content.motion_table(TABLES[setup])
    id = id or max(world.bodies, default=0) + 1
    return spawn_creature(world, id, content.setup(setup), table, position, **options)


def tick(world, count=1):
    """Run physics passes at 30 Hz, and return what happened."""
    for _ in range(count):
        assert world.advance(world.now + TICK_S)
    return world.take_events()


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
