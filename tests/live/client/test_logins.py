"""Logging in again, logging off, making a character and reconnecting, on a simulated clock."""

import pytest

from acmotion import errors
from acmotion.core.messages.login import AccountBoot
from acmotion.core.messages.new_character import CharacterCreate, CharacterCreateResponse
from acmotion.live.client import moves
from acmotion.live.client.machine import ClientMachine
from acmotion.live.sandbox import connection
from acmotion.live.sandbox.creatures import INHABITANTS
from acmotion.live.simulated import PASSWORD
from acmotion.values.objects import WorldObject
from tests.kit.sandboxes import START, alone, events_of, known, quiet_network, seen

ACES_LOG_OFF_S = 6


def join(network, account, character=None, **options):
    client = ClientMachine(account, PASSWORD, character, now=network.now, **options)
    network.wait_for(network.attach(client))
    return client


def test_logging_off_waits_for_the_answer_and_logging_in_at_once_works():
    network, client = alone(log_off_s=ACES_LOG_OFF_S)
    client.log_off()
    network.run(5.9)
    assert not client.is_closed()
    network.run(0.4)
    assert (client.is_closed(), client.error) == (True, None)
    began = network.now
    network.enter("mover")
    assert 2 < network.now - began < 4


def test_quick_retries_would_lock_the_account_out():
    network, client = alone()
    for _ in range(10):
        client.close()
        client = network.add("mover")
        network.run(1.5)
        assert not client.is_in_world()


def test_a_second_login_gets_in_and_the_first_is_told_and_stays_out():
    network = quiet_network(log_off_s=ACES_LOG_OFF_S)
    first = join(network, "mover", reconnect=True)
    move = first.begin("run", moves.advance(90, run=True))
    began = network.now
    second = network.enter("mover")
    assert ACES_LOG_OFF_S < network.now - began < 10
    network.run(60)
    assert isinstance(first.error, errors.KickedError)
    assert move.error is first.error
    assert (first.is_closed(), second.is_in_world()) == (True, True)


def test_a_character_that_never_leaves_is_given_up_on():
    network, _ = alone(log_off_s=60)
    with pytest.raises(errors.CharacterUnavailableError, match="still in the world"):
        network.enter("mover")
    assert 30 < network.now < 35


def test_an_account_with_no_character_says_how_to_make_one_and_can():
    network = quiet_network(accounts={"ann": None})
    with pytest.raises(errors.UnknownCharacterError, match="create=True"):
        join(network, "ann")
    client = join(network, "ann", "Ann O'Dell", create=True)
    assert seen(client).name == "Ann O'Dell"
    assert {id: it.training for id, it in client.stats.skills.items()} == {22: 2, 24: 2}
    network.finish(client, moves.advance(8, run=True))
    client.log_off()
    again = join(network, "ann", "ann o'dell", create=True)
    assert again.player_id == client.player_id
    assert seen(again).position.distance_to(START.moved(north=8)) < 0.2


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("MOVER", errors.NameTakenError),
        ("Brawler", errors.NameForbiddenError),
        *[(each, errors.InputError) for each in (None, "", "R2D2", "A  B", "Zoë", "A" * 33)],
    ],
)
def test_a_name_that_cannot_be_had(name, error):
    network, _ = alone(inhabitants=INHABITANTS)
    with pytest.raises(error):
        join(network, "ann", name, create=True)


@pytest.mark.parametrize(
    ("field", "value", "error"),
    [
        ("attributes", lambda it: dict.fromkeys(it, 100), errors.StatsRefusedError),
        ("attributes", lambda it: dict.fromkeys(it, 9), errors.StatsRefusedError),
        ("skills", lambda it: it[:54], errors.VersionError),
        ("styles", lambda it: [99] * len(it), errors.NoAnswerError),
        ("account", str.upper, errors.NoAnswerError),
    ],
)
def test_a_request_that_ace_refuses_or_ignores(field, value, error, monkeypatch):
    receive = connection.Connection.receive

    def spoil(self, message, now):
        if isinstance(message, CharacterCreate):
            setattr(message, field, value(getattr(message, field)))
        receive(self, message, now)

    monkeypatch.setattr(connection.Connection, "receive", spoil)
    with pytest.raises(error):
        join(quiet_network(), "ann", "Newcomer", create=True)


@pytest.mark.parametrize(("code", "text"), [(6, "database failed"), (2, "code 2")])
def test_other_refusals_of_a_character(code, text, monkeypatch):
    monkeypatch.setattr(connection, "answers_to", lambda *_: [CharacterCreateResponse(code)])
    with pytest.raises(errors.CharacterCreationError, match=text):
        join(quiet_network(), "ann", "Newcomer", create=True)


def test_a_full_account_is_refused_by_the_client():
    network = quiet_network()
    for letter in "ABCDEFGHIJ":
        join(network, "ann", letter, create=True).log_off()
    with pytest.raises(errors.AccountFullError, match="all 11"):
        join(network, "ann", "K", create=True)


def test_a_drop_ends_the_move_and_the_client_comes_back():
    network, other = alone(log_off_s=ACES_LOG_OFF_S)
    client = join(network, "bot", reconnect=True, timeout=5)
    before = WorldObject(known(client, other))
    move = client.begin("run", moves.advance(90, run=True))
    network.server.conditions.loss = 1
    network.run(8)
    assert isinstance(move.error, errors.ConnectionLostError)
    assert "silent" in events_of(client, "disconnected")[0].text
    assert (client.is_connected(), client.is_closed(), before.is_present) == (False, False, False)
    with pytest.raises(errors.ConnectionLostError, match="logging in again"):
        client.take_keys("a key")
    with pytest.raises(errors.MoveTimeoutError):
        network.finish(client, moves.stop(), timeout=1)
    network.server.conditions.loss = 0
    network.finish(client, moves.move_to(START.moved(east=5)), timeout=120)
    network.run(2)
    assert (len(events_of(client, "reconnected")), client.is_connected()) == (1, True)
    assert seen(other, client).position.distance_to(START.moved(east=5)) < 0.2
    assert seen(client, other).is_present


def test_a_boot_is_final_and_a_client_can_be_closed_while_it_waits():
    network = quiet_network()
    booted, waiting = (join(network, name, reconnect=True) for name in ("booted", "waiting"))
    next(iter(network.server.connections.values())).dismiss(AccountBoot(), network.now)
    network.run(1)
    network.server.conditions.loss = 1
    network.run(21)
    waiting.log_off()
    assert isinstance(booted.error, errors.BootedError)
    assert (booted.is_closed(), waiting.is_closed(), waiting.error) == (True, True, None)


def test_the_password_is_dropped_once_it_cannot_be_needed():
    _, client = alone()
    assert PASSWORD not in repr(vars(client._logins))
