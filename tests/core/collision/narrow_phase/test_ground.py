"""Terrain, water and the borders between cells."""

import pytest

from acmotion.core.collision.broad_phase.atlas import Atlas
from acmotion.core.collision.broad_phase.terrain import Square, splits_south_west
from acmotion.core.content.flags import MISSILE
from acmotion.gamedata.find import proving_ground
from tests.kit.dat_files import EXPECTED
from tests.kit.positions import at
from tests.kit.shapes import WATER, BuiltContent, land, pellet
from tests.kit.worlds import near, new_world, put, step, walk


def test_ground_heights_are_those_of_the_reference():
    atlas = Atlas(proving_ground().files)
    for sample in EXPECTED["derived"]["ground"]:
        position = at(sample["x"], sample["y"], block=int(sample["block"], 16))
        assert atlas.cell(position.cell).ground.height(position.origin) == near(sample["z"], 0.001)
    assert EXPECTED["derived"]["ground"]


def test_the_diagonals_follow_the_clients_hash():
    splits = [splits_south_west(8 * 0xA9 + column, 8 * 0xB4) for column in range(8)]
    assert splits == [1, 0, 0, 1, 1, 0, 1, 1]


@pytest.mark.parametrize("column", [0, 1])
def test_a_cell_covers_both_its_ends_and_the_first_triangle_wins_the_diagonal(column):
    square = Square(land(), column, 0, False)
    west = 24.0 * column
    assert square.covers((west, 0.0, 0.0))
    assert square.covers((west + 24, 24.0, -500.0))
    assert not square.covers((west + 24.001, 24.0, 100.0))
    assert square.triangle((west + 12, 12.0, 0.0)) is square.first
    assert square.triangle((west + 12, 12.001, 0.0)) is square.second


@pytest.mark.parametrize(
    ("position", "height"),
    [
        (at(100, 100), 100.005),
        (at(100, 84, 98, block=0xAAB3), 98 - 0.895),
        (at(60, 60, 106, block=0xAAB4), 106.005),
    ],
    ids=["flat", "flooded", "slope"],
)
def test_the_low_point_rests_on_the_ground_less_the_waters_depth(world, position, height):
    body = put(world, position)
    assert [body.origin[2]] + [z for _, _, z in walk(body, 5, north=0.1)] == near([height] * 6)
    assert body.is_grounded()
    assert body.contact.water == (height < 100)


def test_in_a_partly_flooded_cell_the_nearest_corner_sets_the_depth():
    square = Square(land(terrain=[WATER] + [0] * 80), 0, 0, False)
    points = [(11.9, 11.9, 0.0), (12.0, 11.9, 0.0), (11.9, 12.0, 0.0)]
    assert [square.water_depth(point) for point in points] == [0.45, 0.1, 0.1]


@pytest.mark.parametrize(("east", "advance"), [(0.1, 0.0973), (-0.1, -0.1)])
def test_uphill_is_slower_and_downhill_is_not(world, east, advance):
    body = put(world, at(60, 61, 106, block=0xAAB4))
    body.is_sliding = False
    step(body, east)
    assert body.origin[0] - 60 == near(advance)


def test_a_step_across_a_landblock_border_keeps_contact(world):
    body = put(world, at(191.95, 12))
    assert body.cell == 0xA9B40039
    step(body, 0.1)
    assert (body.cell, body.origin[0], body.is_grounded()) == (0xAAB40001, near(0.05), True)


@pytest.mark.parametrize(("x", "cell", "placed_x"), [(120, 0xA9B40025, 120), (0, 0xA8B4003D, 192)])
def test_an_exact_border_goes_to_the_last_listed_cell(world, x, cell, placed_x):
    body = put(world, at(x, 100))
    assert (body.cell, body.origin[0]) == (cell, placed_x)


@pytest.mark.parametrize(("dry_vertices", "block"), [(0, 0xA9B4), (1, 0xAAB4)])
def test_a_walker_cannot_enter_open_sea_but_wades_where_one_vertex_is_dry(dry_vertices, block):
    sea = land(0xAAB4, terrain=[WATER] * (81 - dry_vertices) + [0] * dry_vertices)
    body = put(new_world(BuiltContent(blocks=[sea])), at(191.05, 100))
    walk(body, 20, east=0.1)
    assert (body.cell >> 16, body.is_grounded()) == (block, True)


def test_a_missile_flies_over_open_sea():
    world = new_world(BuiltContent(blocks=[land(0xAAB4, terrain=[WATER] * 81)]))
    arrow = put(world, at(191.5, 100, 105), pellet(), state=MISSILE)
    step(arrow, 1)
    assert (arrow.cell >> 16, arrow.origin[0]) == (0xAAB4, near(0.5))


def test_at_the_foot_of_too_steep_terrain_only_alternate_steps_advance(world):
    body = put(world, at(130, 23.95, block=0xA9B5))
    path = walk(body, 6, 0.1, 0.1)
    assert [x - 130 for x, _, _ in path] == near([0, 0.1, 0.1, 0.2, 0.2, 0.3])
    assert all(y < 24 for _, y, _ in path)


def test_at_the_top_of_too_steep_terrain_every_step_advances(world):
    body = put(world, at(120.05, 100, block=0xA8B4))
    path = walk(body, 6, -0.1, 0.1)
    assert [y - 100 for _, y, _ in path] == near([0.1, 0.2, 0.3, 0.4, 0.5, 0.6])
    assert all(x > 120 for x, _, _ in path)


def test_a_body_that_flies_off_the_edge_of_the_data_is_lost(world):
    body = put(world, at(100, 0.2, 110, block=0xA9B3))
    step(body, north=-0.4)
    assert (body.in_cell, body.active, body.cell >> 16) == (False, False, 0xA9B2)
