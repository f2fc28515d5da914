"""Whole sessions on a simulated clock."""

import pytest

from acmotion import errors
from acmotion.core.messages import login
from acmotion.core.messages.actions import AutonomousPosition, LoginComplete
from acmotion.core.messages.message import GameAction, UnknownAction, UnknownMessage
from acmotion.core.messages.objects import PlayerTeleport
from acmotion.core.messages.patching import BeginPatching, DddInterrogation
from acmotion.core.messages.updates import UpdatePosition
from acmotion.core.transport import datagram as wire
from acmotion.core.transport.client import ClientSession, Phase
from acmotion.core.transport.datagram import Datagram, parse_datagram
from acmotion.core.transport.link import time_sync
from acmotion.core.transport.server import login_in
from tests.core.transport.network import IN_PORTAL, PLACE, PLAYER, TICK, Network


def count(messages, kind):
    return sum(isinstance(message, kind) for message in messages)


def from_client(net):
    return [(time, port, parse_datagram(d)) for time, server, port, d in net.sent if not server]


@pytest.mark.parametrize("seed", range(8))
def test_each_message_comes_once_over_a_bad_link(seed):
    net = Network(trouble=0.1, seed=seed).enter()
    bodies = [n.to_bytes(4) * net.random.choice([1, 10, 108, 111, 400]) for n in range(300)]
    for body in bodies:
        net.client.send(UnknownAction(body=body))
        net.server.send(UnknownMessage(0xF7EF, body))
        net.run(TICK)
    net.run(20)
    assert [m.body for m in net.at_server if isinstance(m, UnknownAction)] == bodies
    assert sorted(m.body for m in net.at_client if isinstance(m, UnknownMessage)) == bodies
    actions = [m.action_seq for m in net.at_server if isinstance(m, GameAction)]
    assert actions == list(range(1, 302))
    assert net.client.link.outbox.resent > 0 < net.server.link.outbox.resent
    assert max(len(data) for *_, data in net.sent) == 484


def test_a_burst_never_runs_256_past_a_gap():
    net = Network(trouble=0.1).enter()
    for _ in range(600):
        net.client.send(UnknownAction(body=bytes(400)))
    net.run(60, until=lambda: count(net.at_server, UnknownAction) == 600)
    assert count(net.at_server, UnknownAction) == 600


@pytest.mark.parametrize("server_sends", [False, True])
def test_losing_the_last_datagram_is_noticed(server_sends):
    net = Network().enter()
    net.drop = lambda from_server, data: True
    (net.server if server_sends else net.client).send(UnknownMessage(1))
    net.run(TICK)
    net.drop = lambda from_server, data: False
    net.run(4.5)
    assert count(net.at_client if server_sends else net.at_server, UnknownMessage) == 1


def test_an_idle_client_keeps_the_session_alive_as_ace_needs():
    net = Network().enter()
    net.run(230)
    sent = from_client(net)
    assert {d.flags for *_, d in sent if d.flags & wire.ACK} == {wire.ACK}
    assert sum(d.flags == wire.ACK for *_, d in sent) in range(112, 117)
    assert sum(bool(d.flags & wire.ECHO_REQUEST) for *_, d in sent) in range(74, 78)
    keep_alives = [
        (port, d.sequence, d.id, d.time) for _, port, d in sent if d.flags == wire.COMMAND
    ]
    assert keep_alives == [(1, 0, 0, 0)] * 2
    assert net.client.round_trip == pytest.approx(2 * TICK, abs=1e-3)
    assert net.client.game_time(net.now) == pytest.approx(
        net.server.link.game_time(net.now), abs=0.1
    )
    assert not net.server.closed


@pytest.mark.parametrize("counter_lag", [0, 1], ids=["ace", "retail"])
def test_each_teleport_is_answered_once(counter_lag):
    net = Network(trouble=0.1, seed=3)
    net.state_seq = 0xFFFC
    net.enter()
    for teleports in range(1, 12):
        net.server.send(PlayerTeleport(teleports - counter_lag))
        net.server.send(UnknownMessage(0xF7EF))  # another queue, and so another datagram
        net.server.send(UpdatePosition(PLAYER, PLACE, teleport_seq=teleports))
        net.set_state(IN_PORTAL)
        net.run(20, until=lambda: net.client.phase is Phase.PORTAL_SPACE)
        assert net.client.phase is Phase.PORTAL_SPACE
        net.enter()
        assert count(net.at_server, LoginComplete) == 1 + teleports


def test_logging_off_ends_with_a_disconnect():
    net = Network().enter()
    net.client.send(AutonomousPosition(PLACE))
    net.client.log_off(net.now)
    net.run(1)
    assert net.at_server[-1] == login.LogOff(PLAYER)
    assert (net.client.phase, net.server.ending) == (Phase.CLOSED, "disconnected")


def test_a_server_that_never_asks_about_dat_files_is_entered():
    net = Network()
    net.run(1, until=lambda: net.server is not None)
    net.server._held.remove(bytes(DddInterrogation()))
    net.enter()


CHARACTERS = [login.Character(1, "+Scout"), login.Character(2, "Ann"), login.Character(3, "Old", 9)]


@pytest.mark.parametrize(
    ("characters", "name", "chosen"),
    [(CHARACTERS, "scout", 1), (CHARACTERS, "ANN", 2), (CHARACTERS[1:], None, 2)],
)
def test_choosing_a_character(characters, name, chosen):
    net = Network(characters=characters, character=name)
    net.run(1)
    assert login.EnterWorld(chosen, "TESTER") in net.at_server


