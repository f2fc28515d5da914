"""Who collides with whom, and the small cases of spheres and cylinders."""

import math

import pytest

from acmotion.core.collision.obstacle import (
    CREATURE,
    IMPENETRABLE,
    PLAYER,
    PLAYER_KILLER,
    PLAYER_KILLER_LITE,
)
from acmotion.core.content import flags
from acmotion.core.content.flags import DEFAULT_STATE, ETHEREAL, MISSILE, STATIC
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import spin
from tests.kit.positions import at
from tests.kit.shapes import pellet, person, shape
from tests.kit.worlds import HUMAN, PILLAR, WALL, near, prop, put, snapshot, step, walk

MIDDLE = at(108, 108, 100)
GHOST = DEFAULT_STATE | ETHEREAL
NPK = CREATURE | PLAYER
PK = NPK | PLAYER_KILLER
PK_LITE = NPK | PLAYER_KILLER_LITE
AT_HEAD_HEIGHT = {
    "sphere": shape(spheres=[(0, 0, 1.7, 0.3)]),
    "cylinder": shape(cylinders=[(0, 0, 1.2, 0.3, 1)]),
}
AT_FOOT_HEIGHT = {
    "sphere": shape(spheres=[(0, 0, 0.5, 1)]),
    "cylinder": shape(cylinders=[(0, 0, 0, 1, 2)]),
}


def gets_past(world, setup=HUMAN, **options):
    """Whether a walker that heads straight for the middle comes out on the other side."""
    body = put(world, at(108, 105.03), setup, **options)
    walk(body, 50, north=0.1)
    return body.origin[1] > 109


@pytest.mark.parametrize(
    ("one", "other", "passes"),
    [
        (NPK, NPK, True),
        (PK, NPK, True),
        (PK, PK_LITE, True),
        (PK, PK, False),
        (PK_LITE, PK_LITE, False),
        (NPK | IMPENETRABLE, NPK, False),
        (NPK, NPK | IMPENETRABLE, False),
        (CREATURE, NPK, False),
        (NPK, CREATURE, False),
        (CREATURE, CREATURE, False),
    ],
)
def test_players_pass_each_other_unless_they_can_fight(world, one, other, passes):
    obstacle = put(world, MIDDLE, traits=other)
    before = snapshot(obstacle)
    assert gets_past(world, traits=one) == passes
    assert snapshot(obstacle) == before  # nothing is ever pushed


@pytest.mark.parametrize(
    ("state", "passes"),
    [
        (ETHEREAL, True),
        (MISSILE, True),
        (STATIC | ETHEREAL | flags.IGNORE_COLLISIONS, True),
        (STATIC | ETHEREAL, False),
        (flags.IGNORE_COLLISIONS, False),
        (flags.HIDDEN | flags.NO_DRAW, False),
    ],
)
def test_only_ethereal_objects_and_missiles_can_be_walked_through(world, state, passes):
    prop(world, MIDDLE, PILLAR, state=state)
    assert gets_past(world) == passes


@pytest.mark.parametrize(
    ("setup", "state", "passes"), [(HUMAN, 0, True), (WALL, 0, True), (WALL, STATIC, False)]
)
def test_an_ethereal_mover_passes_creatures_and_doors_but_not_statics(world, setup, state, passes):
    prop(world, MIDDLE, setup, state=state)
    assert gets_past(world, state=GHOST) == passes


def test_an_ethereal_mover_is_held_by_terrain_rooms_and_buildings(world):
    for start, limit in [
        (at(17, -57, 0.005, block=0x01F0, room=0x100), -55),
        (at(130, 125, block=0xA9B3), 127),
        (at(130, 22.05, block=0xA9B5), 24),
    ]:
        body = put(world, start, state=GHOST)
        walk(body, 30, north=0.1)
        assert start.origin[1] + 1 < body.origin[1] < limit


def test_touching_a_ghost_erases_the_collision_normal_and_so_the_bounce(world):
    prop(world, MIDDLE, PILLAR, state=ETHEREAL)
    body = put(world, at(108, 108, 102))
    body.velocity = (0.0, 0.0, -5.0)
    step(body, up=-2.1)
    assert (body.is_grounded(), body.velocity, body.is_sliding) == (True, (0, 0, -5), False)


def test_an_object_with_cylinders_ignores_its_spheres(world):
    prop(world, MIDDLE, shape(spheres=[(0, 0, 0.5, 1)], cylinders=[(3, 0, 0, 0.5, 2)]))
    assert gets_past(world)


