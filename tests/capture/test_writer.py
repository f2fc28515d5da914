from acmotion.core.transport.datagram import parse_datagram
from acmotion.core.transport.handshake import LoginRequest
from acmotion.core.transport.server import login_in
from tests.kit.pcaps import CLIENT, FIRST_PORT, traffic
from tests.kit.wire_vectors import packets_of


def test_a_recording_has_no_password_and_a_good_checksum():
    data = traffic((LoginRequest("me", "hunter2").datagram(), 0, CLIENT, FIRST_PORT))
    [(_, packet)] = packets_of(data)
    assert b"hunter2" not in data
    assert (login_in(packet[42:]).account, login_in(packet[42:]).password) == ("me", "")
    assert parse_datagram(packet[42:]).key() == 0
    assert sum(int.from_bytes(packet[at : at + 2]) for at in range(14, 34, 2)) % 0xFFFF == 0
    assert b"hunt" not in traffic(LoginRequest("me", "hunter2").datagram()[:-1])
