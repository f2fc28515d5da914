"""A UDP proxy on loopback that stands in for both of a server's ports (docs/spec/transport.md §6).

A server ties a session to the client's address and port, so each client gets an outward socket of
its own. A client finds the second port by adding one to the first, so no datagram need be changed.
"""

import selectors
import socket
import time
from collections.abc import Callable
from functools import partial
from ipaddress import IPv4Address
from typing import NamedTuple

from acmotion.core.replay.timeline import MAX_SILENCE_S
from acmotion.errors import InputError
from acmotion.live.conventions import LOOPBACK, Address, host_and_port
from acmotion.live.udp import Port, listen_on_pair, port_towards

LARGEST_UDP_BYTES = 65_535
MAX_CLIENTS = 500  # On Windows, one `select` takes 512 sockets.


class Passage(NamedTuple):
    """A datagram that was forwarded. `server` has the port that it came from or went to."""

    time: float
    client: Address
    server: Address
    from_server: bool
    payload: bytes

    @property
    def ends(self) -> tuple[Address, Address]:
        return (self.server, self.client) if self.from_server else (self.client, self.server)


class Proxy:
    """Call `forward` in a loop. `refused` counts the datagrams of clients that found no room."""

    def __init__(self, server: Address, port: int) -> None:
        self.server = server
        self.refused = 0
        self._inward = listen_on_pair(LOOPBACK, port)
        self.port = self._inward[0].address[1]
        self._outward: dict[Address, Port] = {}
        self._last_heard: dict[Address, float] = {}
        self._selector = selectors.DefaultSelector()
        for offset, each in enumerate(self._inward):
            self._listen(each, partial(self._from_client, offset))
        # Python's `monotonic` steps by 16 ms on Windows, and its `time` can be set back.
        self._clock_offset = time.time() - time.perf_counter()
        self._next_sweep = 0.0

    def now(self) -> float:
        """Unix time."""
        return self._clock_offset + time.perf_counter()

    def forward(self, timeout: float) -> list[Passage]:
        """Wait for datagrams, send them on, and only then give them to the caller."""
        passages: list[Passage] = []
        for key, _ in self._selector.select(timeout):
            passages += key.data()
        if self.now() >= self._next_sweep:
            self._drop_silent_clients()
        return passages

    def close(self) -> None:
        self._selector.close()
        for port in [*self._inward, *self._outward.values()]:
            port.close()

    def _listen(self, port: Port, handle: Callable[[bytes, Address], Passage | None]) -> None:
        def read() -> list[Passage]:
            handled = [handle(*arrival) for arrival in port.read(LARGEST_UDP_BYTES)]
            return [passage for passage in handled if passage is not None]

        self._selector.register(port, selectors.EVENT_READ, read)

    def _from_client(self, offset: int, data: bytes, client: Address) -> Passage | None:
        outward = self._outward.get(client) or self._admit(client)
        if outward is None:
            self.refused += 1
            return None
        server = self.server[0], self.server[1] + offset
        outward.send(data, server)
        now = self._last_heard[client] = self.now()
        return Passage(now, client, server, False, data)

    def _from_server(self, client: Address, data: bytes, source: Address) -> Passage | None:
        if source[0] != self.server[0]:  # Like the client, it checks the address and not the port.
            return None
        offset = 1 if source[1] == self.server[1] + 1 else 0
        self._inward[offset].send(data, client)
        return Passage(self.now(), client, (source[0], self.server[1] + offset), True, data)

    def _admit(self, client: Address) -> Port | None:
        if len(self._outward) >= MAX_CLIENTS:
            return None
        try:
            port = self._outward[client] = port_towards(self.server[0])
        except OSError:  # The system has no more sockets to give.
            return None
        self._listen(port, partial(self._from_server, client))
        return port

    def _drop_silent_clients(self) -> None:
        now = self.now()
        self._next_sweep = now + 1.0
        for client, heard in list(self._last_heard.items()):
            if now - heard > MAX_SILENCE_S:
                del self._last_heard[client]
                port = self._outward.pop(client)
                self._selector.unregister(port)
                port.close()


def server_address(text: str, own_port: int) -> Address:
    """Read `HOST[:PORT]`, and refuse the proxy's own address."""
    host, port = host_and_port(text)
    try:
        address = socket.gethostbyname(host)
    except (OSError, UnicodeError):
        raise InputError(f"{host!r}: there is no host of that name") from None
    if IPv4Address(address).is_unspecified:  # A server that listens everywhere is here as well.
        address = LOOPBACK
    if address == LOOPBACK and abs(port - own_port) <= 1:
        raise InputError(f"{text} shares a port with the proxy; choose another --port")
    return address, port
