"""Interpolation, sticking and the leash."""

import itertools
import math

import pytest

from acmotion.core.animation.root_motion import RootMotion
from acmotion.core.body.interpolation import MAX_WAYPOINTS
from acmotion.core.body.leash import Leash
from acmotion.core.motion import codes, events
from acmotion.core.motion.jumping import jump
from acmotion.core.motion.rates import Abilities
from acmotion.core.world.server_updates import update_position
from tests.kit.positions import at
from tests.kit.server_updates import DT, follow, order, report, standing, throw
from tests.kit.worlds import near, tick

HERE = at(100, 100)
INDOORS = at(20, -60, 0.005, block=0x01F0, room=0x100)


def quanta_until_a_blip(world, dt=DT):
    for count in range(1, 100):
        if any(event.kind == events.BLIPPED for event in tick(world, 1, dt)):
            return count
    return None


def test_a_waypoint_is_approached_at_twice_the_top_speed_and_left_just_short(world):
    body = standing(world, HERE)
    report(body, at(101, 100))
    assert [x - 100 for x, _, _ in follow(world, body, 5)] == near([0.32, 0.64, 0.96, 0.96, 0.96])
    assert body.interpolation.waypoints == []


def test_a_correction_replaces_root_motion(world):
    body = standing(world, HERE)
    order(body, "RunForward", 1.5)
    tick(world, 25, DT)
    x, y, _ = body.origin
    report(body, at(x + 5, y))
    assert follow(world, body, 3)[-1][:2] == near((x + 3 * 12 * DT, y))


def test_a_leftover_waypoint_survives_a_stop_and_then_the_body_is_bit_stable(world):
    body = standing(world, HERE)
    report(body, at(100, 102))
    order(body, "Ready")
    path = follow(world, body, 60)
    assert path[6][1] == near(102, 0.05)
    assert set(path[7:]) == {path[7]}


@pytest.mark.parametrize(("keep_heading", "heading"), [(False, 70), (True, 0)])
def test_a_report_of_where_the_body_is_turns_it_and_ends_the_steering(world, keep_heading, heading):
    body = standing(world, HERE)
    report(body, at(105, 100))
    body.interpolation.add(at(100.04, 100, heading=70), keep_heading, 100.0)
    assert (body.heading(), body.origin[0], body.interpolation.waypoints) == (
        near(heading),
        100,
        [],
    )


def test_the_queue_merges_close_waypoints_and_forgets_the_oldest(world):
    body = standing(world, HERE)
    for x in range(101, 131):
        report(body, at(x, 100))
    report(body, at(130.04, 100))
    queued = [waypoint.origin[0] for waypoint in body.interpolation.waypoints]
    assert queued == [*range(131 - MAX_WAYPOINTS, 130), 130.04]


@pytest.mark.parametrize("dt", [DT, 0.1])
@pytest.mark.parametrize(("waypoints", "quanta"), [(1, 10), (5, 25), (8, 25)])
def test_stall_windows_count_quanta_and_end_in_a_blip_to_the_last(world, waypoints, quanta, dt):
    body = standing(world, at(36, 35.269, block=0xA9B3))
    for index in range(waypoints):
        report(body, at(36, 38 + index, block=0xA9B3))
    assert quanta_until_a_blip(world, dt) == quanta
    assert (body.origin[1], body.interpolation.waypoints) == (37 + waypoints, [])


def test_a_stall_within_20_cm_counts_as_arrival(world):
    body = standing(world, at(36, 35.269, block=0xA9B3))
    report(body, at(36, 35.45, block=0xA9B3))
    assert quanta_until_a_blip(world) is None
    assert (body.origin[1], body.interpolation.waypoints) == (35.269, [])


@pytest.mark.parametrize(
    ("start", "goal", "at_once"),
    [
        (at(50, 100), at(149, 100), False),
        (at(50, 100), at(151, 100), True),
        (INDOORS, at(20, -43, 0.005, block=0x01F0, room=0x103), False),
        (INDOORS, at(20, -32, 3.005, block=0x01F0, room=0x104), True),
    ],
)
def test_the_blip_distance_is_100_m_outdoors_and_20_m_indoors(world, start, goal, at_once):
    body = standing(world, start)
    report(body, goal)
    assert body.cell == start.cell
    tick(world, 1, DT)
    assert (math.dist(body.origin, goal.origin) < 0.01) == at_once


