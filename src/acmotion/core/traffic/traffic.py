"""From a capture's UDP packets to the messages of its clients (docs/spec/transport.md §8.3)."""

from typing import Any, Final, final

from librt.strings import read_u32_le
from mypy_extensions import mypyc_attr

from acmotion.core.messages.codec import decode
from acmotion.core.messages.contents import unknown_index_in
from acmotion.core.messages.login import LoginMessage
from acmotion.core.messages.message import (
    C2S,
    GAME_ACTION,
    GAME_EVENT,
    S2C,
    MalformedMessageError,
    Message,
    SideAction,
    SideEvent,
    SideMessage,
)
from acmotion.core.traffic import tally as kinds
from acmotion.core.traffic.connections import MAX_FLOWS, Client, Connections, Flow
from acmotion.core.traffic.delivery import Delivery
from acmotion.core.traffic.frames import Frames, UdpPacket, endpoint_text
from acmotion.core.traffic.sightings import Sightings
from acmotion.core.traffic.tally import Tally
from acmotion.core.transport.datagram import (
    BAD_FRAGMENT,
    CONNECT_REQUEST,
    CONNECT_RESPONSE,
    ENCRYPTED,
    HAS_FRAGMENTS,
    LOGIN_REQUEST,
    MALFORMED_DATAGRAM,
    RETRANSMISSION,
    WORLD_LOGIN_REQUEST,
    Datagram,
    Fragment,
    parse_datagram,
)
from acmotion.core.transport.queues import opcode_of
from acmotion.core.transport.reassembly import Reassembler

EVERY_CLIENT: Final = 0
MAX_WAITING_PIECES: Final = 16_384
MAX_REMEMBERED_IDS: Final = 250_000
MAX_COUNTED_OPCODES: Final = 4096
CLOCK_BACK_S: Final = 1.0  # A smaller step is ordinary between interfaces or processors.
CLOCK_FORWARD_S: Final = 600.0  # a connection is dead after 140 s of silence

# Two clients may send the same acknowledgement, but never the same datagram of these kinds.
_UNIQUE: Final = (
    ENCRYPTED
    | HAS_FRAGMENTS
    | LOGIN_REQUEST
    | WORLD_LOGIN_REQUEST
    | CONNECT_REQUEST
    | CONNECT_RESPONSE
)


@final
@mypyc_attr(acyclic=True)
class Record:
    """A message, with the packet that completed it and that packet's time in seconds.

    One that came from packets also has its client's `delivery`, the most seconds by which a resend
    or reordering has delayed it, and by how many seconds the capture's times are then unsteady.
    """

    def __init__(
        self, packet: int, time: float, from_server: bool, client: int, message: Message
    ) -> None:
        self.packet: Final = packet
        self.time: Final = time
        self.from_server: Final = from_server
        self.client: Final = client
        self.message: Final = message
        self.delivery: Delivery | None = None
        self.lateness = 0.0
        self.unsteadiness = 0.0

    @property
    def direction(self) -> str:
        return S2C if self.from_server else C2S

    def to_dict(self) -> dict[str, Any]:
        head = {"packet": self.packet, "time": self.time, "direction": self.direction}
        return {**head, **self.message.to_dict()}

    def __repr__(self) -> str:
        return (
            f"Record(packet={self.packet}, time={self.time}, direction={self.direction!r}, "
            f"client={self.client}, message={self.message!r})"
        )


def concerns_motion(message: Message) -> bool:
    """Whether it is one of the world, client-movement and stats messages."""
    return not isinstance(message, (SideMessage, SideEvent, SideAction, LoginMessage))


