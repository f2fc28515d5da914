import pickle

import pytest

from acmotion import InputError, Position

HERE = Position(0xA9B40025, (100, 100, 100.005), heading=90)


def test_a_loc_line_goes_both_ways():
    assert HERE.loc == "0xA9B40025 [100.000 100.000 100.005] 0.707107 0.000000 0.000000 -0.707107"
    assert Position.from_loc(HERE.loc).heading == pytest.approx(90)
    assert repr(HERE) == "Position(0xA9B40025, (100.000, 100.000, 100.005), heading=90.0)"


def test_coordinates():
    assert HERE.world_coordinates == (0xA9 * 192 + 100, 0xB4 * 192 + 100, 100.005)
    assert HERE.map_coordinates == "42.5N,33.7E"
    assert Position("01f00100", (20, -60, 0)).map_coordinates is None


def test_moving_and_measuring_across_a_landblock_edge():
    there = HERE.moved(east=120, north=-90)
    assert (there.cell, there.origin[:2]) == (0xAAB40009, (28, 10))
    assert HERE.distance_to(there) == HERE.distance_to(there.loc) == 150
    assert HERE.heading_to(HERE.moved(east=-5)) == 270


def test_it_is_an_immutable_value():
    assert {HERE} == {pickle.loads(pickle.dumps(HERE))}
    with pytest.raises(AttributeError):
        HERE.cell = 1


@pytest.mark.parametrize(
    "make",
    [
        lambda: Position(0xA9B40099, (0, 0, 0)),
        lambda: Position(0xA9B40001, (0, 0)),
        lambda: Position(0xA9B40001, (0, 0, float("nan"))),
        lambda: HERE.moved(north=1e5),
    ],
)
def test_nonsense_is_refused(make):
    with pytest.raises(InputError):
        make()
