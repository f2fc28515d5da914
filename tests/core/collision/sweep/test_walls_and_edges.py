"""A walker against polygons."""

import itertools
import sys

import pytest

from acmotion.core.collision.narrow_phase.polygons import supports, touches
from acmotion.core.content.flags import DEFAULT_STATE, EDGE_SLIDE, STATIC
from acmotion.core.content.shapes import Plane, Polygon
from acmotion.core.space.vector import up
from tests.kit.positions import at
from tests.kit.shapes import box, box_tree, fork, leaf, person, shape
from tests.kit.worlds import CRITTER, WALL, near, prop, put, snapshot, step, walk

UNIT_SQUARE = Polygon([(0.0, 0.0, 0.0), (1.0, 0.0, 0.0), (1.0, 1.0, 0.0), (0.0, 1.0, 0.0)])
AT_THE_WALL = at(33, 35.25, block=0xA9B3)  # 2 cm short of it


def on_a_box(world, height, **options):
    """A walker on a box whose northern edge is at y = 102."""
    prop(world, at(108, 100, 100), box(2, height), state=STATIC)
    return put(world, at(108, 101.02, 100.005 + height), **options)


def test_the_first_blocked_step_stores_a_sliding_normal_and_later_ones_fail(world):
    body = put(world, AT_THE_WALL)
    assert step(body, north=0.1)
    assert (body.origin[1], body.is_sliding) == (35.25, True)
    assert body.sliding_normal == near((0, -1, 0))
    before = snapshot(body)
    assert not any(step(body, north=0.1) for _ in range(3))
    assert snapshot(body) == before


def test_an_oblique_walker_advances_on_every_step_and_is_sliding_on_alternate_ones(world):
    body = put(world, AT_THE_WALL)
    for count in range(1, 7):
        step(body, 0.1, 0.1)
        assert body.origin[:2] == near((33 + 0.1 * count, 35.25))
        assert body.is_sliding == (count % 2 == 1)


def test_a_slide_of_under_14_mm_is_refused(world):
    path = walk(put(world, AT_THE_WALL), 4, 0.01, 0.1)
    assert [x - 33 for x, _, _ in path] == near([0, 0.01, 0.01, 0.02])


def test_a_refused_sub_step_loses_its_share_of_the_turn(world):
    body = put(world, at(33, 34.8, block=0xA9B3), person())
    step(body, north=0.8, heading=80)
    assert (body.origin[1], body.heading()) == near((35.2, 40))


def test_with_free_rotation_the_whole_turn_comes_first(world):
    body = put(world, AT_THE_WALL, person(free_rotation=True))
    step(body, north=0.1, heading=80)
    assert (body.origin[1], body.heading()) == near((35.25, 80))


def test_at_a_ledge_a_walker_goes_half_a_radius_past_the_edge_and_slides_along_it(world):
    body = on_a_box(world, 2)
    walk(body, 30, north=0.05)
    assert 102.19 < body.origin[1] <= 102.24
    x, y, _ = body.origin
    walk(body, 10, 0.1, 0.1)
    assert body.origin == near((x + 1, y, 102.005))


def test_without_edge_slide_a_walker_stays_level_while_its_sphere_touches(world):
    body = on_a_box(world, 2, state=DEFAULT_STATE & ~EDGE_SLIDE)
    while body.is_grounded() and body.origin[1] < 103:
        step(body, north=0.02)
        assert body.origin[2] == near(102.005)
    assert 102.35 < body.origin[1] < 102.5


@pytest.mark.parametrize(
    ("height", "stride", "ends_at"), [(0.4, 0.1, 100.005), (1, 0.1, 101.005), (1, 0.47, 100.005)]
)
def test_a_1_m_drop_stops_a_walker_but_not_a_stride_that_clears_it(world, height, stride, ends_at):
    body = on_a_box(world, height)
    walk(body, 11, north=0.1)
    for _ in range(10):
        step(body, north=stride)
        assert body.is_grounded()
    assert body.origin[2] == near(ends_at)


