"""Stamps, the instance gate and held messages."""

import pytest

from acmotion.core.content.commands import READY, RUN_FORWARD, WALK_FORWARD
from acmotion.core.content.flags import DEFAULT_STATE, ETHEREAL
from acmotion.core.inbound.held import MAX_AWAITED_OBJECTS, MAX_HELD_PER_OBJECT
from acmotion.core.inbound.inbound import APPLIED, HELD, IGNORED, STALE
from acmotion.core.messages.counters import is_newer
from acmotion.core.messages.objects import DeleteObject, PickupEvent, PlayerTeleport, SetState
from acmotion.core.messages.updates import PositionAndMovement, UpdatePosition, VectorUpdate
from tests.core.inbound.fed_world import NPC, PLAYER_ID, FedWorld, creation, forward_command, motion
from tests.kit.positions import at
from tests.kit.worlds import snapshot

CHANNELS = {
    "position": lambda n, x: UpdatePosition(NPC, at(100 + x, 101), position_seq=n),
    "movement": lambda n, x: motion("RunForward" if x % 2 else "WalkForward", n),
    "vector": lambda n, x: VectorUpdate(NPC, (float(x), 0.0, 2.0), vector_seq=n),
    "state": lambda n, x: SetState(NPC, DEFAULT_STATE | ETHEREAL * (x % 2), state_seq=n),
}


@pytest.mark.parametrize(
    ("newer", "older"), [(1, 0), (0, 65535), (32767, 0), (0, 32768), (5, 65000), (65535, 32768)]
)
def test_stamps_wrap_around(newer, older):
    assert is_newer(newer, older)
    assert not is_newer(older, newer)
    assert not is_newer(newer, newer)


@pytest.mark.parametrize("first", [10, 65534])
@pytest.mark.parametrize("channel", CHANNELS)
def test_stale_packets_leave_the_trace_as_if_they_had_not_come(channel, first):
    message = CHANNELS[channel]
    clean, noisy = FedWorld(), FedWorld()
    bodies = [feed.add(**{f"{channel}_seq": first}) for feed in (clean, noisy)]
    for step in range(1, 5):
        stamp = (first + step) % 65536
        assert clean.send(message(stamp, step)) == noisy.send(message(stamp, step)) == APPLIED
        assert noisy.send(message(stamp, step + 1)) == STALE
        assert noisy.send(message((stamp - 1) % 65536, step + 1)) == STALE
        clean.tick(5)
        noisy.tick(5)
        assert snapshot(bodies[0]) == snapshot(bodies[1])


def test_a_stale_position_does_not_block_the_motion_that_comes_with_it(feed):
    body = feed.add(position_seq=9)
    place = UpdatePosition(NPC, at(105, 100), position_seq=8)
    assert feed.send(PositionAndMovement(place, motion("RunForward", 1))) == APPLIED
    assert forward_command(body) == RUN_FORWARD
    assert body.interpolation is None


def test_a_stale_motion_does_not_block_the_position_that_comes_with_it(feed):
    body = feed.add(movement_seq=9)
    place = UpdatePosition(NPC, at(105, 100), position_seq=1)
    assert feed.send(PositionAndMovement(place, motion("RunForward", 9))) == APPLIED
    assert forward_command(body) == READY
    assert len(body.interpolation.waypoints) == 1


def test_a_position_from_before_a_teleport_never_pulls_an_object_back(feed):
    body = feed.add(teleport_seq=65535)
    feed.send(UpdatePosition(NPC, at(50, 50), position_seq=1, teleport_seq=0))
    assert feed.send(UpdatePosition(NPC, at(100, 100), position_seq=7, teleport_seq=65535)) == STALE
    feed.tick(30)
    assert body.origin[:2] == (50, 50)
    assert feed.stamps().position == 1