def test_an_obstacle_uses_all_its_spheres_and_a_mover_only_two(world):
    spheres = [(0, 0, 0.475, 0.48), (0, 0, 1.35, 0.48), (5, 0, 0.5, 0.5)]
    wide = prop(world, at(103, 108, 100), shape(spheres=spheres))
    assert not gets_past(world)
    walk(wide, 20, north=-0.1)
    assert wide.origin[1] == near(106)


def test_shapes_are_scaled_and_carried_through_the_objects_frame(world):
    prop(world, at(106, 108, 100, heading=90), shape(cylinders=[(0, 1, 0, 0.5, 1)]), scale=2)
    body = put(world, at(108, 105.03))
    walk(body, 30, north=0.05)
    assert body.origin[1] == near(106.48)


def test_a_cylinder_stays_upright_however_its_object_is_tilted(world):
    tilted = spin(MIDDLE.rotation, (0.0, math.pi / 2, 0.0))
    prop(world, Position(MIDDLE.cell, MIDDLE.origin, tilted), PILLAR)
    assert put(world, at(108, 108, 104.5)).origin == near((108, 108, 104.005))


@pytest.mark.parametrize("kind", AT_HEAD_HEIGHT)
def test_the_head_slides_round_what_the_foot_passes_under(world, kind):
    prop(world, MIDDLE, AT_HEAD_HEIGHT[kind], state=STATIC)
    assert gets_past(world, shape(spheres=[(0, 0, 0.48, 0.48)], step_down=0.5))
    body = put(world, at(108.3, 107))
    path = walk(body, 20, north=0.1)
    assert body.origin[0] > 108.65
    assert body.origin[1] > 108
    assert [z for _, _, z in path] == near([100.005] * 20)


@pytest.mark.parametrize("kind", AT_HEAD_HEIGHT)
@pytest.mark.parametrize(("state", "ends_at"), [(DEFAULT_STATE, 107.1), (MISSILE, 107.5)])
def test_in_the_air_the_head_stops_anything_but_a_missile(world, kind, state, ends_at):
    prop(world, at(108, 108, 110), AT_HEAD_HEIGHT[kind], state=STATIC)
    body = put(world, at(108, 107.1, 110), state=state)
    step(body, north=0.4)
    assert body.origin[1] == near(ends_at)


@pytest.mark.parametrize("kind", AT_FOOT_HEIGHT)
def test_a_missiles_foot_is_stopped_and_reflected_without_landing(world, kind):
    prop(world, MIDDLE, AT_FOOT_HEIGHT[kind], state=STATIC)
    arrow = put(world, at(108, 106.85, 100.5), pellet(), state=MISSILE)
    arrow.velocity = (0.0, 10.0, 0.0)
    step(arrow, north=0.4)
    assert (arrow.origin[1], arrow.velocity) == (near(106.85), near((0, -0.5, 0)))
    assert not arrow.state & MISSILE


@pytest.mark.parametrize(("traits", "peak"), [(0, 100.305), (CREATURE, 100.005)])
def test_a_low_sphere_is_walked_over_unless_it_is_a_creature(world, traits, peak):
    prop(world, MIDDLE, shape(spheres=[(0, 0, -1.7, 2)]), traits=traits)
    path = walk(put(world, at(108, 106)), 40, north=0.1)
    assert max(z for _, _, z in path) == near(peak, 0.002)


def test_a_cylinders_rim_is_square(world):
    prop(world, MIDDLE, AT_FOOT_HEIGHT["cylinder"], state=STATIC)
    assert put(world, at(109.47, 108, 102.2)).origin == near((109.47, 108, 102.005))


def test_a_cylinder_met_from_below_turns_a_jump_back(world):
    prop(world, MIDDLE, shape(cylinders=[(0, 0, 4, 1, 1)]), state=STATIC)
    body = put(world, at(108.5, 108, 102))
    body.velocity = (1.0, 0.0, 4.0)
    step(body, up=0.3)
    assert (body.origin[2], body.velocity) == (102, near((1, 0, -0.2)))


def test_a_failed_step_onto_a_turned_cylinder_slides_along_a_turned_normal(world):
    prop(world, at(108, 108, 100, heading=45), shape(cylinders=[(0, 0, 0, 1, 0.4)]), state=STATIC)
    prop(world, MIDDLE, shape(cylinders=[(0, 0, 2, 3, 1)]), state=STATIC)  # no headroom on top
    body = put(world, at(108, 106.5), person())
    step(body, north=0.1)
    assert abs(body.sliding_normal[0]) > 0.5


def test_a_sphere_whose_negative_radius_cancels_the_foot_is_no_footing(world):
    prop(world, at(108, 108, 110), pellet(0.5), scale=-1)
    body = put(world, at(108, 108, 110.4999), pellet(0.5, step_down=0.5))
    assert body.origin == near((108, 108, 110.4999))
    assert not body.contact.is_set