def test_a_sphere_resting_on_a_polygon_does_not_touch_it():
    assert not touches(UNIT_SQUARE, (0.5, 0.5, 0.48), 0.48)
    assert touches(UNIT_SQUARE, (0.5, 0.5, 0.479), 0.48)
    assert touches(UNIT_SQUARE, (0.5, 0.5, -0.479), 0.48)


@pytest.mark.parametrize(("outside", "expected"), [(0.1, True), (0.2, False)])
def test_a_polygon_supports_a_sphere_near_any_of_its_corners(outside, expected):
    for x, y in itertools.product((-outside, 1 + outside), repeat=2):
        assert supports(UNIT_SQUARE, (x, y, 0.5), 0.24, up()) == expected


@pytest.mark.parametrize(
    ("obstacle", "step_up", "climbs"),
    [
        (box(2, 0.4), 0.3, True),
        (box(2, 0.4), 0.25, False),
        (shape(cylinders=[(0, 0, 0, 2, 0.4)]), 0.41, True),
        (shape(cylinders=[(0, 0, 0, 2, 0.4)]), 0.39, False),
    ],
)
def test_polygons_are_climbed_to_half_as_much_again_as_cylinders(world, obstacle, step_up, climbs):
    prop(world, at(108, 108, 100), obstacle, state=STATIC)
    body = put(world, at(108, 105), person(step_up))
    walk(body, 20, north=0.1)
    assert body.origin[2] == near(100.405 if climbs else 100.005)


def test_a_step_is_taken_whole_as_soon_as_the_sphere_touches_it(world):
    path = walk(put(world, at(84, 33.01, block=0xA9B3)), 20, north=0.05)
    assert {round(z, 3) for _, _, z in path} == {100.005, 100.405}
    assert 0.42 < 34 - next(y for _, y, z in path if z > 100.1) < 0.48


def test_a_crawlway_stops_a_human_by_the_head_and_admits_the_critter(world):
    human = put(world, at(13, -60, 0.005, block=0x01F0, room=0x109))
    walk(human, 40, east=-0.1)
    assert (human.cell, human.origin[2]) == (0x01F00109, near(0.005))
    world.remove(human)
    critter = put(world, at(13, -60, 0.005, block=0x01F0, room=0x109), CRITTER)
    walk(critter, 40, east=-0.1)
    assert critter.cell == 0x01F0010A


def test_a_sweep_does_not_push_a_body_out_of_a_wall(world):
    body = put(world, at(108, 107.5))
    prop(world, at(108, 108, 100), WALL, state=STATIC)
    walk(body, 3, east=0.1)
    assert body.origin[1] == near(107.5)


def test_moving_away_from_an_overlapped_polygon_blocks_an_airborne_body(world):
    body = put(world, at(108, 107.5, 101.6))
    prop(world, at(108, 108, 100), WALL, state=STATIC)
    step(body, north=-0.05)
    assert (body.origin[1], body.stall) == (107.5, 1)


def test_the_contact_plane_of_a_scaled_object_is_misplaced_but_the_body_is_not(world):
    prop(world, at(108, 108, 100), box(1, 0.2), state=STATIC, scale=2)
    body = put(world, at(108, 105))
    walk(body, 20, north=0.1)
    assert body.origin[2] == near(100.405)
    assert body.contact.d == near(-2 * 100.2)


def test_a_tree_may_be_deeper_than_the_recursion_limit(world):
    tree = box_tree(2, 3)
    for _ in range(sys.getrecursionlimit() + 100):
        tree = fork(Plane((1.0, 0.0, 0.0), 0.1), tree, leaf())
    prop(world, at(108, 108, 100), box(2, 3, tree=tree), state=STATIC)
    body = put(world, at(108, 105.25))
    walk(body, 4, north=0.1)
    assert body.origin[1] == near(105.45)


@pytest.mark.parametrize(("setup", "deflected"), [(person(), True), (CRITTER, False)])
def test_moving_away_from_an_overlapped_polygon_deflects_only_two_spheres(world, setup, deflected):
    body = put(world, at(108, 107.5), setup)
    prop(world, at(108, 108, 100), WALL, state=STATIC)
    step(body, 0.1, -0.05)
    assert (body.origin[1], body.is_sliding) == (near(107.5 if deflected else 107.45), deflected)
