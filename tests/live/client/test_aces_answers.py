"""ACE's recorded messages, sent to a client that asks for the same things at the same times."""

import pytest

from acmotion import errors, read_messages
from acmotion.core.messages.login import LoginMessage
from acmotion.core.messages.message import S2C
from acmotion.core.messages.speaking import Talk
from acmotion.core.messages.using import Use
from acmotion.live.client import chat
from acmotion.live.client.using import use
from acmotion.live.sandbox.connection import Connection
from tests.kit.sandboxes import events_of, quiet_network

KEYS_BEGIN_S = 33.0  # From here on the recorded player walks by itself.


@pytest.fixture
def visit(ace_sessions, monkeypatch):
    """The sandbox only lets the client in, and carries the datagrams."""
    sessions = []
    monkeypatch.setattr(Connection, "_enter", lambda self, *_: sessions.append(self.session))
    network = quiet_network()
    client = network.add("boss")
    while not sessions:
        network.step()
    tasks = []
    for record in read_messages(ace_sessions / "ace-teleport-use.pcap", all_types=True):
        message = record.message
        if record.time > KEYS_BEGIN_S:
            break
        while network.now < record.time:
            network.step()
        if isinstance(message, Talk):
            tasks.append(client.begin_errand("command", chat.command(client, message.text)))
        elif isinstance(message, Use):
            tasks.append(client.begin("use", use(client, client.world.find(message.target_id))))
        elif record.direction == S2C and not isinstance(message, LoginMessage):
            sessions[0].send(message.encode())
    network.run(0.5)
    return client, tasks


def test_commands_and_uses_are_judged_as_they_went(visit):
    _, tasks = visit
    assert all(task.is_over for task in tasks)
    teleport, greeter, door, greeter_behind_a_portal, teleport_again = (it.error for it in tasks)
    assert [teleport, greeter, door, teleport_again] == [None] * 4
    assert isinstance(greeter_behind_a_portal, errors.MoveCancelledError)


def test_the_greeting_is_chat_from_the_server(visit):
    client, _ = visit
    heard = events_of(client, "chat")
    assert [(it.channel, it.name, it.object_id) for it in heard] == [("server", None, 0)] * 2
    assert all(it.text.startswith("Welcome") for it in heard)
