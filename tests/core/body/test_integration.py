"""Ballistic motion: falls, skids, sleds and missiles."""

import math

import pytest

from acmotion.core.body.integration import integrate
from acmotion.core.content import flags
from acmotion.core.content.flags import DEFAULT_STATE, MISSILE, SLEDDING
from acmotion.core.space.rotation import forward_axis
from acmotion.core.space.vector import unit
from tests.kit.positions import at
from tests.kit.server_updates import DT, follow, throw
from tests.kit.shapes import pellet, shape
from tests.kit.worlds import HUMAN, WALL, near, prop, put, spawn, tick

IN_FLIGHT = MISSILE | flags.ALIGN_PATH | flags.PATH_CLIPPED
ARROW = IN_FLIGHT | flags.INELASTIC


def shoot(world, *velocity, state=ARROW):
    arrow = put(world, at(108, 100, 101), pellet(), state=state)
    throw(arrow, *velocity)
    return arrow


def test_a_body_dropped_from_rest_waits_one_quantum(world):
    path = follow(world, put(world, at(100, 100, 110)), 3)
    assert [z - 110 for _, _, z in path] == near([0, -0.02352, -0.06272], 1e-6)


def test_a_skid_decays_by_friction_and_stops(world):
    body = spawn(world, at(100, 100))
    throw(body, 4, 0, 0)
    tick(world, 1, DT)
    assert (body.velocity[0], body.origin[0]) == near((3.5483, 100.14193))
    tick(world, 23, DT)
    assert body.velocity[0] > 0
    tick(world, 1, DT)
    assert (body.velocity, body.origin[0]) == ((0, 0, 0), near(101.186, 0.001))


def test_a_fall_is_no_faster_than_50_metres_a_second(world):
    path = follow(world, put(world, at(100, 100, 900)), 200)
    assert path[-2][2] - path[-1][2] == near(50 * DT + 4.9 * DT**2)


def test_a_slow_velocity_is_dropped_even_in_the_air(world):
    body = put(world, at(100, 100, 110))
    throw(body, 0.1, 0, 0.2)
    tick(world, 1, DT)
    assert body.velocity == near((0, 0, -9.8 * DT))


def test_omega_spins_a_body_in_the_air_and_is_cleared_by_landing(world):
    body = put(world, at(100, 100, 102))
    body.omega = (0.0, 0.0, -1.0)
    tick(world, 10, DT)
    assert body.heading() == near(math.degrees(0.4))
    tick(world, 20, DT)
    assert (body.is_grounded(), body.omega) == (True, (0, 0, 0))


@pytest.mark.parametrize(
    ("position", "speed", "friction"),
    [
        (at(100, 100), 1.2, 1.0),
        (at(100, 100), 3, 0.95),
        (at(60, 61, 106, block=0xAAB4), 3, 0.95),  # 9.5 degrees
        (at(50, 50, 128, block=0xA9B5), 2, 0.95),
        (at(50, 50, 128, block=0xA9B5), 3, 0.2),
    ],
)
def test_a_sled_sticks_when_slow_and_glides_when_fast_on_a_slope(world, position, speed, friction):
    sled = put(world, position, state=DEFAULT_STATE | SLEDDING)
    level = (0, speed, 0) if position.cell >> 16 == 0xAAB4 else (speed, 0, 0)
    throw(sled, *level)
    integrate(sled, DT)
    assert math.hypot(*sled.velocity[:2]) == near(speed * (1 - friction) ** DT)


def test_a_sled_keeps_gravity_on_the_ground_and_faces_its_velocity(world):
    sled = put(world, at(50, 60, 139, block=0xA9B5), state=DEFAULT_STATE | SLEDDING)
    assert (sled.is_grounded(), sled.gravity) == (True, -9.8)
    throw(sled, 0, -2, -2)
    tick(world, 25, DT)
    assert sled.heading() == near(180)
    assert math.hypot(*sled.velocity) > 6


def test_an_object_without_spheres_turns_but_never_moves(world):
    body = put(world, at(100, 100, 110), shape())
    throw(body, 3, 0, 0)
    body.omega = (0.0, 0.0, -1.0)
    tick(world, 5, DT)
    assert (body.origin, body.cached_velocity) == ((100, 100, 110), (0, 0, 0))
    assert body.heading() == near(math.degrees(0.2))


@pytest.mark.parametrize("state", [flags.HIDDEN, flags.FROZEN, flags.STATIC])
def test_a_hidden_frozen_or_static_object_does_not_fall(world, state):
    body = put(world, at(100, 100, 110), state=DEFAULT_STATE | state)
    throw(body, 1, 0, 0)
    tick(world, 10)
    assert (body.origin, body.velocity) == ((100, 100, 110), (1, 0, 0))


def test_a_missile_faces_along_its_path(world):
    arrow = shoot(world, 10, 0, 8, state=ARROW | flags.GRAVITY)
    for _ in range(30):
        tick(world)
        assert forward_axis(arrow.rotation) == near(unit(arrow.cached_velocity))
    assert arrow.velocity[2] < 0


def test_a_missile_ends_its_flight_in_the_ground(world):
    arrow = shoot(world, 0, 20, -4)
    tick(world, 15)
    assert (arrow.state & IN_FLIGHT, arrow.velocity) == (0, (0, 0, 0))
    assert arrow.origin[1:] == near((104.5, 100.1), 0.11)


@pytest.mark.parametrize(
    ("setup", "state", "stops", "still_a_missile"),
    [
        (WALL, flags.STATIC, True, False),
        (HUMAN, DEFAULT_STATE, True, False),
        (HUMAN, flags.IGNORE_COLLISIONS, True, True),
        (HUMAN, flags.IGNORE_COLLISIONS | flags.REPORT_AS_ENVIRONMENT, True, False),
        (HUMAN, flags.ETHEREAL, False, True),
        (HUMAN, MISSILE, False, True),
    ],
)
def test_what_a_missile_hits_decides_whether_it_is_spent(
    world, setup, state, stops, still_a_missile
):
    prop(world, at(108, 108, 100), setup, state=state & ~flags.GRAVITY)
    arrow = shoot(world, 0, 50, 0)  # 1.7 m a quantum, which must not tunnel
    tick(world, 10)
    assert (arrow.origin[1] < 108) == stops
    assert arrow.state & IN_FLIGHT == (IN_FLIGHT if still_a_missile else 0)
