"""The sandbox, on a simulated clock."""

import pickle
from random import Random

import pytest

from acmotion import errors
from acmotion.core.content import commands
from acmotion.core.messages.actions import AutonomousPosition, Jump, MoveToState
from acmotion.core.messages.objects import PlayerTeleport, SetState
from acmotion.core.messages.states import Action, RawState
from acmotion.core.messages.updates import UpdateMotion, UpdatePosition, VectorUpdate
from acmotion.core.space.position import Position as CorePosition
from acmotion.core.transport.handshake import LoginRequest
from acmotion.live.client import moves
from acmotion.live.client.machine import ClientMachine
from acmotion.live.sandbox import accounts, server
from acmotion.live.sandbox.bad_link import Conditions, DelayLine
from acmotion.live.sandbox.creatures import INHABITANTS, TERRITORY_M
from acmotion.live.sandbox.places import PLACES
from acmotion.live.sandbox.relay import relayed
from acmotion.live.simulated import SimulatedNetwork
from acmotion.values.objects import WorldObject
from acmotion.values.position import core_position
from tests.kit.sandboxes import (
    START,
    alone,
    events_of,
    id_of,
    overheard,
    pair,
    quiet_network,
    seen,
    teleport,
)

WAVE, ATTACK = commands.command_named("Wave"), commands.command_named("AttackHigh1")
FACING_NORTH = (1.0, 0.0, 0.0, 0.0)


def relay(standing_long_jump=False, **raw):
    report = MoveToState(
        RawState(**raw), core_position(START), standing_long_jump=standing_long_jump
    )
    return relayed(report, 2.0, lambda: 7)


@pytest.mark.parametrize(
    ("axis", "command", "hold_key", "expected", "speed"),
    [
        ("forward", commands.WALK_FORWARD, 2, commands.RUN_FORWARD, 2.0),
        ("forward", commands.WALK_FORWARD, None, commands.WALK_FORWARD, None),
        ("forward", commands.WALK_BACKWARDS, 2, commands.WALK_FORWARD, -1.3),
        ("forward", commands.SITTING, 2, commands.SITTING, None),
        ("sidestep", commands.SIDESTEP_LEFT, None, commands.SIDESTEP_RIGHT, -1.248),
        ("sidestep", commands.SIDESTEP_RIGHT, 2, commands.SIDESTEP_RIGHT, 2.496),
        ("turn", commands.TURN_LEFT, 2, commands.TURN_RIGHT, -1.5),
        ("turn", commands.TURN_RIGHT, None, commands.TURN_RIGHT, None),
    ],
)
def test_a_raw_state_is_relayed_as_ace_does(axis, command, hold_key, expected, speed):
    movement = relay(hold_key=hold_key, **{f"{axis}_command": command})
    assert getattr(movement.state, f"{axis}_command") == expected
    assert getattr(movement.state, f"{axis}_speed") == pytest.approx(speed)
    assert (movement.style, movement.state.style) == (0, None)


def test_the_relay_of_styles_mouse_turns_long_jumps_and_actions():
    assert relay(style=commands.HAND_COMBAT).style == commands.HAND_COMBAT
    assert relay(turn_command=commands.TURN_LEFT, turn_speed=0.25).state.turn_speed == -0.25
    charging = relay(True, forward_command=commands.WALK_FORWARD)
    assert (charging.standing_long_jump, charging.state.forward_command) == (True, None)
    assert relay(actions=[Action(ATTACK, 1), Action(WAVE, 2)]).state.actions == [
        Action(WAVE, 7, True)
    ]
    assert relay(actions=[Action(ATTACK, 1)]) is None
    assert relay(actions=[Action(commands.command_named("BowDeep"), 1)]) is None


def test_a_jump_is_an_empty_state_and_then_a_velocity_in_world_axes(monkeypatch):
    network, mover, observer = pair("hill")  # facing east
    messages = overheard(observer, monkeypatch)
    mover.session.send(Jump(1.0, (0.0, 3.0, 5.0), mover.controller.body.position()))
    network.run(0.1)
    motion, vector = (each for each in messages if not isinstance(each, UpdatePosition))
    assert (type(motion), type(vector)) == (UpdateMotion, VectorUpdate)
    assert motion.movement.state.forward_command is None
    assert vector.velocity == pytest.approx((3, 0, 5), abs=1e-5)


def test_a_teleport_follows_the_order_of_ace(monkeypatch):
    network, mover, observer = pair()
    messages = overheard(mover, monkeypatch)
    teleport(network, mover, "dungeon")
    kinds = [type(each) for each in messages]
    assert kinds[:5] == [PlayerTeleport, UpdatePosition, SetState, UpdatePosition, SetState]
    assert mover.is_in_world()
    assert seen(observer, mover).position.cell == 0x01F00100
    for client in (mover, observer):
        assert [event.object_id for event in events_of(client, "teleported")] == [id_of(mover)]


@pytest.mark.parametrize("name", PLACES)
def test_each_named_place_is_on_the_ground(name):
    _, client = alone(name)
    assert seen(client).on_ground
    assert seen(client).position.distance_to(PLACES[name]) < 0.01


@pytest.mark.parametrize(
    ("who", "place", "text"),
    [
        ("nobody", "house", "'nobody' is not in the sandbox, which has 'Mover'"),
        ("mover", "hous", "did you mean 'house'"),
        ("mover", "0x7F7F0001 [10 10 0]", "not on the proving ground"),
        ("mover", "0x01F0010A [9 -60 0]", "no room"),
    ],
)
def test_a_teleport_that_cannot_be_is_refused(who, place, text):
    network, _ = alone()
    with pytest.raises(errors.InputError, match=text):
        network.server.teleport(who, place)


