from itertools import pairwise

import pytest

from acmotion.core.content.commands import READY
from acmotion.core.messages.objects import DeleteObject, SetState
from tests.kit.captures import (
    DRUDGE,
    MISSING_ROOM,
    OTHER,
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


def test_distance_and_top_speed():
    drudge = play(runner(seconds=10)).object(DRUDGE)
    assert drudge.distance_m == pytest.approx(26.5, abs=1)
    assert drudge.top_speed_mps == pytest.approx(2.65, abs=0.1)


def test_an_object_that_only_slides_has_no_run_speed():
    drudge = play([event for event in runner() if event[0] != 0.1]).object(DRUDGE)
    assert drudge.run_speed_mps is None
    assert drudge.top_speed_mps == pytest.approx(2.65, abs=0.01)


def test_a_teleport_is_not_travel():
    events = [
        (0, *create(DRUDGE, "Drudge", at())),
        (1, *position(DRUDGE, 1, at(y=150), teleport_seq=1)),
    ]
    result = play(events)
    assert result.object(DRUDGE).distance_m == 0
    assert [(row.y, row.speed) for row in result.traces] == [(150, 0)]


def test_idle_ticks_are_left_out_unless_asked_for():
    busy, every = list(play(outing()).traces), list(play(outing(), idle=True).traces)
    assert "Chest" not in {row.name for row in busy}
    assert set(busy) < set(every)
    assert [round(row.time * 30) for row in every if row.name == "Chest"] == list(range(1, 176))
    last = [row for row in busy if row.name == "Scout"][-1]
    assert (last.motion, last.speed) == ("Ready", 0)


def test_world_coordinates_are_continuous_across_landblocks():
    events = [
        (0, *create(DRUDGE, "D", at(y=190))),
        (0, *motion(DRUDGE, 1)),
        (3, *motion(DRUDGE, 2)),
    ]
    rows = list(play(events).traces)
    assert {row.cell >> 16 for row in rows} == {0xA9B4, 0xA9B5}
    assert all(0 <= b.world_y - a.world_y < 0.2 for a, b in pairwise(rows))


def test_an_object_that_was_never_created_gets_a_stand_in():
    events = [
        (0.0, *motion(DRUDGE, 40000, instance_seq=9)),
        (0.5, *position(DRUDGE, 50000, at(), instance_seq=9)),
        (3.0, *motion(DRUDGE, 40001, READY, instance_seq=9)),
    ]
    (stand_in,) = play(events).objects
    assert (stand_in.name, stand_in.is_stand_in, stand_in.is_creature) == (None, True, True)
    assert stand_in.distance_m > 4


def test_a_late_description_replaces_the_stand_in_and_keeps_newer_news():
    events = [
        (0.0, *position(DRUDGE, 5, at(y=103))),
        (0.1, *create(DRUDGE, "Drudge", at(), position_seq=4)),
        (2.0, *motion(DRUDGE, 1, READY)),
    ]
    result = play(events, idle=True)
    assert [(each.name, each.is_stand_in) for each in result.objects] == [("Drudge", False)]
    assert list(result.traces)[-1].y == 103


def test_a_late_position_does_not_bring_a_deleted_object_back():
    events = [*runner(), (2.0, "s2c", DeleteObject(DRUDGE))]
    assert max(row.time for row in play(events, idle=True).traces) <= 2


def test_a_reused_id_is_another_object():
    _, arrow = create(DRUDGE, "Arrow", at(), table=None, item_type=0x100, instance_seq=1)
    arrow.class_id = 300
    assert [each.name for each in play([*runner(), (7, "s2c", arrow)]).objects] == [
        "Drudge",
        "Arrow",
    ]


def test_a_missile_flies_until_the_server_hides_it():
    flying = {"table": None, "item_type": 0, "physics_state": 0x20B48, "velocity": (0.0, 15.0, 0.0)}
    events = [
        (0, *create(OTHER, "Bolt", at(z=101), **flying)),
        (1, "s2c", SetState(OTHER, 0x120374, state_seq=1)),
        *runner(),
    ]
    bolt = play(events).object("Bolt")
    assert (bolt.distance_m, bolt.top_speed_mps) == pytest.approx((15, 15), abs=0.6)


def test_what_the_player_has_left_far_behind_is_forgotten():
    far = MISSING_ROOM
    events = [
        *login(),
        (0, *create(OTHER, "Statue", at(90))),
        (1, *position(PLAYER, 1, far, teleport_seq=1)),
        (40, *report(far, teleport_seq=1)),
    ]
    assert 25 < list(play(events, idle=True).trace("Statue"))[-1].time < 28


def test_game_files_are_used_as_far_as_they_go():
    result = play([*outing(), (0, *create(0x80000005, "Far", MISSING_ROOM))], dats="proving-ground")
    assert result.summary["fallbacks"] == {"nominal_motion": 3, "level_floor": 1}
    assert "3 fell back to nominal motion and 1 to a level floor" in str(result)
    assert all(row.animation < 0x03010000 for row in result.trace("Scout"))
