"""The client's choice of world, its stats and events, and both ends under bad input."""

import gc
import sys
import tracemalloc
from itertools import count, islice
from random import Random

import pytest

from acmotion.core.content.commands import NON_COMBAT, TURN_LEFT, WALK_FORWARD, command_named
from acmotion.core.messages.actions import AutonomousPosition, Jump, MoveToState
from acmotion.core.messages.movements import InterpretedMovement, MoveParams, MoveToPosition
from acmotion.core.messages.objects import UpdateObject
from acmotion.core.messages.states import Action, RawState
from acmotion.core.messages.stats import UpdateVitalCurrent
from acmotion.core.transport.datagram import Datagram, Fragment
from acmotion.core.transport.handshake import LoginRequest
from acmotion.core.transport.inbox import MAX_WAITING_PIECES
from acmotion.errors import InputError, MoveCancelledError, MoveRefusedError
from acmotion.gamedata.find import proving_ground
from acmotion.live.client import moves
from acmotion.live.client.machine import ClientMachine
from acmotion.live.sandbox import connection
from acmotion.values import events
from acmotion.values.position import core_position
from tests.kit.sandboxes import START, alone, assert_same_view, pair, quiet_network, seen, teleport

MEMORY_BYTES = 1 << 20


def on_another_server(monkeypatch, **options):
    monkeypatch.setattr(connection, "SANDBOX_NAME", "Frostfell")
    network = quiet_network()
    client = network.attach(ClientMachine("visitor", "secret", **options))
    network.wait_for(client)
    return network, client


def test_the_sandbox_is_recognised_whatever_files_the_user_has(monkeypatch, tmp_path):
    monkeypatch.setenv("ACMOTION_DATS", str(tmp_path))
    network, client = alone()
    network.finish(client, moves.advance(2, run=False))
    with pytest.raises(InputError, match="ACMOTION_DATS"):
        on_another_server(monkeypatch)


def test_without_files_a_client_watches_but_does_not_move(monkeypatch):
    network, client = on_another_server(monkeypatch)
    other = network.attach(
        ClientMachine("other", "x", now=network.now, game_data_for=lambda _: proving_ground())
    )
    network.wait_for(other)
    network.finish(other, moves.move_to(START.moved(5, 5)))
    network.run(3)
    assert seen(client, other).position.distance_to(seen(other).position) < 0.1
    with pytest.raises(MoveRefusedError, match="level_ground=True"):
        client.begin("jump", moves.jump(1))


def test_level_ground_lets_it_move_even_through_walls(monkeypatch):
    network, client = on_another_server(monkeypatch, level_ground=True)
    teleport(network, client, "0xA9B3000A [36 30 100]")
    for goal in ("0xA9B3000A [36 42 100]", "0xA9B3000A [36.4 42 100]"):
        network.finish(client, moves.move_to(goal))
        assert seen(client).position.distance_to(goal) <= 0.15
    network.finish(client, moves.jump(0.5))


def test_exhaustion_slows_a_runner_at_once():
    network, client = alone()
    client.controller.press(WALK_FORWARD)
    network.server.sandbox_world.find_character("mover").session.send(UpdateVitalCurrent(1, 4, 0))
    network.run(0.2)
    assert client.controller.interpreter.state.forward.speed == 1.0


def test_a_move_takes_control_back_from_the_servers_walk():
    network, client = alone()
    walk = MoveToPosition(core_position(START.moved(east=50)), MoveParams())
    network.server.sandbox_world.find_character("mover").replicated.tell_motion(
        walk, autonomous=False
    )
    network.run(3)
    assert seen(client).position.origin[0] > 103
    network.finish(client, moves.move_to(START))
    assert seen(client).position.distance_to(START) <= 0.15


def test_a_player_that_is_rebuilt_can_move_again():
    network, client = alone()
    move = client.begin("run", moves.advance(50, run=True))
    network.run(0.5)
    character = network.server.sandbox_world.find_character("mover")
    old = character.replicated.creation()
    character.session.send(UpdateObject(old.object_id, old.physics, old.name, 1, 0x10, 8))
    network.run(0.2)
    assert isinstance(move.error, MoveCancelledError)
    network.finish(client, moves.move_to(START.moved(east=5)))
    assert seen(client).position.distance_to(START.moved(east=5)) <= 0.15


