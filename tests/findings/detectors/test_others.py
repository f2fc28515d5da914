"""Glitches of other objects, each beside a near twin that is healthy."""

import pytest
from pytest import approx

from acmotion.core.content.commands import (
    DEAD,
    RUN_FORWARD,
    SIDESTEP_RIGHT,
    WALK_FORWARD,
    command_named,
)
from acmotion.core.content.motion_flags import DEFAULT_FLAGS, MOVE_AWAY
from acmotion.core.messages.movements import MoveParams, MoveToObject, MoveToPosition
from acmotion.core.messages.states import Action
from tests.findings.capture_builder import (
    CRITTER,
    MONSTER,
    OBSTACLES,
    OTHER,
    PLAYER,
    Scene,
    facing_east,
    room,
    with_other,
    with_runner,
)
from tests.kit.positions import at

GROUND = "proving-ground"
either_content = pytest.mark.parametrize("dats", [None, GROUND])


def moved_indoors(*fresh):
    scene = Scene(room(0x01F00100, 20, -60))
    scene.create(0, OTHER, room(0x01F00100, 22, -58))
    scene.position(2, OTHER, room(0x01F00107, 47, -32), *fresh)
    return scene


@either_content
def test_a_far_position_is_one_blip_and_not_also_a_slide(dats):
    finding = moved_indoors().only("blip", dats=dats)
    assert finding.distance_m == approx(36.07 - 8 / 30, abs=0.01)  # it steers for one tick first
    assert (finding.time, finding.packet) == (2, 3)


@either_content
def test_a_far_position_with_a_teleport_stamp_is_no_blip(dats):
    assert moved_indoors("teleport").findings(dats=dats) == []


def test_a_position_behind_a_wall_blips_only_where_the_wall_is_known():
    scene = Scene(facing_east(50, 30, block=OBSTACLES))
    scene.create(0, OTHER, facing_east(36, 35.2, block=OBSTACLES))
    scene.position(2, OTHER, facing_east(36, 36.9, block=OBSTACLES))
    assert scene.only("blip", dats=GROUND).distance_m == approx(1.65, abs=0.1)
    assert scene.findings() == []


def test_an_error_of_height_is_no_glitch():
    scene = Scene(room(0x01F00100, 20, -60))
    scene.create(0, OTHER, room(0x01F00100, 22, -58))
    scene.position(2, OTHER, room(0x01F00101, 22, -58, 30.0))
    assert scene.findings() == []


def test_a_leap_into_range_is_a_snap():
    scene = with_other(230)
    scene.position(2, OTHER, facing_east(110))
    assert scene.only("snap").distance_m == approx(120)


def test_running_into_range_is_no_snap():
    assert with_runner([-30, -18, -6, 6, 18, 30], rate=3.0).findings() == []


@either_content
def test_a_position_behind_a_runner_pulls_it_back(dats):
    finding = with_runner([80, 83.5, 87.5, 84.5, 88.5, 92.5]).only("pulled_back", dats=dats)
    assert (finding.time, finding.object_id) == (4, OTHER)
    assert finding.distance_m == approx(7 if dats else 3, abs=0.7)


@either_content
def test_a_steady_runner_is_healthy(dats):
    assert with_runner([80, 83.5, 87.5, 91.5, 95.5, 99.5]).findings(dats=dats) == []


def test_one_old_position_is_not_also_impossible_speed():
    with_runner([80, 83.5, 87.5, 81, 95.5, 99.5]).only("pulled_back")


def test_falling_short_counts_only_where_no_wall_could_explain_it():
    scene = with_runner([80, 83.5, 87.5, 87.6, 91.6])
    scene.only("pulled_back", dats=GROUND)
    assert scene.findings() == []


def test_walking_backwards_is_not_being_pulled():
    scene = with_other()
    scene.motion(1, OTHER, WALK_FORWARD, -0.65)
    scene.positions(1, OTHER, [80, 78.3, 76.6, 74.9])
    assert scene.findings() == []


def test_turning_round_is_not_being_pulled():
    scene = with_runner([80, 83.5, 87.5])
    scene.position(4.5, OTHER, at(85, 103, heading=270))
    assert scene.only("out_of_place").blame == "unknown"  # No motion told of the turn.
    scene.motion(3.1, OTHER, RUN_FORWARD, turn_command=command_named("TurnRight"), turn_speed=1.5)
    assert scene.findings() == []


def test_a_small_step_back_counts_only_on_a_straight_run():
    scene = with_runner([80, 83.5, 82])
    scene.only("pulled_back")
    scene.motion(2.1, OTHER, RUN_FORWARD, sidestep_command=SIDESTEP_RIGHT)
    assert scene.findings() == []