def test_an_older_server_control_stamp_drops_a_motion_but_spends_its_stamp(feed):
    body = feed.add(server_control_seq=5)
    assert feed.send(motion("RunForward", 1, server_control_seq=4)) == STALE
    assert feed.send(motion("RunForward", 1, server_control_seq=5)) == STALE
    assert forward_command(body) == READY
    assert feed.send(motion("RunForward", 2, server_control_seq=5)) == APPLIED
    assert feed.send(motion("WalkForward", 3, server_control_seq=6)) == APPLIED
    assert (forward_command(body), feed.stamps().server_control) == (WALK_FORWARD, 6)


def test_an_echo_of_the_players_own_input_only_advances_the_stamp(feed):
    player = feed.add_player()
    feed.send(motion("RunForward", 1, PLAYER_ID, autonomous=True))
    assert (forward_command(player), feed.stamps(PLAYER_ID).movement, feed.heard) == (READY, 1, [])
    feed.send(motion("RunForward", 2, PLAYER_ID))
    assert (forward_command(player), feed.heard) == (RUN_FORWARD, ["lost control"])


def test_an_autonomous_motion_applies_to_anybody_else(feed):
    body = feed.add()
    feed.send(motion("RunForward", 1, autonomous=True))
    assert (forward_command(body), body.last_move_autonomous) == (RUN_FORWARD, True)


@pytest.mark.parametrize("instance", [4, 6])
def test_a_message_for_another_instance_is_dropped(feed, instance):
    body = feed.add(instance_seq=5)
    before = snapshot(body)
    for message in [
        UpdatePosition(NPC, at(50, 50), instance_seq=instance, position_seq=1, teleport_seq=1),
        motion("RunForward", 1, instance_seq=instance),
        VectorUpdate(NPC, (0.0, 0.0, 5.0), instance_seq=instance, vector_seq=1),
        SetState(NPC, 0, instance_seq=instance, state_seq=1),
        PickupEvent(NPC, instance_seq=instance, position_seq=1),
        DeleteObject(NPC, instance_seq=instance),
    ]:
        assert feed.send(message) == STALE
    feed.tick(5)
    assert snapshot(body) == before
    assert snapshot(feed.add(instance_seq=6)) == before


def test_held_messages_are_replayed_in_order_through_all_gates(feed):
    for message in [
        motion("WalkForward", 4),
        motion("RunForward", 5),
        motion("WalkForward", 5),
        motion("WalkForward", 6, instance_seq=1),
        SetState(NPC, 0, state_seq=2),
    ]:
        assert feed.send(message) == HELD
    body = feed.add(movement_seq=3, state_seq=2)
    assert (forward_command(body), body.state) == (RUN_FORWARD, DEFAULT_STATE)


def test_a_held_deletion_removes_the_object_as_it_is_created(feed):
    feed.send(DeleteObject(NPC))
    feed.send(creation())
    assert not feed.world.bodies


@pytest.mark.parametrize(("wait", "expected"), [(24.9, RUN_FORWARD), (25.1, READY)])
def test_what_is_held_is_discarded_25_s_after_the_latest_addition(feed, wait, expected):
    feed.send(motion("RunForward", 1))
    feed.world.advance(20.0)
    feed.send(SetState(NPC, DEFAULT_STATE, state_seq=1))
    feed.world.advance(20.0 + wait)
    assert forward_command(feed.add()) == expected


def test_what_is_held_is_bounded(feed):
    for id in range(1, MAX_AWAITED_OBJECTS + 100):
        feed.send(DeleteObject(id))
    for stamp in range(1, MAX_HELD_PER_OBJECT + 100):
        feed.send(SetState(NPC, DEFAULT_STATE, state_seq=stamp))
    held = feed.inbound.held.by_object
    assert len(held) <= MAX_AWAITED_OBJECTS
    assert len(held[NPC].messages) == MAX_HELD_PER_OBJECT
    feed.add()
    assert feed.stamps().state == stamp


def test_announcing_portal_space_stores_nothing_and_moves_nothing(feed):
    player = feed.add_player()
    before = snapshot(player)
    assert feed.send(PlayerTeleport(1)) == IGNORED
    assert (snapshot(player), feed.stamps(PLAYER_ID).teleport) == (before, 0)
