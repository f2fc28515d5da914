import socket
from contextlib import ExitStack, closing

import pytest

from acmotion.core.replay.timeline import MAX_SILENCE_S
from acmotion.live import proxy as proxy_module
from acmotion.live.conventions import LOOPBACK
from acmotion.live.proxy import Proxy
from acmotion.live.udp import listen_on_pair
from tests.kit.wire_vectors import conversations


class Bench:
    def __init__(self, stack):
        self.stack = stack
        self.server = [stack.enter_context(closing(each)) for each in listen_on_pair(LOOPBACK, 0)]
        self.proxy = stack.enter_context(closing(Proxy(self.server[0].address, 0)))

    def client(self):
        """One unconnected socket, as the retail client has."""
        client = self.stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        client.bind((LOOPBACK, 0))
        client.settimeout(10)
        return client

    def up(self, client, offset, data):
        """What the server's port of that offset gets."""
        client.sendto(data, (LOOPBACK, self.proxy.port + offset))
        self.proxy.forward(10)
        return self.server[offset].read(len(data))


@pytest.fixture
def bench():
    with ExitStack() as stack:
        yield Bench(stack)


def test_aces_conversation_passes_unchanged_through_the_matching_ports(bench):
    client, seen_as, offsets = bench.client(), set(), set()
    for row in conversations()[0]:
        data, offset = bytes.fromhex(row["hex"]), row["server_port"] - 9000
        offsets.add((row["direction"], offset))
        if row["direction"] == "c2s":
            [(arrived, source)] = bench.up(client, offset, data)
            seen_as.add(source)
            assert arrived == data
        else:
            bench.server[offset].send(data, next(iter(seen_as)))
            [passage] = bench.proxy.forward(10)
            assert client.recvfrom(2048) == (data, (LOOPBACK, bench.proxy.port + offset))
            assert passage.ends == (bench.server[offset].address, client.getsockname())
    assert len(seen_as) == 1  # ACE drops a session whose port changes.
    assert len(offsets) == 4


@pytest.mark.parametrize("data", [b"", b"not the game's", bytes(9000)], ids=len)
def test_any_datagram_is_forwarded(bench, data):
    assert bench.up(bench.client(), 0, data)[0][0] == data


def test_clients_are_kept_apart_and_a_silent_one_makes_room(bench, monkeypatch):
    monkeypatch.setattr(proxy_module, "MAX_CLIENTS", 2)
    first, second, third = (bench.client() for _ in range(3))
    assert bench.up(first, 0, b"1")[0][1] != bench.up(second, 0, b"2")[0][1]
    assert (bench.up(third, 0, b"3"), bench.proxy.refused) == ([], 1)
    later = bench.proxy.now() + MAX_SILENCE_S + 1
    monkeypatch.setattr(bench.proxy, "now", lambda: later)
    bench.proxy.forward(0)
    assert bench.up(third, 0, b"3")[0][0] == b"3"