@pytest.mark.parametrize(
    "position",
    [
        CorePosition(0xABB40001, (10.0, 10.0, 100.0), FACING_NORTH),
        CorePosition(0xA9B40025, (float("nan"), 100.0, 100.0), FACING_NORTH),
        CorePosition(0xA9B40025, (1e30, 100.0, 100.0), FACING_NORTH),
        CorePosition(0, (1.0, 1.0, 1.0), FACING_NORTH),
    ],
)
def test_an_impossible_position_gets_no_echo(position, monkeypatch):
    network, client = alone()
    messages = overheard(client, monkeypatch)
    client.session.send(AutonomousPosition(position))
    network.run(0.3)
    assert messages == []


def test_a_player_who_flies_is_put_back():
    network, client = alone()
    client.session.send(AutonomousPosition(core_position(START.moved(north=5, up=11))))
    network.run(0.3)
    assert len(events_of(client, "corrected")) == 1
    assert seen(client).position.distance_to(START) < 0.01


def test_a_character_leaves_and_comes_back_where_it_was():
    network, mover, observer = pair("house")
    mover.close()
    network.run(62)  # it never said goodbye
    assert [event.name for event in events_of(observer, "disappeared")] == ["Mover"]
    again = network.enter("MOVER")
    network.run(0.1)
    assert seen(observer, again).position.distance_to(PLACES["house"]) < 0.01
    assert [event.name for event in events_of(observer, "appeared")].count("Mover") == 2


def test_refusals_are_specific():
    network, first = alone()
    for client, error in [
        (ClientMachine("mover", "guess", now=network.now), errors.WrongPasswordError),
        (ClientMachine("mover", "", now=network.now), errors.WrongPasswordError),
        (ClientMachine("other", "", now=network.now), errors.UnknownAccountError),
        (ClientMachine("third", "x", "Nobody", now=network.now), errors.UnknownCharacterError),
    ]:
        with pytest.raises(error):
            network.wait_for(network.attach(client))
    assert first.is_in_world()


def test_passwords_are_kept_only_as_salted_hashes():
    kept = accounts.Accounts({})
    one, other = (kept.find_or_create(name, "hunter2") for name in ("one", "other"))
    assert one.has_password("hunter2")
    assert not one.has_password("hunter3")
    assert one.password_hash != other.password_hash
    assert b"hunter2" not in pickle.dumps({**vars(one), "position": None})


def test_sessions_and_accounts_are_bounded(monkeypatch):
    monkeypatch.setattr(server, "MAX_SESSIONS", 5)
    monkeypatch.setattr(accounts, "MAX_ACCOUNTS", 5)
    network = quiet_network()
    logins = [
        (("127.0.0.1", 1000 + n), 0, LoginRequest(f"a{n}", "x").datagram()) for n in range(500)
    ]
    network.server.frame(0, logins)
    assert len(network.server.connections) == 5 + server.MAX_REFUSALS
    network.run(16)
    assert network.server.connections == {}
    with pytest.raises(errors.ServerUnavailableError):
        network.enter("sixth")


def test_the_link_delays_loses_and_repeats_as_told():
    line = DelayLine(Conditions(latency=0.2, jitter=0.1, loss=0.25, duplication=0.2), Random(0))
    packets = [(("127.0.0.1", 1), 0, b"%d" % number) for number in range(4000)]
    assert line.carry(packets, 0.0) == line.carry([], 0.199) == []
    arrived = line.carry([], 0.3)
    assert len(set(arrived)) == pytest.approx(3000, abs=100)
    assert len(arrived) == pytest.approx(3600, abs=150)
    assert arrived != sorted(arrived, key=packets.index)


def test_latency_shows_in_the_round_trip():
    network, client = alone()
    network.server.conditions.latency = 0.2
    network.run(4)
    assert client.session.round_trip == pytest.approx(0.4, abs=0.07)


def creature(client, name):
    return next(
        WorldObject(it)
        for it in client.world.inbound.objects.values()
        if it.description.name == name
    )


def test_a_creature_chases_attacks_and_gives_up():
    network = SimulatedNetwork()
    client = network.enter("bait")
    home = INHABITANTS[-1].home
    teleport(network, client, home.moved(north=-9))
    network.run(8)
    brawler = creature(client, "Brawler")
    assert brawler.stance == "HandCombat"
    assert brawler.position.distance_to(seen(client).position) < 2.5
    done = [event for event in events_of(client, "motion_done") if "Attack" in event.name]
    assert {event.object_id for event in done} == {brawler.object_id}
    network.finish(client, moves.move_to(home.moved(-5, -TERRITORY_M - 25)))
    network.run(15)
    assert brawler.stance == "NonCombat"
    assert brawler.position.distance_to(home) < 15


def test_creatures_wander_by_their_seed_and_far_from_the_start():
    def history(seed):
        network = SimulatedNetwork(server.SandboxServer(seed=seed))
        client = network.enter("watcher")
        places = []
        for _ in range(20):
            network.run(1)
            places.append(creature(client, "Field Critter").position)
        return places

    assert history(1) == history(1) != history(2)
    assert len(set(history(1))) > 5
    assert min(species.home.distance_to(START) for species in INHABITANTS) > 60
