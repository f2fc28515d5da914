"""Which cells a body is in, which list it, and which are loaded."""

import pytest

from acmotion.core.collision.broad_phase.atlas import Atlas
from acmotion.core.collision.broad_phase.box_cells import BoxCells
from acmotion.core.collision.broad_phase.sphere_cells import Ball, SphereCells
from acmotion.core.collision.broad_phase.statics import static_objects, statics_in
from acmotion.core.content.flags import STATIC
from acmotion.core.content.land import Building
from acmotion.core.space.rotation import spin
from acmotion.core.world.server_updates import update_position
from acmotion.core.world.world import UNLOAD_INTERVAL_S
from acmotion.gamedata.find import proving_ground
from tests.kit.positions import at
from tests.kit.shapes import BuiltContent, box, fixture, frame, land, shape
from tests.kit.worlds import PILLAR, WALL, near, new_world, prop, put, spawn, step, walk


def listed(position, radius=0.48):
    atlas = Atlas(proving_ground().files)
    ball = Ball()
    ball.put(position.origin, radius)
    finder = SphereCells(atlas, [ball], [])
    finder.build(position.cell, atlas.cell(position.cell))
    return [cell.id for cell in finder.cells]


def loaded(world):
    return set(world.context.collider.atlas.sites)


def test_outdoor_cells_are_listed_in_the_clients_order():
    assert listed(at(12, 12)) == [0xA9B40001]
    assert listed(at(23.8, 23.8)) == [0xA9B40001, 0xA9B40009, 0xA9B4000A, 0xA9B40002]
    assert listed(at(0.2, 0.2)) == [0xA9B40001, 0xA8B40039, 0xA8B30040, 0xA9B30008]


@pytest.mark.parametrize(("x", "outdoors"), [(137.6, True), (137.51, False)])
def test_indoors_terrain_is_listed_only_across_the_plane_of_a_way_out(x, outdoors):
    assert (0xA9B3002E in listed(at(x, 132, 100.48, block=0xA9B3, room=0x100))) == outdoors


def test_walking_into_the_house_passes_through_each_of_its_cells(world):
    body = put(world, at(139.02, 132, block=0xA9B3))
    entered = {}
    for _ in range(100):
        step(body, -0.1)
        entered.setdefault(body.cell & 0xFFFF, body.origin[0])
    assert list(entered) == [0x2E, 0x100, 0x101, 0x102, 0x103]
    assert list(entered.values())[1:] == near([137.92, 137.42, 131.42, 130.92])


def test_the_foots_centre_decides_the_room_and_not_the_origin(world):
    leaning = shape(spheres=[(-0.4, 0, 0.3, 0.3)], step_down=0.5)
    assert put(world, at(138.2, 132, block=0xA9B3), leaning).cell == 0xA9B30100


def test_a_building_is_solid_only_through_the_cell_of_its_origin():
    hall = box(5, 3)
    site = land(buildings=[Building(hall.id, frame(118, 108), [])])
    world = new_world(BuiltContent(blocks=[site], setups=[hall]))
    for x, passes in [(116, False), (122, True)]:
        body = put(world, at(x, 102))
        walk(body, 20, north=0.1)
        assert (body.origin[1] > 103.9) == passes


def test_an_object_is_an_obstacle_only_in_the_cells_that_list_it(world):
    put(world, at(119, 108), shape(spheres=[(0, 0, 0.5, 0.5)], cylinders=[(0, 0, 0, 3, 2)]))
    body = put(world, at(123.03, 108))
    walk(body, 40, east=-0.1)
    assert body.origin[0] == near(120.53)


def test_a_scaled_static_is_listed_by_its_unscaled_size(world):
    prop(world, at(119, 108, 100), PILLAR, state=STATIC, scale=6)
    assert put(world, at(121, 108)).origin[:2] == (121, 108)


def test_a_static_is_solid_in_the_next_landblock_whichever_loaded_first(world):
    body = put(world, at(2, 82.05, block=0xAAB3))
    walk(body, 30, north=0.1)
    assert body.origin[1] == near(83.25)


