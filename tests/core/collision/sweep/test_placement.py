"""Finding a free spot."""

import pytest

from acmotion.core.body.commit import place
from acmotion.core.content.flags import MISSILE, STATIC
from acmotion.core.content.land import Room
from acmotion.gamedata.find import proving_ground
from tests.kit.positions import at
from tests.kit.shapes import BuiltContent, pellet, shape
from tests.kit.worlds import PILLAR, WALL, near, new_world, prop, put, step

IN_THE_PILLAR = at(36, 84, block=0xA9B3)


def in_dungeon(x, y, z=0.005, room=0x100):
    return at(x, y, z, block=0x01F0, room=room)


@pytest.mark.parametrize(
    ("height", "ends_at"), [(-500, 100.005), (99, 100.005), (101.5, 100.005), (101.51, 101.51)]
)
def test_a_request_from_any_depth_up_to_a_step_above_ends_on_the_ground(world, height, ends_at):
    body = put(world, at(100, 100, height))
    assert (body.origin[2], body.is_grounded()) == (near(ends_at), ends_at < 101)


def test_a_missile_does_not_settle(world):
    assert put(world, at(100, 100, 100.5), state=MISSILE).origin[2] == 100.5


def test_a_request_in_a_pillar_ends_on_the_third_ring_to_the_north(world):
    assert put(world, IN_THE_PILLAR).origin == near((36, 84 + 4 / 3, 100.005))


def test_without_sliding_a_blocked_placement_fails_and_leaves_the_body_where_it_was(world):
    body = put(world, at(100, 100))
    assert not place(body, IN_THE_PILLAR, False)
    assert (body.cell, body.origin[:2], body.is_grounded()) == (0xA9B40025, (100, 100), True)


def test_the_rings_are_searched_clockwise(world):
    prop(world, at(36, 85.5, 100, block=0xA9B3), PILLAR)
    x, y, _ = put(world, IN_THE_PILLAR).origin
    assert (x - 36, y - 84) == near((0.85705, 1.02139))  # ring 3, at 40 degrees


def test_a_small_body_searches_finer_rings(world):
    assert put(world, at(36, 84, 101, block=0xA9B3), pellet(0.1)).origin[:2] == near((36, 84.6))


@pytest.mark.parametrize(("radius", "found"), [(3.4, True), (3.6, False)])
def test_the_rings_end_at_4_m(world, radius, found):
    prop(world, at(108, 108, 100), shape(cylinders=[(0, 0, 0, radius, 5)]))
    assert put(world, at(108, 108)).in_cell == found


def test_the_rings_need_no_line_of_sight(world):
    prop(world, at(108, 108, 100), WALL, state=STATIC)
    prop(world, at(108, 105.5, 100), shape(cylinders=[(0, 0, 0, 2.2, 5)]))
    assert put(world, at(108, 107.2)).origin[1] > 108.7


@pytest.mark.parametrize("x", [125.8, 126.1], ids=["touching", "buried"])
def test_a_building_pushes_a_body_out_by_exactly_the_overlap(world, x):
    assert put(world, at(x, 129, block=0xA9B3)).origin == near((125.52, 129, 100.005))


def test_a_rooms_floor_pushes_a_body_up_but_its_wall_may_send_one_to_the_rings(world):
    assert put(world, in_dungeon(20, -60, -0.3)).origin == near((20, -60, 0.005))
    assert put(world, in_dungeon(17, -55.2)).origin == near((17, -55.2 - 4 / 9, 0.005))


@pytest.mark.parametrize(("y", "passes"), [(127.1, True), (136.9, False), (137.44, True)])
def test_without_sliding_any_push_south_passes_but_only_5_cm_north(world, y, passes):
    assert put(world, at(130, y, block=0xA9B3), slide=False).in_cell == passes


def test_a_request_exactly_at_the_height_of_an_objects_top_is_sent_to_the_rings(world):
    exact = put(world, at(84, 36, 100.4, block=0xA9B3))
    assert exact.origin[:2] != (84, 36)
    world.remove(exact)
    assert put(world, at(84, 36, 100.406, block=0xA9B3)).origin == near((84, 36, 100.405))


def test_a_corpse_is_put_down_unchecked(world):
    corpse = prop(world, at(36, 84, 100.7, block=0xA9B3), pellet())
    assert (corpse.origin, corpse.in_cell, corpse.contact.is_set) == ((36, 84, 100.7), True, False)


def test_placement_clears_the_sliding_normal(world):
    body = put(world, at(33, 35.25, block=0xA9B3))
    step(body, north=0.1)
    assert body.is_sliding
    place(body, at(60, 61, 90, block=0xAAB4))
    assert not body.is_sliding


def test_a_wrong_room_is_corrected_from_its_visible_list(world):
    assert put(world, in_dungeon(20, -50)).cell == 0x01F00102


def test_a_room_that_is_seen_from_outside_falls_back_to_the_outdoors(world):
    assert put(world, at(150, 132, block=0xA9B3, room=0x101)).cell == 0xA9B30036


@pytest.mark.parametrize("position", [in_dungeon(200, 200), in_dungeon(20, -60, room=0x999)])
def test_with_no_cell_the_body_is_lost_and_the_placement_succeeds(world, position):
    body = put(world, at(100, 100))
    assert place(body, position)
    assert (body.in_cell, body.cell, body.origin) == (False, position.cell, position.origin)


def test_a_room_without_portals_contains_nothing():
    room = proving_ground().files.room(0x01F00100)
    sealed = Room(room.id, room.frame, room.tree, room.bounds, [], [], False, [])
    assert not put(new_world(BuiltContent(rooms=[sealed])), in_dungeon(20, -60)).in_cell


def test_where_the_content_lacks_the_cell_a_level_floor_can_stand_in():
    body = put(new_world(floor_where_missing=True), in_dungeon(20, -60, 7, room=0x999))
    step(body, 1)
    assert (body.origin, body.is_grounded()) == ((21, -60, 7), True)
    place(body, IN_THE_PILLAR)
    assert body.origin[1] == near(84 + 4 / 3)


def test_a_solid_body_can_be_placed_as_if_it_were_ethereal(world):
    other, body = put(world, at(100, 100)), put(world, at(110, 100))
    state = body.state
    assert place(body, at(100.1, 100), slide=False, as_ethereal=True)
    assert (body.origin[:2], body.state) == ((100.1, 100), state)
    assert not place(body, other.position(), slide=False)
