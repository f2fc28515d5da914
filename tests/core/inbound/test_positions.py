"""Where an UpdatePosition is routed, for the local player and for everybody else."""

import pytest

from acmotion.core.body.requests import do_motion
from acmotion.core.content.commands import READY, RUN_FORWARD, WALK_FORWARD
from acmotion.core.messages.movements import MoveParams, MoveToPosition
from acmotion.core.messages.updates import UpdateMotion, UpdatePosition, VectorUpdate
from acmotion.core.motion import events
from acmotion.core.motion.params import MotionParams
from acmotion.core.space.position import Position
from tests.core.inbound.fed_world import NPC, PLAYER_ID, creation, forward_command, motion
from tests.kit.positions import at
from tests.kit.worlds import snapshot


def update(position, id=NPC, position_seq=1, **options):
    return UpdatePosition(id, position, position_seq=position_seq, **options)


def move_to(id):
    return UpdateMotion(id, MoveToPosition(at(100, 150), MoveParams()), movement_seq=1)


def placements(happened):
    kinds = (events.TELEPORTED, events.SNAPPED, events.FORCED, events.BLIPPED)
    return [(event.kind, round(event.distance)) for event in happened if event.kind in kinds]


@pytest.mark.parametrize("distance", [1, 5, 30, 90])
def test_a_near_update_never_moves_or_turns_the_body_on_arrival(feed, distance):
    body = feed.add()
    before = snapshot(body)
    feed.send(update(at(100 + distance, 100, heading=120)))
    assert snapshot(body) == before
    assert placements(feed.tick()) == []
    assert body.origin[0] == pytest.approx(100 + 8 / 30)
    assert body.heading() == pytest.approx(120)


def test_the_velocity_in_a_position_update_is_never_used(feed):
    body = feed.add()
    feed.send(update(at(100, 100), velocity=(3.0, 0.0, 3.0)))
    feed.tick(5)
    assert (body.velocity, body.origin[:2]) == ((0, 0, 0), (100, 100))


def test_positions_never_choose_animations(feed):
    idler, runner = feed.add(), feed.add(7, at(50, 50))
    feed.send(motion("RunForward", 1, 7))
    resting = idler.sequence.current.animation_id
    for second in range(1, 4):
        feed.send(update(at(100, 100 + 4 * second), position_seq=second))
        feed.send(update(runner.position(), 7, second, velocity=(0.0, 0.0, 0.0)))
        feed.tick(30)
        assert idler.sequence.current.animation_id == resting
        assert (forward_command(idler), forward_command(runner)) == (READY, RUN_FORWARD)


def test_an_update_without_contact_does_nothing_and_arms_no_leash(feed):
    body = feed.add()
    feed.send(update(at(105, 100, 103, heading=90), contact=False))
    assert (body.interpolation, body.leash.armed, body.heading()) == (None, False, 0)
    assert feed.stamps().position == 1


def test_an_update_before_the_first_pass_is_a_placement(feed):
    feed.send(creation())
    feed.send(update(at(102, 100)))
    assert placements(feed.world.take_events()) == [(events.SNAPPED, 2)]


@pytest.mark.parametrize(("x", "target", "snaps"), [(95, 150, False), (97, 3, True)])
def test_the_distance_at_the_last_pass_decides_between_steering_and_placing(feed, x, target, snaps):
    feed.add_player(at(0.5, 100))
    body = feed.add(position=at(x, 100))
    feed.send(update(at(target, 100)))
    assert body.origin[0] == (target if snaps else x)
    assert (body.leash.armed, body.leash.travelled) == (True, 0)


def test_a_waypoint_keeps_the_heading_while_a_move_to_is_active(feed):
    body = feed.add()
    feed.send(move_to(NPC))
    feed.send(update(at(103, 100, heading=200)))
    feed.tick(3)
    assert body.origin[0] > 100.5
    assert body.heading() == pytest.approx(0)