def test_events_that_nobody_reads_are_dropped_oldest_first(monkeypatch):
    monkeypatch.setattr(events, "MAX_QUEUED_EVENTS", 20)
    network, client = alone()
    for _ in range(30):
        network.finish(client, moves.jump(0))
    assert len(client.events.waiting) == 20
    assert client.events.waiting[0].time > network.now / 2


def rubbish(random, link, header):
    """Noise, an oversized datagram, and a well-formed one under the wrong key."""
    yield random.randbytes(random.randrange(200))
    yield random.randbytes(60_000)
    forged = header.add_fragment(Fragment(random.getrandbits(32), 0x80000000, 1, 0, 10, bytes(40)))
    forged.sequence = link.outbox.last_sequence + random.randrange(1, 50)
    yield forged.encode(random.getrandbits(32))


def traced(action):
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()


def assert_still_playing(network, mover, observer):
    network.finish(mover, moves.move_to(START.moved(3, 3)))
    network.run(3)
    assert_same_view(mover, observer)


def test_both_ends_drop_rubbish_and_play_on():
    network, mover, observer = pair()
    random, address = Random(0), next(iter(network.clients))
    session = network.server.connections[address].session

    def flood():
        for number in range(100):
            link = mover.session.link
            for data in rubbish(random, link, link.header(network.now)):
                stranger = "127.0.0.1", 1024 + number
                network._to_server += [(address, 0, data), (address, 1, data), (stranger, 0, data)]
            link = session.link
            network._to_clients[address] = [*rubbish(random, link, link.header(network.now))]
            network.step_clients()
            network.step_server()

    assert traced(flood) < MEMORY_BYTES
    assert mover.session.dropped >= 300
    assert session.dropped >= 600
    assert len(network.server.connections) == 2
    assert_still_playing(network, mover, observer)


@pytest.mark.parametrize("from_server", [True, False])
def test_endless_unfinished_fragments_take_bounded_memory(from_server):
    network, mover, observer = pair()
    session = network.server.sandbox_world.find_character("mover").session
    outbox = (session if from_server else mover.session).link.outbox

    ids = count(1000)

    def blocks_after_a_flood():
        for _ in range(MAX_WAITING_PIECES // 20 + 50):
            datagram = Datagram()
            for id in islice(ids, 20):
                datagram.add_fragment(Fragment(id, 0x80000000, 9, 0, 9, b"half"))
            outbox.add(datagram)
            network.step()
        network.run(3)
        gc.collect()
        return sys.getallocatedblocks()

    full = blocks_after_a_flood()
    assert blocks_after_a_flood() - full < MAX_WAITING_PIECES / 4
    assert observer.is_in_world()


@pytest.mark.parametrize("seed", range(3))
def test_damaged_messages_from_one_client_harm_nobody(seed):
    network, mover, observer = pair()
    vandal, random = network.enter("vandal"), Random(seed)
    here = vandal.controller.body.position()
    state = RawState(2, NON_COMBAT, WALK_FORWARD, turn_command=TURN_LEFT, turn_speed=0.5)
    state.actions.append(Action(command_named("Wave"), 1))
    reports = [MoveToState(state, here), Jump(1, (0, 1, 2), here), AutonomousPosition(here)]
    for _ in range(400):
        data = bytearray(bytes(random.choice(reports)))
        for _ in range(random.randrange(1, 4)):
            data[random.randrange(12, len(data))] = random.choice(
                [0, 0x7F, 0xFF, random.randrange(256)]
            )
        vandal.session.link.send(bytes(data))
        network.step()
    assert_still_playing(network, mover, observer)


@pytest.mark.parametrize(
    "name", ["\N{MICRO SIGN}", "\N{LATIN SMALL LETTER F WITH HOOK}", "\x1b[2J"]
)
def test_any_account_name_is_answered(name):
    login = ("127.0.0.1", 1024), 0, LoginRequest(name, "x").datagram()
    assert quiet_network().server.frame(0, [login])


def test_observers_are_told_when_a_held_key_takes_control_back():
    network, mover, observer = pair()
    mover.controller.press(WALK_FORWARD)
    network.run(1)
    replicated = network.server.sandbox_world.find_character("mover").replicated
    replicated.tell_motion(InterpretedMovement(), autonomous=False)
    network.run(2)
    assert seen(mover).motion == seen(observer, mover).motion == "RunForward"
