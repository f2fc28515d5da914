"""UDP sockets that never block, so that they can be read once a frame as the game reads its one."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address

from acmotion.core.transport.link import MAX_DATAGRAM_BYTES
from acmotion.errors import AcmotionError
from acmotion.live.conventions import LOOPBACK, Address

ANY_ADDRESS = "0.0.0.0"
PORT_SEARCH_TRIES = 100
BUFFER_BYTES = 1 << 20
LARGEST_UDP_BYTES = 0xFFFF
MAX_READS_PER_FRAME = 2048  # so that a flood cannot hold up the loop


class Port:
    def __init__(self, address: Address) -> None:
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        try:
            self._socket.bind(address)
        except OSError:
            self._socket.close()
            raise
        self._socket.setblocking(False)
        with suppress(OSError):
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, BUFFER_BYTES)
        self.address: Address = self._socket.getsockname()
        # Windows drops a datagram that does not fit, where others cut it.
        self._buffer = memoryview(bytearray(LARGEST_UDP_BYTES))

    def fileno(self) -> int:
        return self._socket.fileno()

    def read(self, largest: int = MAX_DATAGRAM_BYTES) -> list[tuple[bytes, Address]]:
        """What has arrived. An oversized datagram is cut, but stays oversized."""
        arrived = []
        for _ in range(MAX_READS_PER_FRAME):
            try:
                size, sender = self._socket.recvfrom_into(self._buffer)
            except BlockingIOError:
                break
            except OSError:  # Windows reports a closed peer this way.
                continue
            arrived.append((bytes(self._buffer[: min(size, largest + 1)]), sender))
        return arrived

    def send(self, data: bytes, address: Address) -> None:
        with suppress(OSError):  # one more lost datagram, which the session will send again
            self._socket.sendto(data, address)

    def close(self) -> None:
        self._socket.close()


def port_towards(host: str) -> Port:
    """A port from which to reach this IPv4 address. It is open to the network only if need be."""
    return Port((LOOPBACK if IPv4Address(host).is_loopback else ANY_ADDRESS, 0))


def listen_on_pair(host: str, port: int) -> list[Port]:
    """This port and the next. 0 picks a free pair."""
    try:
        return _pair_at(host, port) if port else _free_pair(host)
    except OSError as error:
        raise AcmotionError(
            f"cannot listen on {host}, UDP ports {port} and {port + 1}: {error.strerror or error}"
        ) from None


def _pair_at(host: str, port: int) -> list[Port]:
    first = Port((host, port))
    try:
        return [first, Port((host, port + 1))]
    except OSError:
        first.close()
        raise


def _free_pair(host: str) -> list[Port]:
    """The first of the two is even, as on the retail servers."""
    for _ in range(PORT_SEARCH_TRIES):
        probe = Port((host, 0))
        probe.close()
        try:
            return _pair_at(host, probe.address[1] & ~1)
        except OSError:
            continue
    raise OSError("no two neighbouring ports are free")