@pytest.mark.parametrize(
    ("characters", "name", "words"),
    [
        (CHARACTERS, "Bob", "no character named 'Bob'; it has '.Scout', 'Ann'$"),
        (CHARACTERS, "Old", "no character named"),
        (CHARACTERS, None, "several characters"),
        ([], None, "no character"),
    ],
)
def test_an_unknown_character_ends_the_session(characters, name, words):
    net = Network(characters=characters, character=name)
    with pytest.raises(errors.UnknownCharacterError, match=words):
        net.enter()
    net.run(1)
    assert net.server.ending == "disconnected"


@pytest.mark.parametrize(
    ("refusal", "error"),
    [
        (login.AccountBoot(" because the password was not correct"), errors.WrongPasswordError),
        (login.AccountBoot(" because your DAT files are too new"), errors.VersionError),
        (login.AccountBoot(), errors.BootedError),
        (login.AccountBanned(60, "\x1b[2J"), errors.BannedError),
        (BeginPatching(), errors.VersionError),
        (login.CharacterError(1), errors.AccountInUseError),
        (login.CharacterError(4), errors.ServerUnavailableError),
        (login.CharacterError(10), errors.UnknownAccountError),
        (login.CharacterError(13), errors.CharacterUnavailableError),
        (login.CharacterError(21), errors.ServerUnavailableError),
        (login.CharacterError(99), errors.LoginRefusedError),
    ],
)
@pytest.mark.parametrize("offered", [True, False])
def test_refusals(refusal, error, offered):
    net = Network(refusal=refusal)
    net.drop = lambda _, data: not offered and parse_datagram(data).flags == wire.CONNECT_REQUEST
    with pytest.raises(errors.LoginRefusedError) as caught:
        net.enter()
    assert caught.type is error
    assert str(caught.value).isprintable()
    assert net.now < 1


def test_a_silent_server():
    net = Network(timeout=9)
    net.drop = lambda from_server, data: True
    with pytest.raises(errors.NoAnswerError, match="did not answer within 9 s"):
        net.enter()
    assert [d.flags for *_, d in from_client(net)] == [wire.LOGIN_REQUEST] * 5


def test_the_handshake_begins_again_when_its_second_port_is_deaf():
    net = Network()
    net.drop = lambda _, data: net.now < 16 and parse_datagram(data).flags == wire.CONNECT_RESPONSE
    net.enter()
    times = [time for time, _, d in from_client(net) if d.flags == wire.LOGIN_REQUEST]
    assert 5 < times[1] < 6


def test_both_ends_give_up_after_silence():
    net = Network().enter()
    net.drop = lambda from_server, data: True
    with pytest.raises(errors.ConnectionLostError, match="silent for 20 s"):
        net.run(21)
    net.run(38)
    assert not net.server.closed
    net.run(3)
    assert net.server.ending == "timed out"


def test_being_logged_off_or_disconnected_is_an_error():
    net = Network().enter()
    net.server.send(login.LogOff())
    with pytest.raises(errors.ConnectionLostError, match="logged the character off"):
        net.run(1)
    with pytest.raises(errors.ConnectionLostError, match="closed the connection"):
        Network().enter().client.receive(Datagram().add_section(wire.DISCONNECT).encode(), 1.0)


def test_the_password_shows_nowhere():
    session = ClientSession("Me", "hunter2")
    request = login_in(session.poll(0.0)[0][1])
    assert (request.account, request.password) == ("me", "hunter2")
    assert "hunter2" not in repr(session) + repr(request)
    with pytest.raises(errors.InputError) as caught:
        ClientSession("me", "hünter2")
    assert "nter2" not in str(caught.value)


def chatter(net, seconds):
    """Send five numbered messages a second, and return them."""
    bodies = [number.to_bytes(4) for number in range(5 * seconds)]
    for body in bodies:
        net.client.send(UnknownAction(body=body))
        net.run(0.2)
    return bodies


@pytest.mark.parametrize("seed", range(6))
def test_the_uplink_never_stalls_on_a_very_bad_link(seed):
    net = Network(seed=seed).enter()
    net.trouble = 0.3
    bodies = chatter(net, 150)
    net.run(25)
    assert [m.body for m in net.at_server if isinstance(m, UnknownAction)] == bodies


def test_unasked_only_the_datagram_after_the_acknowledged_one_is_resent():
    net = Network().enter()
    net.drop = lambda from_server, _: not from_server
    chatter(net, 8)
    outbox = net.client.link.outbox
    oldest = outbox.last_sequence - outbox.unacknowledged() + 1
    assert outbox.unacknowledged() > 30
    assert {d.sequence for *_, d in from_client(net) if d.flags & wire.RETRANSMISSION} == {oldest}


def test_the_server_spends_the_key_of_a_datagram_whose_place_an_ack_has_taken():
    net = Network().enter()
    link, server = net.client.link, net.server
    for _ in range(2):
        link.outbox.add(time_sync(0.0))
    (_, first), (_, second) = link.flush(net.now, 0)
    ack = link.header(net.now, link.outbox.last_sequence).add_section(wire.ACK, bytes(4))
    for data in (ack.encode(), second, first, second):
        server.receive(data, 0, net.now)
    assert server.link.inbox.missing() == [link.outbox.last_sequence]


def test_acknowledgements_that_stop_advancing_end_the_session():
    net = Network().enter()
    lost = net.client.link.outbox.last_sequence + 1
    net.drop = lambda from_server, data: not from_server and parse_datagram(data).sequence == lost
    with pytest.raises(errors.ConnectionLostError, match="acknowledged nothing new for 30 s"):
        chatter(net, 31)
    assert net.now > 30
    assert {d.sequence for *_, d in from_client(net) if d.flags & wire.RETRANSMISSION} == {lost}
