"""Writing pcap files: of a live session's datagrams, or of messages made up for the purpose."""

import struct
from collections.abc import Iterable
from io import BytesIO
from ipaddress import IPv4Address
from typing import IO

from acmotion.core.messages.message import S2C, Message
from acmotion.core.traffic.frames import IP_HEADER_BYTES, UDP, UDP_HEADER_BYTES
from acmotion.core.traffic.links import ETHERNET, IPV4
from acmotion.core.transport.datagram import (
    ACK,
    HEADER_BYTES,
    LOGIN_REQUEST,
    REQUEST_RETRANSMIT,
    RETRANSMISSION,
    Datagram,
    parse_datagram,
)
from acmotion.core.transport.handshake import read_login_request
from acmotion.core.transport.queues import fragments_of

Address = tuple[str, int]

MADE_UP_START = 1_700_000_000.0  # Unix time
MADE_UP_CLIENT, MADE_UP_SERVER = ("127.0.0.1", 50000), ("127.0.0.1", 9000)
SNAP_BYTES = 262_144
TIME_TO_LIVE = 64
ETHERNET_HEADER = bytes.fromhex("020000000002 020000000001") + IPV4.to_bytes(2, "big")


class PcapWriter:
    """Writes UDP payloads as Ethernet packets. No password gets through."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        file.write(struct.pack("<IHHiIII", 0xA1B2C3D4, 2, 4, 0, 0, SNAP_BYTES, ETHERNET))

    def write(self, time: float, source: Address, destination: Address, payload: bytes) -> None:
        """`time` is Unix time in seconds, and the addresses are IPv4."""
        packet = ETHERNET_HEADER + ip_packet(source, destination, without_password(payload))
        seconds, microseconds = divmod(round(time * 1e6), 1_000_000)
        header = struct.pack("<IIII", seconds, microseconds, len(packet), len(packet))
        self._file.write(header + packet)


class MadeUpCapture:
    """A pcap that starts mid-session, a fragment to a packet. Times are seconds from its start."""

    def __init__(
        self,
        start_time: float = MADE_UP_START,
        client: Address = MADE_UP_CLIENT,
        server: Address = MADE_UP_SERVER,
    ) -> None:
        self._file = BytesIO()
        self._writer = PcapWriter(self._file)
        self._start_time = start_time
        self._ends = {True: ((server[0], server[1] + 1), client), False: (client, server)}
        self._message_counts = {True: 0, False: 0}
        self._sequences = {True: 1, False: 1}

    def add(self, time: float, from_server: bool, message: Message | bytes, lost: int = 0) -> None:
        """`lost` is a number that `skip` gave. The message then comes as that datagram's resend."""
        for fragment in fragments_of(
            bytes(message), self._message_counts[from_server], from_server
        ):
            datagram = Datagram(lost or self.skip(from_server), iteration=1).add_fragment(fragment)
            if lost:
                datagram.flags |= RETRANSMISSION
            self._write(time, from_server, datagram)
            lost = 0
        self._message_counts[from_server] += 1

    def skip(self, from_server: bool) -> int:
        """Use up the next datagram's number, and return it."""
        self._sequences[from_server] += 1
        return self._sequences[from_server]

    def add_count(self, time: float, from_server: bool) -> None:
        """Add a datagram with no message, which shows how far its sender's numbers have got."""
        datagram = Datagram(self._sequences[from_server], iteration=1).add_section(ACK, bytes(4))
        self._write(time, from_server, datagram)

    def add_request(self, time: float, from_server: bool, lost: int) -> None:
        """Ask the other end to resend a datagram."""
        datagram = Datagram(self._sequences[from_server], iteration=1)
        datagram.add_section(REQUEST_RETRANSMIT, struct.pack("<II", 1, lost))
        self._write(time, from_server, datagram)

    def __bytes__(self) -> bytes:
        return self._file.getvalue()

    def _write(self, time: float, from_server: bool, datagram: Datagram) -> None:
        self._writer.write(self._start_time + time, *self._ends[from_server], datagram.encode())


def build_capture(
    messages: Iterable[tuple[float, str, Message | bytes]],
    *,
    start_time: float = MADE_UP_START,
    client: Address = MADE_UP_CLIENT,
    server: Address = MADE_UP_SERVER,
) -> bytes:
    """A pcap of (seconds, direction, message), from which nothing was lost."""
    capture = MadeUpCapture(start_time, client, server)
    for time, direction, message in messages:
        capture.add(time, direction == S2C, message)
    return bytes(capture)


def without_password(payload: bytes) -> bytes:
    """Empty the password of a login request, so that not even its length shows."""
    if not int.from_bytes(payload[4:8], "little") & LOGIN_REQUEST:
        return payload
    datagram = parse_datagram(payload)
    login = read_login_request(datagram.sections.get(LOGIN_REQUEST, b"")) if datagram else None
    if login is None:
        return payload[:HEADER_BYTES]
    login.password = ""
    return login.datagram()


def ip_packet(source: Address, destination: Address, payload: bytes) -> bytes:
    udp_size = UDP_HEADER_BYTES + len(payload)
    start = struct.pack(">BxH4xBB", 0x45, IP_HEADER_BYTES + udp_size, TIME_TO_LIVE, UDP)
    addresses = IPv4Address(source[0]).packed + IPv4Address(destination[0]).packed
    checksum = -sum(struct.unpack(">9H", start + addresses)) % 0xFFFF
    udp = struct.pack(">HHHxx", source[1], destination[1], udp_size)
    return start + checksum.to_bytes(2, "big") + addresses + udp + payload
