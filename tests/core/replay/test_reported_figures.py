"""What the messages alone say of an object: its distance, places, run rate and run speed."""

import pytest

from acmotion.core.content.motion_flags import CAN_CHARGE, DEFAULT_FLAGS
from acmotion.core.messages.movements import MoveParams, MoveToPosition
from acmotion.core.messages.objects import DeleteObject
from acmotion.core.messages.updates import UpdateMotion
from tests.kit.captures import (
    DRUDGE,
    PLAYER,
    create,
    login,
    motion,
    outing,
    play,
    position,
    report,
    runner,
)
from tests.kit.positions import at


def strides(*steps, seconds=1.0, order=None, **fields):
    """A drudge that faces north and is told to run. Each step is metres to the east and north."""
    x, y = 100, 10
    events = [(0, *create(DRUDGE, "Drudge", at(x, y))), (0.1, *(order or motion(DRUDGE, 1)))]
    for number, (east, north) in enumerate([(0, 2), *steps]):
        x, y = x + east, y + north
        events.append((1 + number * seconds, *position(DRUDGE, number + 1, at(x, y), **fields)))
    return play(events).object(DRUDGE)


def test_a_creature_that_is_held_in_place_has_gone_nowhere():
    held = strides(*[(0, 0)] * 10)
    assert held.reported_distance_m == 2
    assert held.distance_m > 20
    assert (held.run_speed_mps, held.run_samples) == (None, 0)


def test_only_fresh_positions_that_follow_each_other_add_up():
    events = [
        (0, *create(DRUDGE, "Drudge", at(), scale=1.3)),
        (1, *position(DRUDGE, 2, at(103, 104))),
        (2, *position(DRUDGE, 1, at(y=180))),  # stale
        (3, *position(DRUDGE, 3, at(y=150), teleport_seq=1)),
        (4, *position(DRUDGE, 4, at(y=152), teleport_seq=1)),
        (5, "s2c", DeleteObject(DRUDGE)),
        (6, *create(DRUDGE, "Drudge", at(y=20), scale=1.3, teleport_seq=1)),
    ]
    drudge = play(events).object(DRUDGE)
    assert (drudge.reported_distance_m, drudge.scale, drudge.run_rate) == (7, 1.3, None)
    assert "[100.000 100.000" in drudge.first_loc
    assert "[100.000 20.000" in drudge.last_loc


def test_a_stretch_of_time_begins_where_the_object_last_was():
    drudge = play(runner(speed=3), start=2, end=4).object(DRUDGE)
    assert drudge.reported_distance_m == 6
    assert "[105.000 103.000" in drudge.first_loc
    assert "[105.000 109.000" in drudge.last_loc


def test_the_players_distance_is_the_servers_but_its_last_place_is_its_own():
    events = [*login(), (1, *report(at(y=104))), (1.1, *position(PLAYER, 1, at(y=103)))]
    player = play(events).player
    assert player.reported_distance_m == 3
    assert "[100.000 104.000" in player.last_loc
    assert play(outing()).player.reported_distance_m == pytest.approx(8.2)


def test_the_run_rate_is_the_latest_and_a_stand_in_has_no_scale():
    events = [(0, *position(DRUDGE, 1, at()))]
    events += [(stamp, *motion(DRUDGE, stamp, speed=rate)) for stamp, rate in [(1, 3), (2, 2.44)]]
    stand_in = play(events).object(DRUDGE)
    assert (stand_in.run_rate, stand_in.scale) == (2.44, None)


def test_run_speed_comes_from_the_reports_and_not_from_the_table():
    drudge = play(runner(speed=3.5, seconds=8)).object("drudge")
    assert (drudge.run_speed_mps, drudge.run_samples) == (3.5, 7)
    assert drudge.top_speed_mps == 3.5  # although it catches up at 8 m/s


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([(3, 2)] * 9 + [(0, 8)] * 2, 8),  # It slides along a wall.
        ([(0, 0.5)] * 9 + [(0, 8)] * 2, 8),  # It runs on the spot.
        ([(0, 3), (0, 5), (0, 4), (0, 8.2), (0, 7.8)], 8),
        ([(0, 8)] * 9 + [(0, 15)], 8),  # Two reports come bunched.
        ([(3, 2)] * 9, None),
        ([(0, 8)], None),
        ([(0, 8), (0, 3)], None),
    ],
)
def test_run_speed_is_where_the_unobstructed_stretches_agree(steps, expected):
    assert strides(*steps).run_speed_mps == expected


def test_frequent_reports_are_pooled_into_stretches():
    assert strides(*[(0, 1.2), (0, 2.0), (0, 1.6)] * 4, seconds=0.2).run_speed_mps == 8


@pytest.mark.parametrize(("flags", "expected"), [(CAN_CHARGE, 8), (0, None)])
def test_a_charge_is_a_run_even_after_the_simulated_body_has_arrived(flags, expected):
    move = MoveToPosition(at(100, 11), MoveParams(DEFAULT_FLAGS | flags))
    order = ("s2c", UpdateMotion(DRUDGE, move, movement_seq=1))
    assert strides(*[(0, 8)] * 4, order=order).run_speed_mps == expected
    assert strides(*[(0, 8)] * 4, order=order, contact=False).run_speed_mps is None
