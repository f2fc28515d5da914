"""The transport against ACE's recorded conversations."""

import json

import pytest

from acmotion import errors
from acmotion.core.messages.codec import decode
from acmotion.core.messages.login import AccountBoot
from acmotion.core.messages.patching import DatFile
from acmotion.core.transport import datagram as wire
from acmotion.core.transport.client import ClientSession, Phase
from acmotion.core.transport.datagram import hash_bytes, parse_datagram
from acmotion.core.transport.handshake import read_connect_request
from acmotion.core.transport.isaac import Isaac
from acmotion.core.transport.server import ServerSession, login_in
from tests.kit.paths import DATA

VECTORS = json.loads((DATA / "wire" / "transport.json").read_text(encoding="utf-8"))
TALKS = {session["name"]: session["datagrams"] for session in VECTORS["sessions"]}
STOCK_DATS = [DatFile(0, 1, 2072), DatFile(1, 3, 994), DatFile(1, 2, 982)]


def payload(row):
    return bytes.fromhex(row["hex"])


def sent(*rows):
    return [(row["server_port"] - 9000, payload(row)) for row in rows]


def messages(row):
    return [
        decode(bytes.fromhex(m), row["direction"] == "s2c", True) for m in row.get("messages", [])
    ]


def client_for(talk, **options):
    login = talk[0]["sections"]["login_request"]
    return ClientSession(
        login["account"], login["password"], timestamp=login["timestamp"], **options
    )


def server_for(talk):
    section = parse_datagram(payload(talk[1])).sections[wire.CONNECT_REQUEST]
    return ServerSession(read_connect_request(section), 0.0)


def hear(session, *rows):
    """Deliver rows, and require the messages that the recording says they release."""
    for row in rows:
        port = [row["server_port"] - 9000] if isinstance(session, ServerSession) else []
        assert session.receive(payload(row), *port, row["time"]) == messages(row), row["note"]


def says(session, *rows):
    assert session.poll(rows[-1]["time"]) == sent(*rows), rows[0]["note"]


def test_isaac_keys():
    for vector in VECTORS["isaac"]:
        isaac = Isaac(int(vector["seed"], 16))
        assert [f"0x{isaac.next_key():08X}" for _ in vector["keys"]] == vector["keys"]


def test_hashes():
    for vector in VECTORS["hashes"]:
        assert hash_bytes(payload(vector)) == int(vector["hash"], 16)


@pytest.mark.parametrize("name", TALKS)
def test_every_datagram_parses_and_encodes_back(name):
    for row in TALKS[name]:
        datagram = parse_datagram(payload(row))
        assert not datagram.damage
        assert len(datagram.sections) == len(row["sections"])
        assert [(f.sequence, f.count, f.index, len(f.data)) for f in datagram.fragments] == [
            (f["sequence"], f["count"], f["index"], f["length"]) for f in row["fragments"]
        ]
        if not row.get("corrupt"):
            assert datagram.header_hash() == int(row["header_hash"], 16)
            assert datagram.payload_hash() == int(row["payload_hash"], 16)
            assert datagram.encode(int(row.get("key", "0"), 16)) == payload(row)


def test_client_from_login_to_logout():
    talk = TALKS["login_to_logout"]
    client = client_for(talk, character=None, dat_files=STOCK_DATS)
    says(client, talk[0])
    hear(client, talk[1])
    says(client, talk[2])
    hear(client, *talk[3:6])
    says(client, talk[6])
    hear(client, talk[7])
    says(client, talk[8], talk[9])
    hear(client, talk[10])
    says(client, talk[11])
    hear(client, *talk[12:17])
    says(client, talk[17])
    assert client.phase is Phase.PORTAL_SPACE
    hear(client, talk[18])
    assert client.phase is Phase.IN_WORLD
    for message in messages(talk[19]):
        client.send(message)
    says(client, talk[19])
    hear(client, talk[20])
    says(client, talk[21])
    # The recording adds optional sections to this datagram, to show that ACE reads them.
    client.send(messages(talk[22])[0])
    [(_, ours)] = client.poll(2.2)
    assert parse_datagram(ours).key() == int(talk[22]["key"], 16)
    assert payload(talk[22]).endswith(ours[wire.HEADER_BYTES :])
    hear(client, talk[23], talk[24])
    client.log_off(2.23)
    says(client, talk[25])
    hear(client, talk[26], talk[27])
    says(client, talk[28])
    assert client.phase is Phase.CLOSED


def test_server_from_login_to_logout():
    talk = TALKS["login_to_logout"]
    assert login_in(payload(talk[0])).password == "example"
    server = server_for(talk)
    server.accept()
    says(server, talk[1])
    server.receive(payload(talk[2]), 1, 0.04)
    says(server, talk[3])
    waiting = []
    for row, following in zip(talk[4:], [*talk[5:], None], strict=True):
        if row["direction"] == "c2s":
            hear(server, row)
            continue
        waiting.append(row)
        for message in messages(row):
            server.send(message)
        if following["time"] != row["time"] or following["direction"] == "c2s":
            says(server, *waiting)
            waiting = []
    assert server.ending == "disconnected"


def test_client_through_loss_and_rejection():
    talk = TALKS["loss_and_retransmission"]
    client = client_for(talk)
    says(client, talk[0])
    hear(client, talk[1])
    says(client, talk[2])
    hear(client, talk[3], talk[5])
    says(client, talk[6])
    hear(client, talk[7])
    for row, message in zip(talk[8:12], messages(talk[8]) + messages(talk[13]), strict=True):
        client.link.send(bytes(message))
        says(client, row)
    hear(client, talk[12])
    says(client, talk[13])
    hear(client, talk[18], talk[19])
    assert client.link.inbox.complete_to == 6
    assert client.dropped == 0


def test_server_through_loss_and_corruption():
    talk = TALKS["loss_and_retransmission"]
    server = server_for(talk)
    server.accept()
    says(server, talk[1])
    server.receive(payload(talk[2]), 1, 0.04)
    says(server, talk[3])
    for row, message in ((talk[4], messages(talk[7])[0]), (talk[5], messages(talk[5])[0])):
        server.send(message)
        says(server, row)
    hear(server, talk[6])
    says(server, talk[7])
    hear(server, talk[8], talk[10])
    assert server.poll(0.13) == []
    hear(server, talk[11])
    says(server, talk[12])
    hear(server, *talk[13:18])
    says(server, talk[18])
    server.send(messages(talk[19])[0])
    says(server, talk[19])
    hear(server, talk[20], talk[21])
    assert server.dropped == 1


def test_refusal_at_both_ends():
    talk = TALKS["refused"]
    server = server_for(talk)
    [boot] = messages(talk[2])
    assert isinstance(boot, AccountBoot)
    server.refuse(boot, 0.0)
    says(server, talk[1], talk[2])
    client = client_for(talk)
    says(client, talk[0])
    hear(client, talk[1])
    with pytest.raises(errors.WrongPasswordError):
        hear(client, talk[2])