def test_statics_go_own_landblock_first_and_then_by_ascending_landblock():
    blocks = [
        land(0xA9B4, fixtures=[fixture(PILLAR, 5, 5), fixture(PILLAR, 3, 3)]),
        land(0xA9B3, fixtures=[fixture(PILLAR, 9, 191.8)]),
        land(0xA8B4, fixtures=[fixture(WALL, 190, 9)]),
    ]
    atlas = Atlas(BuiltContent(blocks=blocks))
    shadows = statics_in(atlas.cell(0xA9B40001), atlas)
    assert [shadow.owner.origin[0] for shadow in shadows] == [5, 3, 190, 9]


def test_a_listed_object_whose_origin_is_in_another_landblock_is_dropped():
    atlas = Atlas(
        BuiltContent(blocks=[land(fixtures=[fixture(PILLAR, 192, 5), fixture(PILLAR, 5, 5)])])
    )
    assert [each.origin[0] for each in static_objects(atlas.site(0xA9B4), atlas)] == [5]


def test_every_commit_sends_a_body_to_the_back_and_the_last_fills_the_gap(world):
    bodies = [put(world, at(100 + 3 * index, 108)) for index in range(4)]
    step(bodies[0], 0.1)
    assert [shadow.owner.id for shadow in bodies[0].home.dynamics] == [4, 2, 3, 1]
    world.remove(bodies[3])
    assert [shadow.owner.id for shadow in bodies[0].home.dynamics] == [1, 2, 3]


def test_a_body_that_tilts_where_it_stands_is_still_met(world):
    mast = put(world, at(108, 108), shape(spheres=[(0, 0, 0.3, 0.3), (0, 0, 3, 0.5)]))
    mast.turn_to(spin(mast.rotation, (0.0, 1.4, 0.0)))
    assert not put(world, at(111, 108), slide=False).in_cell


def test_landblocks_load_when_reached_and_are_dropped_when_nothing_is_near(world):
    assert loaded(world) == set()
    body = spawn(world, at(100, 100))
    assert 0xA9B4 in loaded(world)
    update_position(body, at(60, 60, block=0x5050), True, True)
    assert {0xA9B4, 0x5050} <= loaded(world)
    world.advance(UNLOAD_INTERVAL_S + 1)
    assert 0x5050 in loaded(world)
    assert all(block < 0x6000 for block in loaded(world))
    world.remove(body)
    world.advance(2 * UNLOAD_INTERVAL_S + 2)
    assert loaded(world) == set()


def test_obstacles_are_still_met_after_landblocks_have_been_dropped_and_reloaded(world):
    resident = put(world, at(100, 100, block=0xA8B5))
    visitor = put(world, at(33, 35.25, block=0xA9B3))
    world.remove(visitor)
    world.advance(UNLOAD_INTERVAL_S + 1)
    assert 0xA9B3 not in loaded(world)
    assert not put(world, resident.position(), slide=False).in_cell
    assert not put(world, at(33, 36, block=0xA9B3), slide=False).in_cell


@pytest.mark.parametrize(
    ("position", "cells"),
    [
        (at(119.5, 108, 100), {0x25, 0x2D}),
        (at(138.6, 132, 100, block=0xA9B3), {0x2E, 0x100}),
        (at(137.2, 132, 100, block=0xA9B3, room=0x101), {0x101, 0x100, 0x2E}),
        (at(134, 132, 100, block=0xA9B3, room=0x101), {0x101}),
    ],
)
def test_an_object_with_trees_is_listed_wherever_its_box_reaches(world, position, cells):
    crate = prop(world, position, box(0.9, 1))
    found = BoxCells(world.context.collider.atlas, crate).build()
    assert {cell.id & 0xFFFF for cell in found} == cells
    assert all([shadow.owner for shadow in cell.dynamics] == [crate] for cell in found)