def test_a_waypoint_waits_for_the_sweep_to_find_the_ground(world):
    body = standing(world, HERE)
    throw(body, 0, 0, 5)
    tick(world, 5, DT)
    report(body, at(102, 100))
    while not body.contact.is_set:
        assert body.origin[0] == 100
        tick(world, 1, DT)
    assert world.now > 1
    assert follow(world, body, 15)[-1][0] == near(102, 0.05)


def stuck_pair(world, distance):
    """Two humans, scaled to a radius of 0.5, of which the first sticks to the second."""
    size = 0.5 / 0.679
    attacker, target = (standing(world, at(x, 100), scale=size) for x in (100, 100 + distance))
    order(attacker, stick_to=target.id)
    return attacker, target


def test_a_sticky_body_faces_its_target_closes_in_and_holds(world):
    attacker, _ = stuck_pair(world, 3)
    assert [x - 100 for x, _, _ in follow(world, attacker, 4)] == near([0.8, 1.6, 1.7, 1.7])
    assert attacker.heading() == near(90)


def test_a_small_sticky_overlap_backs_off(world):
    attacker, _ = stuck_pair(world, 1)
    assert follow(world, attacker, 1)[0][0] == near(99.7)


def test_sticking_follows_the_live_target_for_one_second(world):
    attacker, target = stuck_pair(world, 1.3)
    throw(target, 3, 0, 0)
    tick(world, 24, DT)
    assert target.origin[0] - attacker.origin[0] == near(1.3, 0.02)
    assert attacker.sticky is not None
    tick(world, 2, DT)
    assert attacker.sticky is None


@pytest.mark.parametrize("cause", ["new orders", "deletion", "teleport", "target's teleport"])
def test_a_body_comes_unstuck(world, cause):
    attacker, target = stuck_pair(world, 3)
    if cause == "new orders":
        order(attacker)
    elif cause == "deletion":
        world.remove(target)
    else:
        update_position(attacker if cause == "teleport" else target, at(50, 50), True, True)
    assert (attacker.sticky, target.tracker.watchers) == (None, [])


def test_the_leash_accumulates_so_that_a_runner_slows_and_never_reaches_50_m(world):
    body = standing(world, at(100, 20))
    order(body, "RunForward")
    tick(world, 50, DT)
    report(body, body.position())
    start = body.origin[1]
    run = [y - start for _, y, _ in follow(world, body, 1500)]
    assert 49 < run[-1] < 50
    assert all(before <= after for before, after in itertools.pairwise(run))


def test_the_leash_slows_a_steady_4_metres_a_second_after_10_m():
    leash, delta = Leash(), RootMotion()
    leash.arm(0.0, False)
    travelled = []
    for _ in range(250):
        delta.origin = (0.0, 4 * DT, 0.0)
        leash.restrain(delta, True)
        travelled.append(leash.travelled)
    assert [travelled[49], travelled[124], travelled[249]] == near([8, 18.86, 31.13], 0.005)


def test_indoors_the_leash_is_shorter(world):
    body = standing(world, INDOORS)
    report(body, INDOORS)
    assert (body.leash.slack, body.leash.length) == (5, 20)


def test_the_leash_neither_counts_nor_limits_ballistic_motion(world):
    body = standing(world, HERE)
    body.leash.arm(50.0, False)
    throw(body, 4, 0, 0)
    tick(world, 25, DT)
    assert (body.origin[0], body.leash.travelled) == (near(101.186, 0.001), 50)


@pytest.mark.parametrize(("distance", "error"), [(44, 0), (46, codes.GENERAL_FAILURE)])
def test_a_fully_constrained_player_cannot_jump(world, distance, error):
    player = standing(world, HERE, abilities=Abilities())
    report(player, at(100 + distance, 100))
    assert jump(player.interpreter, 1.0) == error