def test_a_remote_teleport_keeps_velocity_and_motion_and_drops_waypoints(feed):
    body = feed.add()
    feed.send(motion("RunForward", 1))
    feed.send(update(at(103, 100)))
    feed.send(VectorUpdate(NPC, (1.0, 0.0, 0.0), vector_seq=1))
    feed.send(update(at(60, 70), position_seq=2, teleport_seq=1, contact=False))
    assert placements(feed.world.take_events()) == [(events.TELEPORTED, 50)]
    assert (body.velocity, forward_command(body)) == ((1, 0, 0), RUN_FORWARD)
    assert (body.interpolation.waypoints, body.leash.travelled) == ([], 0)


def test_a_teleport_cancels_a_move_to(feed):
    body = feed.add()
    feed.send(move_to(NPC))
    feed.send(update(at(60, 70), teleport_seq=1))
    assert not body.is_moving_to()


def test_a_force_stamp_means_nothing_to_a_remote_object(feed):
    body = feed.add()
    feed.send(update(at(103, 100), force_position_seq=1))
    assert (body.origin[0], feed.stamps().force_position, feed.heard) == (100, 0, [])


def test_a_rotation_that_is_not_of_unit_length_is_normalised(feed):
    body = feed.add()
    feed.send(
        update(Position(0xA9B40025, (100.0, 100.0, 101.0), (3.0, 0.0, 0.0, -3.0)), teleport_seq=1)
    )
    assert body.rotation == pytest.approx((0.5**0.5, 0, 0, -(0.5**0.5)))


def test_an_ordinary_update_only_arms_the_local_players_leash(feed):
    player = feed.add_player()
    feed.send(update(at(103, 104), PLAYER_ID))
    feed.tick(10)
    assert (player.origin[:2], feed.heard) == ((100, 100), [])
    assert player.leash.travelled == pytest.approx(5)


def test_a_forced_position_keeps_the_heading_and_changes_nothing_else(feed):
    player = feed.add_player(at(100, 100, heading=30), position_seq=9)
    do_motion(player, WALK_FORWARD, MotionParams())
    forced = update(at(97, 96, heading=200), PLAYER_ID, 2, force_position_seq=1, teleport_seq=1)
    feed.send(forced)
    assert placements(feed.world.take_events()) == [(events.FORCED, 5)]
    assert (*player.origin[:2], player.heading()) == pytest.approx((97, 96, 30))
    stamps = feed.stamps(PLAYER_ID)
    assert (stamps.position, stamps.force_position, stamps.teleport) == (2, 1, 0)
    assert (forward_command(player), feed.heard) == (WALK_FORWARD, ["forced"])
    assert not player.leash.armed


def test_a_forced_position_from_before_a_teleport_only_spends_its_stamp(feed):
    player = feed.add_player(teleport_seq=2)
    feed.send(update(at(97, 96), PLAYER_ID, force_position_seq=1, teleport_seq=1))
    stamps = feed.stamps(PLAYER_ID)
    assert (player.origin[:2], stamps.force_position, stamps.position) == ((100, 100), 1, 0)


def test_a_local_teleport_zeroes_velocity_but_held_keys_keep_working(feed):
    player = feed.add_player()
    do_motion(player, WALK_FORWARD, MotionParams())
    player.set_velocity((2.0, 0.0, 0.0))
    feed.send(update(at(60, 70, heading=90), PLAYER_ID, teleport_seq=1))
    assert (player.velocity, player.leash.armed, feed.heard) == ((0, 0, 0), True, ["teleported"])
    feed.tick(30)
    assert player.origin[0] > 62


def test_a_local_teleport_ends_a_move_to(feed):
    player = feed.add_player()
    feed.send(move_to(PLAYER_ID))
    assert player.is_moving_to()
    feed.send(update(at(60, 70), PLAYER_ID, teleport_seq=1))
    assert not player.is_moving_to()


def test_a_motion_touches_no_position_velocity_waypoint_or_leash(feed):
    body = feed.add()
    feed.send(update(at(103, 100)))
    feed.send(VectorUpdate(NPC, (1.0, 0.0, 0.0), vector_seq=1))
    feed.tick(2)
    before = snapshot(body), body.leash.travelled
    feed.send(motion("Ready", 1))
    assert (snapshot(body), body.leash.travelled) == before
    assert len(body.interpolation.waypoints) == 1
