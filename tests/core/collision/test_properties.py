"""What must hold under any input. Solids are checked against the proving ground's own figures."""

import math

import pytest

from acmotion.core.body.interpolation import MAX_WAYPOINTS
from acmotion.core.collision.contact import FLOOR_Z
from acmotion.core.content.flags import EDGE_SLIDE
from acmotion.core.space.cells import is_room
from acmotion.core.world.script import StopCompletely
from tests.kit.random_walks import PLACES, SEEDS, TICKS, random_walk
from tests.kit.worlds import snapshot, tick

SLACK_M = 0.001
LONGEST_QUEUE = 40

# Block, centre, half width, half depth, degrees anticlockwise, top.
BOXES = [
    (0xA9B3, (36, 36), 5, 0.25, 0, 103),
    (0xA9B3, (84, 36), 2, 2, 0, 100.4),
    (0xA9B3, (108, 36), 2, 2, 0, 100.9),
    (0xA9B3, (132, 39), 2, 1, 0, 102),
    (0xA9B3, (82.5, 84), 0.5, 0.5, 0, 101),
    (0xA9B3, (85.5, 84), 0.5, 0.5, 45, 101),
    (0xA9B3, (190, 84), 5, 0.25, 0, 103),
    (0xAAB3, (-2, 84), 5, 0.25, 0, 103),
    (0x01F0, (23, -63), 0.3, 0.3, 0, 0.5),
]
CYLINDERS = [(0xA9B3, (36, 84), 0.5, 102), (0xA9B3, (108, 84), 1, 100.4)]
BOULDER = (0xA9B3, (60, 84, 100.5), 1.2)


def foot_of(body):
    sphere = body.setup.spheres[0]
    return body.to_block(sphere.centre), sphere.radius * body.scale


def gaps_to_solids(block, point):
    """The distance from a point to each solid of its landblock; 0 inside one."""
    x, y, z = point
    for home, (east, north), half_width, half_depth, degrees, top in BOXES:
        if home == block:
            local = complex(x - east, y - north) / complex(0, 1) ** (degrees / 90)
            beyond = (abs(local.real) - half_width, abs(local.imag) - half_depth, z - top)
            yield math.hypot(*(max(0, metres) for metres in beyond))
    for home, axis, radius, top in CYLINDERS:
        if home == block:
            yield max(math.dist((x, y), axis) - radius, z - top)
    if block == BOULDER[0]:
        yield math.dist(point, BOULDER[1]) - BOULDER[2]


def check_position(body):
    centre, radius = foot_of(body)
    # A lone sphere ignores a face that it is moving away from, so it can clip a corner.
    clearance = radius - SLACK_M if len(body.setup.spheres) > 1 else 0.5 * radius
    assert all(gap > clearance for gap in gaps_to_solids(body.cell >> 16, centre))
    if is_room(body.cell):
        room = body.home.room
        assert all(plane.distance(room.frame.to_inner(centre)) > -SLACK_M for plane in room.bounds)
    else:
        ground = body.home.ground
        assert ground.covers(centre)
        sole = (centre[0], centre[1], centre[2] - radius)
        plane = ground.triangle(sole)
        depth = -plane.distance(sole) - ground.water_depth(sole)
        # Without edge-slide, a step into too steep a slope stands until the next sweep lifts it.
        stepped_in = plane.normal[2] < FLOOR_Z and not (body.state & EDGE_SLIDE or body.on_walkable)
        assert depth < (radius if stepped_in else SLACK_M)


def check_queues(body):
    interpreter = body.interpreter
    queues = [body.sequence.nodes, interpreter.pending, interpreter.manager.pending]
    assert max(map(len, [*queues, interpreter.state.actions])) <= LONGEST_QUEUE
    assert body.interpolation is None or len(body.interpolation.waypoints) <= MAX_WAYPOINTS
    assert body.home is None or len(body.home.dynamics) <= len(body.others)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("place", PLACES)
def test_bodies_stay_finite_above_ground_and_outside_solids(place, seed):
    script = random_walk(place, seed + 1000)
    for _ in range(TICKS):
        script.step()
        for body in script.world.in_order:
            assert all(map(math.isfinite, snapshot(body)[1]))
            assert math.hypot(*body.rotation) == pytest.approx(1)
            check_queues(body)
            if body.in_cell:
                check_position(body)


def test_queues_do_not_grow_in_a_long_run():
    script = random_walk("dungeon stairs", 0, ticks=3000)
    for _ in range(3000):
        script.step()
        for body in script.world.in_order:
            check_queues(body)


@pytest.mark.parametrize("place", ["crowd", "rough ground", "shore", "ramp", "dungeon entry"])
def test_a_resting_body_stays_bit_identical(place):
    script = random_walk(place, 0, ticks=30)
    world = script.world
    for _ in range(30):
        script.step()
    for body in world.in_order:
        body.unstick()
        body.stop_interpolating()
        StopCompletely().play(world, body)
    tick(world, 150)
    resting = [body for body in world.in_order if body.is_grounded()]
    before = [snapshot(body) for body in resting]
    tick(world, 60)
    assert resting
    assert [snapshot(body) for body in resting] == before