def test_falling_dead_is_not_being_pulled():
    scene = with_runner([80, 83.5, 87.5])
    scene.motion(3, OTHER, DEAD)
    scene.position(4, OTHER, facing_east(86.3))
    assert scene.findings() == []


@either_content
@pytest.mark.parametrize("every", [1.0, 0.1])
def test_positions_with_no_motion_are_one_slide(dats, every):
    scene = with_other()
    scene.positions(1, OTHER, [80 + 4 * every * n for n in range(round(5 / every) + 1)], every)
    finding = scene.only("slide", dats=dats)
    assert (finding.time, finding.end_time, finding.distance_m) == approx((1, 6, 20))


def test_positions_that_go_on_after_a_stop_are_a_slide():
    scene = with_runner([80, 83.5, 87.5, 91.5, 95.5, 99.5])
    scene.motion(3, OTHER)
    scene.only("slide")


def test_a_late_last_position_after_a_stop_is_no_slide():
    scene = with_runner([80, 83.5, 87.5, 91.5])
    scene.motion(3.7, OTHER)
    scene.position(5, OTHER, facing_east(92.3))
    assert scene.findings() == []


def test_being_jostled_to_and_fro_is_no_slide():
    scene = with_other()
    scene.positions(1, OTHER, [80, 81] * 5)
    assert scene.findings() == []


def test_a_slide_is_in_doubt_if_the_capture_may_have_missed_the_motion():
    scene = Scene()
    scene.positions(1, OTHER, [80, 84, 88, 92])
    assert "before the capture began" in scene.only("slide", "info").message


def test_an_object_that_was_seen_at_rest_has_missed_no_motion():
    scene = Scene()
    scene.positions(1, MONSTER, [80, 80, 84, 88, 92])
    scene.only("slide")


def test_a_runner_that_outstrips_its_motion_has_the_wrong_speed():
    xs = [60, 72, 84, 96, 108]
    assert "rate 1.00, but moved as 3.00" in with_runner(xs).only("speed_mismatch").message
    assert with_runner(xs, rate=3.0).findings() == []


def test_one_leap_in_a_run_is_impossibly_fast():
    scene = with_runner([60, 63.5, 67.5, 71.5, 86.5, 90.5, 94.5])
    assert "15.0 m in 1.00 s" in scene.only("impossible_speed").message


def test_a_buff_in_mid_run_is_no_glitch():
    assert with_runner([60, 63.5, 67.5, 71.5, 77.5, 83.5, 89.5, 95.5]).findings() == []


def test_positions_that_arrive_in_a_burst_are_not_impossibly_fast():
    scene = with_runner([80, 83.5])
    scene.positions(5, OTHER, [87.5, 91.5, 95.5], every=0.001)
    assert scene.findings() == []


def attack_from(y):
    scene = Scene()
    scene.create(0, MONSTER, at(100, y, heading=180))
    scene.motion(2, MONSTER, sticky=PLAYER, actions=[Action(command_named("BowDeep"), 1)])
    return scene


def test_a_sticky_attack_from_afar_is_a_lunge():
    scene = attack_from(105)
    assert scene.only("sticky_lunge").distance_m == approx(13.5, abs=0.3)
    scene.position(2.4, MONSTER, at(100, 98, heading=180))
    scene.position(2.8, MONSTER, at(100, 92, heading=180))
    finding = scene.only("sticky_lunge")
    assert (finding.time, finding.end_time, finding.distance_m) == approx((2, 2.8, 13))
    assert finding.packet == 3


def test_a_sticky_attack_within_reach_is_no_lunge():
    scene = attack_from(92.5)
    scene.position(2.1, MONSTER, at(100, 91.4, heading=180))
    assert scene.findings() == []


def sent_east(xs, every=1.0, target=100):
    scene = with_other(xs[0])
    scene.movement(1, OTHER, MoveToPosition(facing_east(target), MoveParams()))
    scene.positions(1, OTHER, xs, every)
    return scene


@either_content
def test_a_move_to_that_gets_nowhere_is_stuck_even_if_reissued(dats):
    scene = sent_east([80, 82, 82, 82.05, 82, 82, 82.05, 82, 82, 82])
    scene.movement(5.5, OTHER, MoveToPosition(facing_east(100), MoveParams()))
    finding = scene.only("stuck_move_to", dats=dats)
    assert (finding.time, finding.end_time, finding.packet) == (2, 10, 3)
    assert finding.distance_m == approx(17, abs=0.3)


