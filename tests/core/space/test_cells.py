import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from acmotion.core.space import cells
from acmotion.core.space.position import Position
from acmotion.core.space.rotation import identity
from tests.kit.positions import at
from tests.kit.worlds import near


@pytest.mark.parametrize(
    ("cell", "origin", "expected"),
    [
        (0xA9B40019, (200.0, -10.0, 7.0), (0xAAB30008, (8, 182, 7))),
        (0xA9B4FFFF, (100.0, 100.0, 0.0), (0xA9B40025, (100, 100, 0))),
        (0xA9B40001, (-0.0001, 0.0001, 0.0), (0xA9B40001, (0, 0, 0))),
        (0xA9B40001, (192.0, 24.0, 0.0), (0xAAB40002, (0, 24, 0))),
    ],
)
def test_normalising_finds_the_cell_and_reduces_the_origin(cell, origin, expected):
    assert cells.normalise_outdoors(cell, origin) == expected


@pytest.mark.parametrize(
    ("cell", "x"),
    [
        (0x00B40001, -1),
        (0xFEB40001, 192),
        (0xA9B40041, 1),
        (0xA9B40001, 1e38),
        (0xA9B40001, math.nan),
    ],
)
def test_normalising_fails_off_the_map_or_from_an_invalid_id(cell, x):
    assert cells.normalise_outdoors(cell, (float(x), 1.0, 0.0))[0] == cells.NOWHERE


@given(st.floats(-5000, 5000), st.floats(-5000, 5000))
def test_normalising_does_not_move_a_point(x, y):
    cell, origin = cells.normalise_outdoors(0xA9B40001, (x, y, 3.0))
    assert cells.offset_between(0xA9B40001, (x, y, 3.0), cell, origin) == near((0, 0, 0), 0.0002)
    assert cell == at(*origin, block=cell >> 16).cell


def test_only_outdoor_cells_rooms_and_whole_landblocks_are_valid():
    lows = [0, 1, 0x40, 0x41, 0xFF, 0x100, 0xFFFD, 0xFFFE, 0xFFFF]
    valid = [low for low in lows if cells.is_valid_cell(0xA9B40000 | low)]
    assert valid == [1, 0x40, 0x100, 0xFFFD, 0xFFFF]
    assert not any(map(cells.is_valid_cell, [0xFFB40001, 0xA9FF0001, -1]))


def test_global_coordinates_name_a_cell():
    assert (cells.global_column(0xA9B40019), cells.global_row(0xA9B40019)) == (1355, 1440)
    assert cells.outdoor_cell_at(1355, 1440) == 0xA9B40019
    assert cells.outdoor_cell_at(2039, 2039) == 0xFEFE0040
    assert cells.outdoor_cell_at(2040, 0) == cells.outdoor_cell_at(0, -1) == cells.NOWHERE


def test_offsets_allow_for_landblocks_indoors_too():
    start, end = at(190, 2, 10), at(1, 190, 22, block=0xAAB3, room=0x100)
    assert (start.offset_to(end), start.distance_to(end)) == ((3, -4, 12), 13)


def test_a_sound_position_has_a_cell_finite_numbers_and_a_rotation():
    assert at(1, 1).is_sound()
    assert not Position(0, (1.0, 1.0, 1.0), identity()).is_sound()
    assert not Position(1, (math.inf, -math.inf, 1.0), identity()).is_sound()
    assert not Position(1, (1.0, 1.0, 1.0), (0.0, 0.0, 0.0, 0.0)).is_sound()
