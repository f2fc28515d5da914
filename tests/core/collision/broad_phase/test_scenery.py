"""Trees and rocks that are derived from the terrain, and the roads that they avoid."""

import itertools

import pytest

from acmotion.core.collision.broad_phase.atlas import Atlas
from acmotion.core.collision.broad_phase.scenery import VertexDice, is_on_road
from acmotion.core.collision.broad_phase.statics import static_objects
from acmotion.core.collision.broad_phase.terrain import Square
from acmotion.core.content.land import Building, SceneItem
from acmotion.core.space.rotation import heading_of
from acmotion.gamedata.find import proving_ground
from tests.kit.dat_files import EXPECTED
from tests.kit.positions import at
from tests.kit.shapes import BuiltContent, frame, land
from tests.kit.worlds import WALL, near, put, walk

TREE = 0x02000010
CORNER_VERTICES = {"SW": 0, "NW": 1, "SE": 9, "NE": 10}
ROADS = {
    "": lambda u, v: False,
    "SW NW SE NE": lambda u, v: True,
    "SW": lambda u, v: u + v < 5,
    "NE": lambda u, v: u + v > 43,
    "NW": lambda u, v: v - u > 19,
    "SE": lambda u, v: u - v > 19,
    "NW SE NE": lambda u, v: u > 19 or v > 19,
    "SW NW SE": lambda u, v: u < 5 or v < 5,
    "SW SE NE": lambda u, v: u > 19 or v < 5,
    "SW NW NE": lambda u, v: u < 5 or v > 19,
    "SW NW": lambda u, v: u < 5,
    "SE NE": lambda u, v: u > 19,
    "SW SE": lambda u, v: v < 5,
    "NW NE": lambda u, v: v > 19,
    "SW NE": lambda u, v: abs(u - v) < 5,
    "NW SE": lambda u, v: abs(u + v - 24) < 5,
}
RISING_EAST = [100 + 6 * (vertex // 9) for vertex in range(81)]


def trees_in(block, content):
    atlas = Atlas(content)
    return [each for each in static_objects(atlas.site(block), atlas) if each.setup.id == TREE]


def grown(block=None, offset=6, **changes):
    """What grows where every vertex has one tree, `offset` metres off on both axes."""
    usual = dict.fromkeys(("displace_x", "displace_y", "max_rotation", "min_slope"), 0.0)
    usual |= dict.fromkeys(("frequency", "min_scale", "max_scale", "max_slope"), 1.0)
    usual |= {"aligned": False, "is_weenie": False}
    item = SceneItem(TREE, frame(offset, offset, 50), **usual | changes)
    return trees_in(0xA9B4, BuiltContent(blocks=[block or land()], scenery=[item]))


@pytest.mark.parametrize("block", EXPECTED["derived"]["scenery"])
def test_scenery_is_that_of_the_reference(block):
    trees = trees_in(int(block, 16), proving_ground().files)
    found = sorted([round(tree.origin[0], 3), tree.origin[1], tree.scale] for tree in trees)
    assert found == [near(tree, 0.001) for tree in EXPECTED["derived"]["scenery"][block]]


def test_the_random_numbers_follow_the_clients_hashes():
    dice = VertexDice(1352, 1440)
    noise = [dice.noise(0, salt) for salt in (23399, 45773, 72719, 63127, 32593)]
    assert noise == near([0.089296, 0.212508, 0.039899, 0.429555, 0.913056], 1e-6)
    assert (dice.pick, dice.quadrant) == near((0.293550, 0.664704), 1e-6)
    assert dice.noise(1, 23399) == near(0.357604, 1e-6)


@pytest.mark.parametrize("corners", ROADS)
def test_a_road_joins_the_corners_that_are_marked(corners):
    marked = [CORNER_VERTICES[corner] for corner in corners.split()]
    square = Square(land(terrain=[2 * (vertex in marked) for vertex in range(81)]), 0, 0, False)
    for u, v in itertools.product(range(24), repeat=2):
        assert is_on_road(square, (float(u), float(v), 0.0)) == ROADS[corners](u, v)


def test_the_far_border_vertices_grow_trees_too():
    assert any(tree.origin[0] == 186 for tree in grown())
    assert any(tree.origin[1] == 186 for tree in grown())


def test_a_tree_stands_on_its_triangle_whatever_the_base_height():
    trees = grown(land(heights=RISING_EAST))
    assert [tree.origin[2] for tree in trees] == near([100 + tree.origin[0] / 4 for tree in trees])
    assert len(trees) > 40


def test_nothing_grows_on_a_road_a_wrong_slope_or_where_the_server_makes_it():
    assert grown(land(terrain=[1] * 81)) == []
    assert grown(land(heights=RISING_EAST), min_slope=0.98) == []
    assert grown(max_slope=0.98) == []
    assert grown(is_weenie=True) == []
    assert grown(frequency=0.0) == []


def test_nothing_grows_in_the_cell_of_a_building():
    first = grown()[0]
    site = land(buildings=[Building(WALL, frame(*first.origin), [])])
    assert {tree.cell for tree in grown(site)} == {tree.cell for tree in grown()} - {first.cell}


def test_an_aligned_item_faces_uphill_and_another_is_turned_at_random():
    aligned = grown(land(heights=RISING_EAST), aligned=True, max_rotation=40.0)
    assert {round(heading_of(tree.rotation)) for tree in aligned} == {90}
    headings = [heading_of(tree.rotation) for tree in grown(max_rotation=40.0)]
    assert min(headings) < 10
    assert 30 < max(headings) < 40


def test_an_item_must_fit_inside_the_landblock_before_it_is_scaled():
    assert min(tree.origin[0] for tree in grown(offset=0.2)) > 20
    assert min(tree.origin[0] for tree in grown(offset=0.4, min_scale=3.0, max_scale=3.0)) == 0.4


def test_a_tree_is_solid_at_its_scaled_size(world):
    body = put(world, at(17, 40.5, block=0xA8B3))
    walk(body, 100, north=0.01)
    assert body.origin[1] == near(42 - 0.48 - 0.3 * 1.25, 0.01)