@pytest.mark.parametrize(("step", "every"), [(2.6, 1.0), (0.3, 1.0), (0.1, 0.1)])
def test_a_move_to_that_makes_headway_is_not_stuck(step, every):
    scene = sent_east([80 + step * n for n in range(12)], every, target=120)
    assert "stuck_move_to" not in [each.kind for each in scene.findings()]


def test_a_creature_that_walks_when_told_to_run_has_the_wrong_speed():
    sent_east([80 + 2.6 * n for n in range(12)], target=120).only("speed_mismatch")
    assert sent_east([80 + 4 * n for n in range(12)], target=150).findings() == []


def test_standing_at_the_target_is_not_being_stuck():
    assert sent_east([94, 96.5, 99] + [99] * 8).findings() == []


def test_being_left_behind_after_arriving_is_not_being_stuck():
    scene = Scene()
    scene.create(0, MONSTER, facing_east(100, 91.5))
    scene.movement(1, MONSTER, MoveToObject(PLAYER, facing_east(100, 90), MoveParams()))
    scene.position(2, PLAYER, facing_east(150, 90), "teleport")
    scene.position(9, MONSTER, facing_east(100, 91.5))
    assert scene.findings() == []


def test_backing_off_under_a_move_to_is_not_being_pulled():
    scene = with_other(99)
    params = MoveParams(DEFAULT_FLAGS | MOVE_AWAY, distance_to_object=5, min_distance=3)
    scene.movement(1, OTHER, MoveToPosition(facing_east(100), params))
    scene.positions(1, OTHER, [99, 97.4, 96.5])
    assert scene.findings() == []


def jumper(**state):
    scene = with_other()
    scene.motion(1, OTHER, **state)
    scene.vector(2, OTHER, (4.0, 0.0, 7.0))
    return scene


@either_content
@pytest.mark.parametrize("state", [{"command": RUN_FORWARD}, {"sidestep_command": SIDESTEP_RIGHT}])
def test_a_moving_state_flattens_a_jump(dats, state):
    finding = jumper(**state).only("flattened_jump", dats=dats)
    assert (finding.time, finding.packet, finding.distance_m) == (2, 4, 2.5)


@either_content
@pytest.mark.parametrize("time", [1.99, 2], ids=["before", "just after"])
def test_a_standing_motion_saves_the_jump(dats, time):
    scene = jumper(command=RUN_FORWARD)
    scene.motion(time, OTHER)
    scene.position(2.7, OTHER, facing_east(86.5, z=102.5), contact=False)
    scene.position(3.5, OTHER, facing_east(89.7))
    scene.position(4.5, OTHER, facing_east(91))
    assert scene.findings(dats=dats) == []


def critter_told_to(command):
    scene = Scene()
    scene.create(0, MONSTER, facing_east(80), kind=CRITTER)
    scene.motion(1, MONSTER, command)
    return scene


def test_a_motion_that_the_table_lacks_is_unplayable():
    finding = critter_told_to(RUN_FORWARD).only("unplayable_motion", dats=GROUND)
    assert "0x09000002 cannot play RunForward in the NonCombat stance" in finding.message
    assert (finding.time, finding.packet) == (1, 3)


def test_a_motion_that_the_table_has_is_playable():
    assert critter_told_to(WALK_FORWARD).findings(dats=GROUND) == []


def test_a_nominal_table_proves_nothing_unplayable():
    assert critter_told_to(RUN_FORWARD).findings() == []


def test_one_gap_in_a_table_is_one_warning():
    scene = critter_told_to(RUN_FORWARD)
    scene.motion(2, MONSTER)
    scene.motion(9, MONSTER, RUN_FORWARD)
    found = [(each.severity, each.time) for each in scene.findings(dats=GROUND)]
    assert found == [("warning", 1), ("info", 9)]


def test_another_player_who_is_forced_is_seen_to_move_like_any_other():
    scene = with_other(80)
    scene.motion(0.5, OTHER)
    scene.positions(1, OTHER, [80, 80, 80])
    scene.position(4, OTHER, facing_east(95), "force")
    assert scene.only("slide").distance_m == approx(15)


def test_slowing_to_a_walk_before_a_stop_is_no_backlog_on_the_link():
    scene = with_runner([50, 58], rate=2.0)
    scene.motion(2.3, OTHER, WALK_FORWARD, 1.0)
    scene.position(3.2, OTHER, facing_east(63.2))
    scene.motion(3.2, OTHER)
    scene.positions(4.2, OTHER, [63.3, 43.3, 43.3], every=0.8)
    assert scene.only("slide").blame == "server"
