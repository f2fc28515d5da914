"""Landings, bounces and stalls."""

import pytest

from acmotion.core.collision.obstacle import CREATURE
from acmotion.core.content.flags import DEFAULT_STATE, INELASTIC, STATIC
from acmotion.core.space.vector import scale
from tests.kit.positions import at, floats
from tests.kit.shapes import box, shape
from tests.kit.worlds import near, prop, put, step, tick

DT = 0.04
ROUND_TOPS = {
    "sphere": shape(spheres=[(0, 0, 1, 1)]),
    "cylinder": shape(cylinders=[(0, 0, 0, 1, 2)]),
}


def fly(body, *velocity):
    body.velocity = floats(velocity)
    return step(body, *scale(body.velocity, DT))


def hovering(world, position, drop, **options):
    """A body that was placed too high to settle, and has come down by `drop`."""
    body = put(world, position, **options)
    step(body, up=-drop)
    assert not body.contact.is_set
    return body


@pytest.mark.parametrize(
    ("velocity", "after"), [((1, 0, -5), (1, 0, 0.25)), ((0, 4, -3), (0, 4, 0.15))]
)
def test_landing_on_terrain_keeps_the_level_motion_and_bounces(world, velocity, after):
    body = hovering(world, at(100, 100, 102), 1.9)
    fly(body, *velocity)
    assert body.origin == near((100 + velocity[0] * DT, 100 + velocity[1] * DT, 100.005))
    assert (body.velocity, body.is_grounded()) == (near(after), True)


def test_an_inelastic_body_stops_dead(world):
    body = hovering(world, at(100, 100, 102), 1.9, state=DEFAULT_STATE | INELASTIC)
    fly(body, 1, 0, -5)
    assert body.velocity == (0, 0, 0)


@pytest.mark.parametrize("obstacle", [box(1, 2), *ROUND_TOPS.values()], ids=["box", *ROUND_TOPS])
def test_landing_on_an_object_backs_up_along_the_path_and_keeps_the_velocity(world, obstacle):
    prop(world, at(108, 108, 100), obstacle, state=STATIC)
    body = hovering(world, at(107.98, 108, 104.105), 2)
    fly(body, 1, 0, -5)
    assert body.origin == near((108, 108, 102.005), 0.001)
    assert (body.velocity, body.is_grounded(), body.is_sliding) == ((1, 0, -5), True, False)


@pytest.mark.parametrize("kind", ROUND_TOPS)
def test_standing_on_a_sphere_or_a_cylinder_is_flagged_as_water(world, kind):
    prop(world, at(108, 108, 100), ROUND_TOPS[kind], state=STATIC)
    body = put(world, at(108, 108, 102.3))
    assert (body.origin[2], body.is_grounded(), body.contact.water) == (near(102.005), True, True)


@pytest.mark.parametrize(("kind", "stands"), [("sphere", False), ("cylinder", True)])
def test_a_creature_offers_a_contact_plane_only_if_it_has_cylinders(world, kind, stands):
    prop(world, at(108, 108, 100), ROUND_TOPS[kind], traits=CREATURE)
    assert put(world, at(108, 108, 102.3)).contact.is_set == stands


def test_flying_into_a_wall_cancels_the_sub_step_and_reflects_the_velocity(world):
    body = put(world, at(33, 35.25, 101.6, block=0xA9B3))
    fly(body, 1, 4, -1)
    assert (body.origin, body.velocity) == (near((33, 35.25, 101.6)), near((1, -0.2, -1)))
    assert body.stall == 1


def test_a_wall_met_straight_after_take_off_kills_the_velocity(world):
    body = put(world, at(33, 35.25, block=0xA9B3))
    fly(body, 1, 4, 3)
    assert body.velocity == (0, 0, 0)


def test_a_ceiling_stops_a_jump_by_refusing_the_sub_step(world):
    body = put(world, at(13, -60, 0.005, block=0x01F0, room=0x109))
    fly(body, 0, 0, 3)
    fly(body, 0, 0, 3)
    assert (body.origin[2], body.velocity) == (near(0.125), near((0, 0, -0.15)))


def test_a_blocked_fall_bounces_then_stops_then_stands_on_an_invented_floor(world):
    put(world, at(108, 108), traits=CREATURE)
    body = put(world, at(108, 108, 101.9))
    seen = []
    for _ in range(3):
        fly(body, 0, 0, -4)
        seen.append((body.velocity[2], body.stall, body.is_grounded()))
    assert seen == [(near(0.2), 1, False), (0, 2, False), (0, 0, True)]
    assert body.origin[2] == near(101.9)


def test_landing_on_a_slope_leaves_a_sliding_normal_that_points_downhill(world):
    body = hovering(world, at(60, 61, 108, block=0xAAB4), 1.9)
    fly(body, 0, 0, -5)
    body.velocity = (0.0, 0.0, 0.0)
    assert (body.is_sliding, body.sliding_normal) == (True, near((-1, 0, 0)))
    assert not step(body, 0.1)
    step(body, 0.1, 0.1)
    assert body.origin[:2] == near((60, 61.1))


def test_a_body_on_steep_terrain_comes_down_in_hops(world):
    body = put(world, at(130, 60, 142, block=0xA9B5))
    assert (body.contact.is_set, body.on_walkable) == (True, False)
    contacts = []
    for _ in range(60):
        tick(world)
        contacts.append("x" if body.contact.is_set else ".")
    assert "x.." in "".join(contacts)
    assert "..x" in "".join(contacts)
    assert body.origin[1] < 59
