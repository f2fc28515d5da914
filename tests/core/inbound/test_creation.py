"""Creating, merging, recreating and deleting objects, and changing their state."""

import pytest

from acmotion.core.collision import obstacle
from acmotion.core.content import flags
from acmotion.core.content.commands import READY, RUN_FORWARD, command_named
from acmotion.core.inbound.inbound import APPLIED, HELD, IGNORED, STALE
from acmotion.core.messages.movements import InterpretedMovement, MoveParams, MoveToObject
from acmotion.core.messages.objects import DeleteObject, PlayerCreate, SetState, UpdateObject
from acmotion.core.messages.states import Action, InterpretedState
from acmotion.core.messages.updates import UpdateMotion, UpdatePosition, VectorUpdate
from acmotion.core.motion import events
from tests.core.inbound.fed_world import (
    ITEM,
    NPC,
    PLAYER_ID,
    creation,
    forward_command,
    motion,
    moving,
)
from tests.kit.positions import at
from tests.kit.worlds import CRITTER, snapshot

STAMPS = "position movement state vector teleport server_control force_position appearance instance"


def wave(stamp):
    state = InterpretedState(actions=[Action(command_named("Wave"), stamp)])
    return UpdateMotion(NPC, InterpretedMovement(state), movement_seq=stamp)


def kinds(happened):
    return [event.kind for event in happened]


def test_a_created_object_stands_on_the_ground_doing_what_it_was_told(feed):
    feed.send(creation(position=at(100, 100, 100.7, heading=90), movement=moving("RunForward")))
    body = feed.world.bodies[NPC]
    assert body.origin == pytest.approx((100, 100, 100.005), abs=1e-4)
    assert body.is_grounded()
    assert events.APPEARED in kinds(feed.tick(60))
    assert body.origin[0] > 106


def test_creation_copies_all_nine_stamps(feed):
    sent = {name: number for number, name in enumerate(STAMPS.split(), 1)}
    feed.add(**{f"{name}_seq": number for name, number in sent.items()})
    assert {name: getattr(feed.stamps(), name) for name in sent} == sent


@pytest.mark.parametrize(
    ("sent", "kept"),
    [((0.5, 0.07), (0.5, 0.07)), ((1.5, 0.8), (0.95, 0.1)), ((-0.1, -1.0), (0.95, 0))],
)
def test_friction_is_taken_only_within_range_and_elasticity_is_clamped(feed, sent, kept):
    body = feed.add(friction=sent[0], elasticity=sent[1])
    assert (body.friction, body.elasticity) == pytest.approx(kept)


def test_creation_takes_scale_velocity_and_omega_but_never_acceleration(feed):
    feed.send(
        creation(
            position=at(100, 100, 120),
            physics_state=0,
            scale=2.0,
            velocity=(0.0, 80.0, 0.0),
            omega=(0.0, 0.0, 1.0),
            acceleration=(5.0, 0.0, -9.8),
        )
    )
    feed.tick(3)
    body = feed.world.bodies[NPC]
    assert (body.scale, body.velocity, body.omega) == (2, (0, 50, 0), (0, 0, 1))
    assert body.origin == pytest.approx((100, 105, 120))


def test_a_setup_brings_its_default_motion_table(feed):
    body = feed.add(setup=CRITTER, motion_table=None, movement=moving("WalkForward"))
    feed.tick(30)
    assert body.origin[1] > 101


def test_object_flags_say_who_is_a_player_and_of_what_kind(feed):
    assert feed.add(object_flags=0x28).traits == (
        obstacle.CREATURE | obstacle.PLAYER | obstacle.PLAYER_KILLER
    )


def test_an_object_whose_setup_is_missing_is_not_created(feed):
    assert feed.send(creation(setup=0x0200FFFF)) == IGNORED
    assert not feed.world.bodies


def test_an_object_without_a_position_enters_at_its_first_update(feed):
    body = feed.add(position=None)
    assert not body.in_cell
    feed.send(UpdatePosition(NPC, at(60, 60), contact=False, position_seq=1))
    assert body.in_cell
    assert body.origin[:2] == (60, 60)


def test_an_older_instance_is_dropped_and_a_newer_one_replaces_the_object(feed):
    old = feed.add(instance_seq=65535, position_seq=500)
    assert feed.send(creation(position=at(60, 60), instance_seq=65534)) == STALE
    assert feed.send(creation(kind=UpdateObject, instance_seq=65534)) == STALE
    assert feed.world.in_order == [old]
    new = feed.add(instance_seq=0)
    assert feed.world.in_order == [new]
    assert new is not old
    assert not old.in_cell
    assert new.origin == pytest.approx((100, 100, 100.005), abs=1e-4)  # the old one made room
    assert feed.stamps().position == 0


def test_update_object_always_recreates(feed):
    old = feed.add(movement=moving("RunForward"), position_seq=9)
    new = feed.add(position=at(60, 60), kind=UpdateObject)
    assert new is not old
    assert (new.origin[:2], forward_command(new)) == ((60, 60), READY)