@final
class Traffic:
    """Clients are numbered as their first messages come, so nothing depends on what follows."""

    def __init__(
        self, tally: Tally, wanted_client: int, server_ports: list[int], earlier_clients: int = 0
    ) -> None:
        self.tally: Final = tally
        self.frames: Final = Frames(tally)
        self.last_client = earlier_clients
        self.newcomers: Final[list[tuple[int, str]]] = []  # each client's first packet and address
        self._wanted_client: Final = wanted_client
        self._connections: Final = Connections(server_ports)
        self._sightings: Final = Sightings()
        self._reassembler: Final = Reassembler(MAX_WAITING_PIECES, MAX_REMEMBERED_IDS)
        self._bare_client: Final = Client(0)
        self._records: list[Record] = []
        self._deliveries: Final[list[Delivery]] = []  # These are of the wanted clients.
        self._lateness = 0.0  # This is of the datagram being read.
        self._has_time = False
        self._time = 0.0

    def add(self, packet: UdpPacket, time: float) -> None:
        datagram = parse_datagram(packet.payload, packet.missing)
        flow = self._connections.find(packet)
        if datagram is not None and self._is_copy(packet, datagram, flow, time):
            return
        if flow is None:
            flow = self._open(packet, datagram)
        if flow is None:
            return
        self._sightings.add(packet, flow, time)
        self._set_time(time)
        if packet.missing:
            self._warn_of_snap(packet)
        elif datagram is None:
            self.tally.warn(MALFORMED_DATAGRAM)
        elif datagram.damage:
            self.tally.warn(datagram.damage)
        if datagram is not None:
            self._read(datagram, flow)

    def add_message(self, data: bytes, from_server: bool, time: float) -> None:
        """Add a whole message that came in no datagram. All such are of one client."""
        self._set_time(time)
        self._take_message(data, from_server, self._bare_client)

    def take_records(self) -> list[Record]:
        records = self._records
        self._records = []
        return records

    def finish(self) -> None:
        self.frames.finish()
        reassembler = self._reassembler
        self.tally.duplicate_fragments += reassembler.duplicates
        incomplete = reassembler.abandoned + reassembler.unfinished()
        self.tally.incomplete_messages += incomplete
        if incomplete:
            first = reassembler.first_unfinished_packet()
            self.tally.warn(kinds.INCOMPLETE_MESSAGE, "", incomplete, first)
        for delivery in self._deliveries:
            self.tally.add_delivery(delivery)

    def _is_copy(
        self, packet: UdpPacket, datagram: Datagram, flow: Flow | None, time: float
    ) -> bool:
        original = self._sightings.original_of(packet, time)
        if original is None:
            return False
        is_unique = datagram.flags & _UNIQUE != 0
        if flow is not None:
            return is_unique or flow.connection is original.connection
        if is_unique and not self._connections.is_full():
            self._connections.join(packet, original)
        return True

    def _open(self, packet: UdpPacket, datagram: Datagram | None) -> Flow | None:
        if datagram is None and not packet.missing:
            return None
        from_server = self._connections.is_from_server(packet, datagram)
        if from_server is None or datagram is None:
            if packet.missing and (from_server is not None or datagram is not None):
                self._warn_of_snap(packet)
            return None
        if self._connections.is_full():
            self.tally.warn(kinds.TOO_MANY_CONNECTIONS, f"{MAX_FLOWS} UDP flows")
            return None
        return self._connections.open(packet, datagram, from_server)

    def _warn_of_snap(self, packet: UdpPacket) -> None:
        self.tally.warn(kinds.SHORT_SNAP_LENGTH, f"{packet.missing} bytes are missing")

    def _set_time(self, time: float) -> None:
        step = time - self._time if self._has_time else min(time, 0.0)
        if step < -CLOCK_BACK_S:
            self.tally.warn(kinds.CLOCK_BACK, f"by {-step:.1f} s")
        elif step > CLOCK_FORWARD_S:
            self.tally.warn(kinds.CLOCK_FORWARD, f"by {step:.1f} s")
        self._has_time = True
        self._time = time

    def _read(self, datagram: Datagram, flow: Flow) -> None:
        tally = self.tally
        if flow.from_server:
            tally.datagrams_s2c += 1
        else:
            tally.datagrams_c2s += 1
        if datagram.flags & RETRANSMISSION:
            tally.retransmitted_datagrams += 1
        if datagram.flags & CONNECT_REQUEST and not datagram.damage:
            self._connections.note_cookie(flow.connection, datagram.sections[CONNECT_REQUEST][8:16])
        delivery = flow.connection.client.delivery
        self._lateness = delivery.add(datagram, flow.stream(), self._time, tally.packets)
        for fragment in datagram.fragments:
            self._add_fragment(fragment, flow)

    def _add_fragment(self, fragment: Fragment, flow: Flow) -> None:
        tally = self.tally
        tally.fragments += 1
        mismatches = self._reassembler.mismatches
        data = self._reassembler.add(fragment, self._time, flow.stream(), tally.packets)
        if data is None:
            if self._reassembler.mismatches > mismatches:
                tally.warn(BAD_FRAGMENT)
            return
        if fragment.count > 1:
            tally.multi_fragment_messages += 1
        self._take_message(data, flow.from_server, flow.connection.client)

    def _take_message(self, data: bytes, from_server: bool, client: Client) -> None:
        tally = self.tally
        tally.messages += 1
        _count_opcode(tally.opcodes_s2c if from_server else tally.opcodes_c2s, data)
        number = self._number_of(client)
        if self._wanted_client in (EVERY_CLIENT, number):
            self._decode(data, from_server, client)

    def _number_of(self, client: Client) -> int:
        if client.number == 0:
            self.last_client += 1
            client.number = self.last_client
            self.newcomers.append((self.tally.packets, endpoint_text(client.endpoint)))
            if self._wanted_client in (EVERY_CLIENT, client.number):
                self._deliveries.append(client.delivery)
        return client.number

    def _decode(self, data: bytes, from_server: bool, client: Client) -> None:
        tally = self.tally
        try:
            message = decode(data, from_server)
        except MalformedMessageError as error:
            tally.warn(kinds.MALFORMED_MESSAGE, str(error))
            return
        if concerns_motion(message):
            name = message.type
            tally.types[name] = tally.types.get(name, 0) + 1
            index = unknown_index_in(message)
            if index is not None:
                tally.warn(kinds.UNKNOWN_MOTION, f"index {index}, or 0x{index:X}")
        record = Record(tally.packets, self._time, from_server, client.number, message)
        record.delivery = client.delivery
        record.lateness = self._lateness
        record.unsteadiness = client.delivery.unsteadiness
        self._records.append(record)


def _count_opcode(counts: dict[int, int], message: bytes) -> None:
    key = opcode_of(message)
    type_at = 12 if key == GAME_EVENT else 8 if key == GAME_ACTION else len(message)
    if type_at + 4 <= len(message):
        key |= int(read_u32_le(message, type_at)) << 32
    if len(counts) < MAX_COUNTED_OPCODES or key in counts:
        counts[key] = counts.get(key, 0) + 1
