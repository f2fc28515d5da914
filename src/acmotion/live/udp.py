"""UDP sockets that are read once a frame, as the game's own client reads its one."""

import socket
from contextlib import suppress

from acmotion.core.transport.link import MAX_DATAGRAM_BYTES
from acmotion.live.conventions import Address

BUFFER_BYTES = 1 << 20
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

    def read(self) -> list[tuple[bytes, Address]]:
        """What has arrived. An oversized datagram is cut, but stays oversized."""
        arrived = []
        for _ in range(MAX_READS_PER_FRAME):
            try:
                arrived.append(self._socket.recvfrom(MAX_DATAGRAM_BYTES + 1))
            except BlockingIOError:
                break
            except OSError:  # Windows reports oversized datagrams, and closed peers, this way
                continue
        return arrived

    def send(self, data: bytes, address: Address) -> None:
        with suppress(OSError):  # one more lost datagram, which the session will send again
            self._socket.sendto(data, address)

    def close(self) -> None:
        self._socket.close()