def test_the_same_instance_is_merged_part_by_part_under_each_stamp(feed):
    body = feed.add()
    parts = {
        "position": at(103, 100),
        "movement": moving("RunForward"),
        "physics_state": flags.DEFAULT_STATE | flags.ETHEREAL,
        "velocity": (0.0, 0.0, 3.0),
        "scale": 2.0,
    }
    before = snapshot(body)
    feed.send(creation(**parts))
    assert (snapshot(body), forward_command(body), body.interpolation) == (before, READY, None)
    feed.send(creation(**parts, movement_seq=1, vector_seq=1))
    assert (forward_command(body), body.velocity) == (RUN_FORWARD, (0, 0, 3))
    assert (body.state, body.interpolation) == (flags.DEFAULT_STATE, None)
    feed.send(creation(**parts, position_seq=1, state_seq=1, appearance_seq=1))
    assert body.state & flags.ETHEREAL
    assert [waypoint.origin[0] for waypoint in body.interpolation.waypoints] == [103]
    assert (feed.world.in_order, body.scale, feed.stamps().appearance) == ([body], 1, 1)


def test_the_same_instance_with_no_position_is_a_pickup(feed):
    body = feed.add()
    feed.send(creation(position=None, position_seq=1))
    assert (body.in_cell, body.cell) == (False, 0)


def test_deletion_fails_pending_motions_and_takes_the_stamps_away(feed):
    body = feed.add()
    feed.send(wave(1))
    feed.tick()
    assert feed.send(DeleteObject(NPC)) == APPLIED
    happened = kinds(feed.tick())
    assert events.MOTION_FLUSHED in happened
    assert happened[-1] == events.DISAPPEARED
    assert (feed.world.in_order, body.in_cell, body.interpreter.pending) == ([], False, [])
    assert feed.send(motion("RunForward", 1)) == HELD


def test_deletion_ends_the_move_of_whoever_was_approaching(feed):
    chaser = feed.add()
    feed.add(ITEM, at(100, 130))
    feed.send(UpdateMotion(NPC, MoveToObject(ITEM, at(100, 130), MoveParams()), movement_seq=1))
    feed.tick(10)
    assert chaser.is_moving_to()
    feed.send(DeleteObject(ITEM))
    assert not chaser.is_moving_to()


def test_the_local_player_cannot_be_deleted(feed):
    player = feed.add_player()
    feed.send(DeleteObject(PLAYER_ID))
    assert feed.world.in_order == [player]
    assert player.in_cell


def test_the_player_may_be_named_after_its_creation_and_stays_local_when_recreated(feed):
    first = feed.add(PLAYER_ID)
    assert not first.is_local()
    feed.send(PlayerCreate(PLAYER_ID))
    assert feed.world.player is first
    second = feed.add(PLAYER_ID, kind=UpdateObject)
    assert feed.world.player is second
    assert second.is_local()


def test_an_object_in_an_unknown_cell_is_lost_and_deleted_after_25_s(feed):
    body = feed.add(position=at(10, 10, block=0x7777))
    assert (body.cell >> 16, body.in_cell, body.active) == (0x7777, False, False)
    feed.world.advance(24.9)
    assert feed.inbound.find(NPC) is not None
    feed.world.advance(26.0)
    assert feed.inbound.find(NPC) is None


def test_a_lost_object_that_is_placed_again_is_kept(feed):
    body = feed.add(position=at(10, 10, block=0x7777))
    feed.send(UpdatePosition(NPC, at(60, 60), position_seq=1))
    feed.world.advance(60.0)
    assert feed.world.in_order == [body]


def test_hiding_swaps_the_collision_bits_and_flushes_motions(feed):
    body = feed.add()
    collision_bits = flags.REPORT_COLLISIONS | flags.IGNORE_COLLISIONS
    for stamp, state, expected in [
        (1, flags.DEFAULT_STATE | flags.HIDDEN, flags.IGNORE_COLLISIONS),
        (2, flags.GRAVITY | flags.IGNORE_COLLISIONS, flags.REPORT_COLLISIONS),
    ]:
        feed.send(wave(stamp))
        feed.send(SetState(NPC, state, state_seq=stamp))
        assert body.state == state & ~collision_bits | expected
        assert events.MOTION_FLUSHED in kinds(feed.tick())
        assert len(body.sequence.nodes) == 1


def test_set_state_replaces_the_word_and_does_not_refresh_acceleration(feed):
    body = feed.add(position=at(100, 100, 120))
    feed.send(SetState(NPC, flags.INELASTIC, state_seq=1))
    assert (body.state, body.gravity) == (flags.INELASTIC, -9.8)
    feed.tick()
    assert body.gravity == 0


def test_a_vector_update_sets_velocity_and_omega_but_no_flag(feed):
    body = feed.add()
    feed.send(VectorUpdate(NPC, (0.0, 0.0, 90.0), (0.0, 0.0, 1.0), vector_seq=1))
    assert (body.velocity, body.omega, body.is_grounded()) == ((0, 0, 50), (0, 0, 1), True)


def test_for_the_local_player_a_vector_update_only_advances_the_stamp(feed):
    player = feed.add_player()
    feed.send(VectorUpdate(PLAYER_ID, (0.0, 0.0, 5.0), (0.0, 0.0, 1.0), vector_seq=1))
    assert (player.velocity, player.omega) == ((0, 0, 0), (0, 0, 0))
    assert feed.stamps(PLAYER_ID).vector == 1
